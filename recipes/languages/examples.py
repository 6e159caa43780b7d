"""The candidates that the networks learn from, each fold described by the other folds' lexicon."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from random import Random
from typing import NamedTuple

from corpora.languages import Ends, has_marks, is_lower, separator
from corpora.lines import by_lines
from recipes.languages.generated import Writer
from recipes.languages.habits import varied
from recipes.languages.text import EVERYDAY, Story, listed
from spacy_sbd.bundled import GENERAL
from spacy_sbd.engine.factory import scan_rules
from spacy_sbd.lexicon.abbreviations import entries
from spacy_sbd.lexicon.descriptors import Describer, take_apart
from spacy_sbd.lexicon.language import Language
from spacy_sbd.lexicon.lexicon import Lexicon, fold
from spacy_sbd.model import ABBREVIATIONS, WORDS, Model
from spacy_sbd.options import Options
from spacy_sbd.training.corpus import END_SIGN as END
from spacy_sbd.training.corpus.document import Document
from spacy_sbd.training.punctuated.examples import Examples, make_examples
from spacy_sbd.training.synthesis import layouts, marked, read_examples, synthesise
from spacy_sbd.training.synthesis.material import Material
from spacy_sbd.training.synthesis.templates import Templates

#: For each fold of a language: the most real sentences, and the generated documents.
_REAL, _GENERATED = 1500, 300
#: The documents in the layouts of `synthesis`: for a fold without `words.txt`, and for English.
_LAID_OUT, _ENGLISH = 50, 6000
_HASTY_SHARE, _GENERAL_SHARE = 0.04, 0.15
#: Sources seldom mark an end at an ellipsis, or where the next sentence lacks its capital.
_HIDDEN_END = re.compile(r"(?:(\.\.|…)|[^\W\d]{9}\.) (\w)")
_HEADING = re.compile(r"\w.{2,90}[\w)]")


class Lesson(NamedTuple):
    """Documents, and a describer that knows the abbreviations that were made up for them."""

    documents: list[Document]
    describer: Describer


def _is_known(sentence: str, ends: Ends, model: Model, raw: bool) -> bool:
    """Whether no mark inside a sentence may be an end that its source has not marked."""
    if model.language.cased:
        for dots, following in _HIDDEN_END.findall(sentence):
            if following.isupper() or not dots:
                return False
    for token, mark in ends.doubts(sentence):
        word = take_apart(token)[1] if token else ""
        classes = model.describer.abbreviation_classes(fold(word))
        is_initial = sum(map(str.isalpha, word.rpartition(".")[2])) in (1, 2 - model.language.cased)
        if mark != ".":
            known = not raw and (len(mark) > 1 or not model.language.cased)
        elif raw:
            known = bool({"title", "inner"}.intersection(classes)) or (
                is_initial and word.isupper()
            )
        else:
            is_ordinal = model.language.ordinal_period and (word[-1:].isdigit() or word.isupper())
            is_short = len(word) < 7 and not model.language.cased
            known = bool(classes) or is_initial or is_ordinal or is_short or "." in word
        if not known:
            return False
    return True


def known_stories(stories: Iterable[Story], model: Model) -> Iterator[list[str]]:
    """The sentences of each story whose ends are all known, with its headings."""
    ends, code = Ends(model.language.code), model.language.code
    for story in stories:
        if has_marks(code) or not story.is_raw:
            yield [
                sentence
                for sentence in story.sentences
                if ends.is_marked(sentence) or not has_marks(code) or _HEADING.fullmatch(sentence)
                if _is_known(sentence, ends, model, story.is_raw)
                # The Armenian period is a colon, at which translators and treebanks end a line.
                if not (model.language.marks == ":" and sentence.endswith((".", "․")))
            ]


def _running(sentences: Iterable[str], ends: Ends, language: Language) -> str:
    """Marked text, in which a heading has a line of its own."""
    space, pieces = separator(language.code), []
    for sentence in sentences:
        if ends.is_marked(sentence) or not has_marks(language.code):
            pieces.append(f"{sentence}{END}{space}")
        elif len(sentence) < 70 and not (language.cased and is_lower(sentence[0])):
            pieces.append(f"\n{sentence}{END}\n")
    return "".join(pieces).replace(" \n", "\n").replace("\n\n", "\n").strip()


def _unmarked_texts(stories: list[list[str]], has_periods: bool, random: Random) -> Iterator[str]:
    """Text in its own order and in others. Lao mostly has periods, but may do without."""
    for story in stories:
        bare = [re.sub(r'\.(?=["”]?$)', "", sentence) for sentence in story]
        versions = [story, *(random.sample(story, len(story)) for _ in range(2))]
        for sentences in versions + [bare] * (has_periods and random.random() < 0.5):
            text = " ".join(sentence + END for sentence in sentences)
            yield text.replace(END + " ", END + "\n", random.choice([0, 0, 0, 3]))
        for _ in range(4):  # short texts, as users try first
            yield " ".join(s + END for s in random.choices(story, k=random.randint(1, 3)))
        yield marked.wrapped(" ".join(sentence + END for sentence in story[:6]), random)


class _Layouts(layouts.Writer):
    """Lists, footnotes and the like without the templates, which are for periods and capitals."""

    def sentence(self) -> str:
        return self._material.sentence() + END


def _laid_out(describer: Describer, sentences: list[str], count: int, random: Random) -> Lesson:
    language = describer.language
    if describer.word_classes or (language.cased and not language.doubtful_marks):
        examples = read_examples(language.code)
        return Lesson(*synthesise(describer, sentences, examples, count, random.getrandbits(32)))
    material = Material(sentences, describer, random)
    writer = _Layouts(material, Templates(material, language.code), ())
    return Lesson([marked.unmark(writer.document()) for _ in range(count)], describer)


def lesson(model: Model, stories: Sequence[Story], random: Random) -> Lesson:
    """Real and generated text from some stories of the model's language."""
    language, ends = model.language, Ends(model.language.code)
    # Labelled text comes first: only there are the doubtful marks labelled.
    shuffled = sorted(random.sample(stories, len(stories)), key=lambda story: story.is_raw)
    known = list(filter(None, known_stories(shuffled, model)))
    if language.marked_by_spaces:
        found = _unmarked_texts(known, has_marks(language.code), random)
        return Lesson(list(map(marked.unmark, found)), model.describer)
    sentences = list(filter(ends.is_marked, chain(*known)))
    everyday = [s for story in stories if story.source == EVERYDAY for s in story.sentences]
    abbreviations = entries(model.files.get(ABBREVIATIONS, b"").decode())
    writer = Writer(language, sentences, everyday, abbreviations, random)
    known = [*known[: _REAL // 24], *known[_REAL // 24 :][-_REAL // 80 :]]
    texts = [_running(story, ends, language) for story in known]
    # A sentence with a mark inside is rare and precious, so it is also shown among others.
    rare = [s for s in sentences if re.search(r"[.?!…？！。]\W*\s?\w", s[:-4])]
    for sentence in random.sample(rare, min(len(rare), _REAL // 3)):
        texts.append(_running([sentence, random.choice(sentences)], ends, language))
    texts += [_running(random.sample(s, len(s)), ends, language) for s in known[:20]]
    texts += [writer.document() for _ in range(_GENERATED)]
    texts += [writer.chat() for _ in range(_GENERATED // 4)]
    plain = [marked.unmark(varied(text, language, random)) for text in texts if text]
    count = _GENERATED if WORDS in model.files else _LAID_OUT
    count *= ":" not in language.marks  # these layouts are full of colons
    more = _laid_out(model.describer, sentences, count, random)
    return Lesson(plain + more.documents, more.describer)


def english_lesson(model: Model, labelled: Sequence[Document], random: Random) -> Lesson:
    """English has the most layouts and templates, and what they teach holds in any language."""
    sentences = [sentence for document in labelled for sentence in document.sentences()]
    more = _laid_out(model.describer, sentences, _ENGLISH, random)
    lined = (by_lines(marked.mark(document)) for document in labelled)
    plain = [marked.unmark(varied(text, model.language, random)) for text in lined]
    return Lesson(plain + more.documents, more.describer)


def described(model: Model, taught: Lesson, lexicon: Lexicon) -> Examples:
    """The candidates of a lesson, as a model sees them with this lexicon."""
    describer = replace(taught.describer, lexicon=lexicon)
    rules = replace(scan_rules(model, Options()), starters=lexicon.starters())
    hasty = taught.documents[:: round(1 / _HASTY_SHARE)]
    return Examples.concatenate(
        [
            make_examples(taught.documents, describer, rules),
            make_examples(hasty, describer, replace(rules, hasty=True)),
        ]
    )


def for_general(taught: Lesson, random: Random) -> list[Document]:
    """Some of a lesson's documents, without the sentences that only its own model can read."""
    language, own = taught.describer.language, taught.describer.abbreviations
    if language.marked_by_spaces:
        return []
    general, ends, documents = listed(GENERAL), Ends(language.code), []
    for document in random.sample(taught.documents, round(len(taught.documents) * _GENERAL_SHARE)):
        pieces = marked.mark(document).split(END)
        words = ([fold(take_apart(t)[1]) for t, _ in ends.doubts(p) if t] for p in pieces)
        kept = (
            piece
            for piece, doubtful in zip(pieces, words, strict=True)
            if all(word in general or word not in own or len(word) < 3 for word in doubtful)
        )
        documents.append(marked.unmark(END.join(kept).strip()))
    return documents


def mixed(found: Sequence[Document], random: Random) -> list[Document]:
    """Text in which the language changes with every sentence."""
    ends = Ends(GENERAL)
    sentences = [s for document in found for s in document.sentences() if "\n" not in s]
    sentences = [s for s in sentences if ends.is_marked(s) and not is_lower(s[0])]
    return [Document.join(random.sample(sentences, 6)) for _ in range(len(found) // 4)]
