"""A sentence splitter for LlamaIndex's node parsers.

    SentenceSplitter(chunk_size=256, chunking_tokenizer_fn=sentence_hook())
    SentenceWindowNodeParser.from_defaults(sentence_splitter=sentence_hook())

`SentenceSplitter` forgets the hook when it is pickled, as with `num_workers=2`, and uses NLTK.
`spacy_sbd.integrations.llamaindex.SentenceNodeParser` does not.
"""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from spacy_sbd import Splitter


def sentence_hook(splitter: Splitter | None = None) -> Callable[[str], list[str]]:
    """LlamaIndex joins sentences with nothing between them, so each keeps the space after it."""
    return partial(_with_spaces, splitter or Splitter())


def _with_spaces(splitter: Splitter, text: str) -> list[str]:
    starts = [start for start, _ in splitter.spans(text)]
    cuts = [0, *starts[1:], len(text)] if starts else []
    return [text[start:end] for start, end in pairwise(cuts)]
