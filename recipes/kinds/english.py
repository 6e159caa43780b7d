"""English text of the new kinds, and ordinary text on which the network must stay as it is."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from random import Random

from corpora import documents as corpora
from corpora import raw
from corpora.languages import training_passages
from corpora.sources import Sources
from recipes.english import documents, styles, text
from recipes.kinds import common
from spacy_sbd.model import Model
from spacy_sbd.training.corpus import END_SIGN as END
from spacy_sbd.training.synthesis import marked, read_examples, synthesise
from spacy_sbd.training.synthesis.material import Material
from spacy_sbd.training.synthesis.templates import Templates, capitalised

_TEMPLATED, _VERSES, _DISPLAYS, _LISTS = 12_000, 2000, 300, 2000  # documents
_UNCHANGED = 4500  # of older kinds that the new ones would otherwise push aside
_GENERATED, _PASSAGES = 14_000, 260  # to rehearse; the passages are of each raw source
_MOST_LABELLED = 2_500_000  # characters of a source
_ONE_SENTENCE = re.compile(r"[^.?!。？！।؟\"“”「」]{12,120}[.。।]")


def _labelled(sources: Sources) -> text.Text:
    found = {name: corpora.documents(sources, name) for name in text.LABELLED}
    steps = {name: 1 + sum(len(d.text) for d in found[name]) // _MOST_LABELLED for name in found}
    return text.Text({name: found[name][:: steps[name]] for name in found}, {})


def _verse(material: Material, random: Random) -> str:
    """Sentences in lines of even length, each line with a capital. No line ends in a bare link."""
    width, lines = random.randint(30, 52), [""]
    sentences = (max(material.sentence(), material.sentence(), key=len) for _ in range(2))
    for word in " ".join(sentence + END for sentence in sentences).split():
        last = lines[-1].rpartition(" ")[2]
        is_open = material.tag(last) in ("article", "preposition", "coordinator", "determiner")
        is_pause = last[-1:] in (",", ";", END) and len(lines[-1]) > 0.7 * width
        if is_pause or (len(lines[-1]) > 0.9 * width and word.islower() and not is_open):
            lines.append("")
        lines[-1] += f" {word}" if lines[-1] else capitalised(word)
    return "\n".join(lines[: random.choice([2, 3, 4, 20, 20])])


def _displayed(material: Material, random: Random) -> str:
    """A sentence goes on after TeX's display with a small letter, and ends there without one."""
    name = random.choice(["equation", "equation", "align", "equation*", "lstlisting"])
    formula = " + ".join(material.word("noun")[:3] for _ in range(random.randint(2, 22)))
    last = random.choice(["", ",", "."])
    opening = f"{material.lead()}\n\\begin{{{name}}}\n  x = {formula}{last}\n\\end{{{name}}}"
    if last == ".":
        return f"{opening}{END}\n{material.sentence()}{END}"
    rest = random.choice([material.rest(), f"where $x$ {material.predicate()}"])
    return f"{opening}\n{rest}.{END}"


def _quoted(sources: Sources, codes: Iterable[str]) -> list[str]:
    """Lines of translated news that are one sentence each: English text quotes other scripts."""
    stories = (s for c in codes for s in training_passages(sources, f"{c}/lines-ntrex.txt.xz"))
    return [line for line in chain(*stories) if _ONE_SENTENCE.fullmatch(line)]


def _templates(sources: Sources, material: Material, random: Random) -> Templates:
    unspaced, others = _quoted(sources, ("ja", "zh")), _quoted(sources, ("ar", "he", "hi", "ko"))

    def chatty() -> str:
        return min(material.clause(), material.clause(), material.clause(), key=len).lower()

    def plainly() -> str:
        """A statement whose last word is too long for an abbreviation."""
        return next(c for c in iter(material.clause, None) if re.search(r" [a-z]{7,}$", c))

    def opened() -> str:
        common_word = ("pronoun", "article", "preposition", "adverb")
        return next(
            s for s in iter(material.sentence, None) if material.tag(s.split()[0]) in common_word
        )

    slots = {
        "chatty": chatty,
        "plainly": plainly,
        "opened": opened,
        "unspaced": lambda: random.choice(unspaced)[-random.choice([6, 12, 30, 90]) :].strip(),
        "other": lambda: random.choice(others),
        "broken": lambda: material.clause()[: random.randint(40, 110)].rstrip(" ,."),
        "rare": lambda: material.word("noun")[:4] + material.word("noun")[-4:],
        "shouted": lambda: material.word("noun")[:6].upper(),
    }
    return Templates(
        material, "en", Path(__file__).with_name("english.txt").read_text("utf-8"), slots
    )


def lessons(sources: Sources, model: Model, seed: int) -> common.Lessons:
    """What the English network learns, and what it rehearses."""
    random, labelled = Random(seed), _labelled(sources)
    prose = chain.from_iterable(
        found for n, found in labelled.labelled.items() if "ewt" in n or "gum" in n
    )
    sentences = [sentence for document in prose for sentence in document.sentences()]
    material = Material(sentences, model.describer, random)
    template = _templates(sources, material, random)
    taught = [template("document") for _ in range(_TEMPLATED)]
    taught += (_verse(material, random) for _ in range(_VERSES))
    taught += (_displayed(material, random) for _ in range(_DISPLAYS))
    taught += (common.listed(material.short, material.phrase, random) for _ in range(_LISTS))
    taught += (template("unchanged") for _ in range(_UNCHANGED))
    generated, describer = synthesise(
        model.describer, sentences, read_examples("en"), _GENERATED, seed
    )
    known = map(marked.unmark, documents.labelled(labelled, model.describer, random))
    unlabelled = map(marked.unmark, _raw(sources, model, random))
    return common.Lessons(
        common.described(model, map(marked.unmark, taught)),
        common.described(model, chain(generated, known, unlabelled), describer),
    )


def _raw(sources: Sources, model: Model, random: Random) -> Iterator[str]:
    """Paragraphs of every raw source, in the forms in which people save them."""
    for name in raw.names(sources, "en"):
        lines = [line.replace(END, "|") for line in chain(*raw.texts(sources, name))]
        for start in random.choices(range(len(lines)), k=_PASSAGES):
            passage = random.choice([" ", " ", "\n"]).join(lines[start : start + 3])[:1500]
            change = random.choice([styles.roughened, styles.roughened, marked.wrapped])
            yield marked.restyled(change(passage, random), random, model.language)
