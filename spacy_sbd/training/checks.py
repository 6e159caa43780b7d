"""What is wrong with a training run: an error if it cannot work, and otherwise warnings."""

from collections.abc import Iterator

from ..core.schema.candidates import Kind
from ..model import LEXICON, Model
from ..splitter import Splitter
from .corpus.document import CLOSERS, CorpusError, ends_with_mark
from .labelled import Labelled
from .punctuated.tuning import Tuning
from .report import Report, errors
from .transcripts.spelling import is_unspaced

#: Labelled text with fewer boundaries than this is refused.
MIN_BOUNDARIES = 10
_FEW_HELD_BACK = 30
_FORGETTING = 0.01  # of F1 on ordinary text


def check_corpus(
    labelled: Labelled, model: Model, mode: str, new_marks: bool = False
) -> Iterator[str]:
    """Refuse a corpus that has nothing to teach, and warn of one that teaches one side only.

    New marks are a lesson even if each of them ends a sentence.
    """
    boundaries = labelled.boundaries
    if mode == "unpunctuated":
        if labelled.answers:
            raise CorpusError("review files train only the punctuated mode", labelled.name)
        _require_boundaries(boundaries, labelled)
        sentences = [text for document in labelled.documents for text in document.sentences()]
        if all(len(text.split()) == 1 for text in sentences) and not is_unspaced(sentences):
            raise CorpusError("it has no non-boundaries: every sentence is one word", labelled.name)
        return

    score = Splitter(model=model, mode="punctuated").score
    learnable = unreachable = inner = inner_marks = 0
    for document in labelled.documents:
        found, ends = score(document.text), set(document.ends)
        unreachable += len(ends.difference(found.offsets))
        for offset, kind in zip(found.offsets, found.kinds, strict=True):
            if kind != Kind.AT_STRUCTURE:
                learnable += offset in ends
                inner += offset not in ends
                inner_marks += offset not in ends and kind <= Kind.AT_MISSING_SPACE
    astray = sum(a.offset not in score(a.text).offsets for a in labelled.answers)
    if astray and astray == len(labelled.answers) and not labelled.documents:
        raise CorpusError("no answer is about a place where the model can cut", labelled.name)
    if astray:
        yield f"Answers about a place where the model never cuts were left out: {astray:,}."
    if not labelled.answers:
        _require_boundaries(learnable, labelled)
        if not inner and not new_marks:
            raise CorpusError(
                "it has no non-boundaries: every mark in it ends a sentence, so there is nothing "
                "to tell apart. Add sentences with abbreviations, initials or quotations inside",
                labelled.name,
            )
    if not inner_marks and not new_marks and all(answer.is_end for answer in labelled.answers):
        yield (
            "The corpus has no non-boundaries at a mark: every mark in it ends a sentence. "
            "Add examples of abbreviations, initials or quotations inside a sentence."
        )
    if not learnable and not any(answer.is_end for answer in labelled.answers):
        yield "The corpus has too few boundaries: none. It teaches only where not to cut."
    if unreachable > 0.05 * boundaries:
        yield (
            f"{unreachable:,} of the {boundaries:,} boundaries are where the model never cuts, "
            "with no mark, line break or likely first word. Training cannot teach those."
        )
    sentences = [text for document in labelled.documents for text in document.sentences()]
    own = tuple(model.language.marks + model.language.doubtful_marks)
    marked = sum(ends_with_mark(s) or s.rstrip(CLOSERS).endswith(own) for s in sentences)
    if marked < 0.2 * labelled.sentences and not model.language.marked_by_spaces:
        yield (
            "Few of the sentences end in a mark. If the lines are wrapped text, put one sentence "
            "on each. If they are a transcript, train with the mode 'unpunctuated'."
        )
    if labelled.unanswered:
        yield f"Questions that have no answer were left out: {labelled.unanswered:,}."


def _require_boundaries(count: int, labelled: Labelled) -> None:
    if count < MIN_BOUNDARIES:
        raise CorpusError(
            f"it has too few boundaries to learn from: {count}, and at least {MIN_BOUNDARIES} are "
            "needed. The last sentence of a paragraph or document does not count. A text file "
            "should have one sentence on each line",
            labelled.name,
        )


def check_start(tuning: Tuning, labelled: Labelled) -> Iterator[str]:
    """Warn of a lexicon that is unlikely to be the one that the user meant."""
    base, start = tuning.base, tuning.start
    if not tuning.same_language and (
        start.files[LEXICON] == base.files[LEXICON] and tuning.count_tags and not labelled.tags
    ):
        yield (
            f"There is no lexicon for {start.language.code!r}, so most words have only guessed "
            "parts of speech. Train on CoNLL-U with tags, or give a lexicon."
        )
    if tuning.same_language and len(start.lexicon) * 2 < len(base.lexicon):
        yield (
            f"A lexicon of {len(start.lexicon):,} words replaces one of {len(base.lexicon):,}. "
            "To add to that one, build yours with `spacy-sbd lexicon --extend`."
        )


def check_scores(report: Report) -> Iterator[str]:
    """Say so if training did harm, or if the scores cannot tell."""
    held_back, ordinary = report.held_back, report.ordinary
    if held_back is None:
        yield "There is too little labelled text to hold any back, so the gain is not measured."
    elif held_back.worse:
        yield (
            f"The held-back score got worse: {errors(held_back.after)} errors, against "
            f"{errors(held_back.before)} before training. Keep the starting model, or check the "
            "labels and add more."
        )
    elif max(held_back.boundaries, held_back.after.candidates) < _FEW_HELD_BACK:
        yield "The held-back text is short, so its scores are rough."
    if ordinary and ordinary.after.f1 < ordinary.before.f1 - _FORGETTING:
        yield (
            f"The score on ordinary text got worse: F1 {100 * ordinary.after.f1:.1f}, against "
            f"{100 * ordinary.before.f1:.1f} before training. Use this model for its own domain."
        )
