"""The core's interface. `setup.py` compiles every module that uses the core's decorators."""

from .blocks import BlockRun, Blocks
from .counts import Counts
from .cutting import choose_cuts
from .descriptors import Describing, take_apart
from .docs import Speller, following_tokens
from .enclosures import enclosure_end
from .found import Found, certain_cuts
from .grammar import Grammar
from .knowledge import Knowledge
from .network import Layers, Scorer
from .primitives import PATHS, Dense
from .priors import Finder
from .recorder import Recorder
from .scanner import Scanner
from .sentences import Reader, cut_text
from .sorts import Sorter
