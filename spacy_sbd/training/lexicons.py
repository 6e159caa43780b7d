"""Build or extend a lexicon from a user's files, and read and write `lexicon.npz`."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from tqdm import tqdm

from .. import bundled
from ..files import UTF8, StrPath, read_bytes, write_bytes
from ..lexicon.lexicon import Lexicon, Tagged
from ..model import LEXICON, MANIFEST, Model
from ..options import whole_number
from ..splitter import Splitter
from .corpus.document import CorpusError
from .corpus.tagging import tag_texts
from .raw import Paths, as_paths, read_blocks
from .starting import load_model
from .tagged import read_tagged

if TYPE_CHECKING:
    from spacy.language import Language

_LONGEST = 2000  # characters that the tagger is given at once
#: Components that add nothing to the tags and would take most of the time.
_NOT_NEEDED = ("parser", "senter", "sentencizer", "ner", "lemmatizer", "prior_pos_sbd")


def build_lexicon(
    paths: Paths,
    *,
    tagset: str = "penn",
    tagger: "str | Language | None" = None,
    extend: StrPath | None = None,
    spaced: bool | None = None,
    min_count: int = 1,
    encoding: str = UTF8,
) -> Lexicon:
    """Count the words of CoNLL-U or word/TAG files or, given a `tagger`, of raw text.

    Args:
        paths: Files or folders.
        tagset: The tag set of word/TAG text: "penn", "brown" or "ud".
        tagger: A spaCy pipeline, or the name or folder of an installed one.
        extend: Add to this lexicon file, or to the lexicon of this model folder or language.
        spaced: False for a script without spaces. By default, as in the model to extend.
        min_count: Leave out the words that these files have less often than this.
        encoding: The encoding of raw text.
    """
    min_count, paths = whole_number("min_count", min_count), as_paths(paths)
    start = None if extend is None else load_lexicon(extend)
    if spaced is None and extend is not None and not _is_lexicon_file(extend):
        spaced = load_model(extend).language.spaced
    if tagger is None:
        sentences: Iterable[Tagged] = (s for p in paths for s in read_tagged(p, tagset=tagset))
    else:
        sentences = _tag_files(paths, _load_tagger(tagger), encoding)
    with tqdm(sentences, "Counting", unit=" sentences", disable=None) as counted:
        lexicon = Lexicon.build(counted, spaced=spaced is not False).pruned(min_count)
    if not len(lexicon):
        problem = "it has no tagged word" + (f" {min_count} times" if min_count > 1 else "")
        raise CorpusError(problem, ", ".join(map(str, paths)))
    return lexicon if start is None else start + lexicon


def _load_tagger(tagger: "str | Language") -> "Language":
    import spacy

    if not isinstance(tagger, str):
        return tagger
    if not spacy.util.is_package(tagger) and not Path(tagger, "config.cfg").is_file():
        raise ValueError(
            f"the tagger {tagger!r} is neither an installed spaCy pipeline nor the folder of one. "
            "Install one, such as with: python -m spacy download en_core_web_sm"
        )
    nlp = spacy.load(tagger)
    for name in nlp.pipe_names:
        if nlp.get_pipe_meta(name).factory in _NOT_NEEDED:
            nlp.disable_pipe(name)
    nlp.batch_size = min(nlp.batch_size, 128)
    return nlp


def _tag_files(paths: Paths, nlp: "Language", encoding: str) -> Iterator[Tagged]:
    """Our splitter cuts the text, so that a file of any length fits any pipeline."""
    model = load_model(nlp.lang if nlp.lang in bundled.languages() else bundled.GENERAL)
    splitter = Splitter(model=model, mode="punctuated")
    sentences = (
        " ".join(sentence[at : at + _LONGEST].split())
        for block in read_blocks(paths, encoding, model=model)
        for sentence in splitter.split(block.text)
        for at in range(0, len(sentence), _LONGEST)
    )
    return tag_texts(nlp, sentences)


def _is_lexicon_file(path: StrPath) -> bool:
    return str(path).lower().endswith(".npz")


def load_lexicon(source: Lexicon | Model | StrPath) -> Lexicon:
    """A lexicon from an `.npz` file, a model, a model's folder or a bundled language's code."""
    if isinstance(source, Lexicon):
        return source
    if isinstance(source, Model) or bundled.is_code(source):
        return load_model(source).lexicon
    if not _is_lexicon_file(source) and not Path(source).is_file():
        return Model.load(source).lexicon
    data = read_bytes(Path(source))
    try:
        return Lexicon.from_bytes(data)
    except (ValueError, LookupError, TypeError) as error:
        raise CorpusError("this is not a lexicon made by `spacy-sbd lexicon`", source) from error


def check_lexicon_path(path: StrPath) -> Path:
    """Refuse to write a lexicon under another kind of name, or over anything but a lexicon."""
    path = Path(path)
    if not _is_lexicon_file(path):
        raise CorpusError(f"the name of a lexicon must end in .npz, such as {LEXICON}", path)
    if path.exists():
        if path.with_name(MANIFEST).exists() and path.name == LEXICON:
            problem = "it is part of a model. Write it elsewhere, and train with it as the lexicon"
            raise CorpusError(problem, path)
        load_lexicon(path)
    return path


def save_lexicon(lexicon: Lexicon, path: StrPath) -> None:
    """Write a lexicon, whole or not at all."""
    write_bytes(check_lexicon_path(path), lexicon.to_bytes())
