"""Runs the 2000 system: every gap between two words is put to the memory-based learner."""

from collections.abc import Callable
from functools import partial

from ... import arrays
from ...core.schema.candidates import Kind
from ...engine.detection import Detector, Scored
from ...lexicon.lexicon import Lexicon
from ...model import Model
from ...options import Options
from .. import parts
from ..tokens import Tokenizer, token_pattern
from .features import Features, bare, with_prior_tags
from .memory import MemoryLearner
from .settings import Settings

MEMORY = "memory.npz"
#: A token is whatever stands between spaces. A longer one than this is read in parts.
TOKEN = token_pattern(r"\S{1,200}")


class StevensonGaizauskasDetector:
    """Labels every gap between the words of one text. It does not see punctuation."""

    def __init__(
        self, lexicon: Lexicon, features: Features, learner: MemoryLearner, newlines: int
    ) -> None:
        self._lexicon, self._features, self._learner = lexicon, features, learner
        self._tokenizer = Tokenizer(TOKEN, newlines)
        self._word = ""  # the last of this paragraph
        #: Every candidate still to come has an offset of at least this.
        self.settled = 0

    def feed(self, piece: str, final: bool) -> Scored:
        """The candidates that this piece settles."""
        offsets, kinds, pairs = [], [], []
        for token in self._tokenizer.feed(piece, final):
            if not token.text:
                offsets.append(token.end)
                kinds.append(Kind.AT_STRUCTURE)
                self._word = ""
            elif word := bare(token.text):
                if self._word and token.start > self.settled:
                    offsets.append(self.settled)
                    kinds.append(Kind.AT_SPACE)
                    pairs += [self._word, word]
                self._word = word
            self.settled = token.end
        scores = []
        if pairs:
            words = with_prior_tags(self._lexicon, pairs)
            scores = self._learner.probabilities(self._features(words[::2], words[1::2])).tolist()
        return parts.scored(offsets, kinds, scores)


def _parse_memory(data: bytes, case: bool) -> tuple[Features, MemoryLearner]:
    stored = arrays.unpack(data)
    features = Features.from_arrays(stored, case)
    return features, MemoryLearner(stored["instances"], stored["labels"], features.numeric)


def detector_factory(model: Model, options: Options) -> Callable[[], Detector]:
    """A function that gives a new detector for each text."""
    memory = model.read(MEMORY, partial(_parse_memory, case=parts.stored(Settings, model).case))
    newlines = parts.newlines(options.line_breaks)
    return partial(StevensonGaizauskasDetector, model.lexicon, *memory, newlines)
