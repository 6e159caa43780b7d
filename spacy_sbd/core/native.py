"""Forwards to the new home of these names."""
# ruff: noqa

from .network.residual import ResidualRun as BlockRun
from .network.residual import ResidualStack as Blocks
from .describe.knowledge import WordCounts as Counts
from .describe.knowledge import Knowledge as Knowledge
from .network.cuts import choose_cuts as choose_cuts
from .describe.descriptors import KeyDescriber as Describing
from .describe.descriptors import take_apart as take_apart
from .text.spacy_tokens import Speller as Speller
from .text.spacy_tokens import following_tokens as following_tokens
from .scan.enclosures import enclosure_end as enclosure_end
from .scan.found import Found as Found
from .scan.found import certain_cuts as certain_cuts
from .scan.found import cut_text as cut_text
from .scan.settings import ScanSettings as Grammar
from .network.judge import WindowLayers as Layers
from .network.judge import NetworkJudge as Scorer
from .network.dense import PATHS as PATHS
from .network.dense import Dense as Dense
from .describe.priors import PriorFinder as Finder
from .scan.judge import Recorder as Recorder
from .scan.scanner import Scanner as Scanner
from .network.whole import WholeScanner as Reader
from .describe.word_sorts import WordSorter as Sorter
