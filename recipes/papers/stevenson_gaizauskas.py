"""Table 3 of Stevenson & Gaizauskas (2000), and the warning about kappa in its section 3."""

from collections.abc import Iterator, Sequence
from statistics import median

import numpy as np

from corpora.report import Report, Target
from recipes.papers import timbl
from recipes.papers.results import add_table, gather, middle, spread
from recipes.papers.wsj import Sentence, detokenize
from spacy_sbd.lexicon.lexicon import Lexicon
from spacy_sbd.papers.stevenson_gaizauskas.features import Features, Word, bare, with_prior_tags
from spacy_sbd.papers.stevenson_gaizauskas.memory import MemoryLearner
from spacy_sbd.papers.stevenson_gaizauskas.settings import Settings
from spacy_sbd.papers.stevenson_gaizauskas.training import run_together, stop_words
from spacy_sbd.training.agreement import GAPS, agreement
from spacy_sbd.training.corpus.document import Document
from spacy_sbd.training.evaluation.metrics import Score

TRAINING_BREAKS, TEST_BREAKS = 965, 107
#: The paper's precision, recall and F, with and without case.
PUBLISHED = {True: (78, 75, 76), False: (36, 35, 35)}

_PUNCTUATION = (",", ".", ":", "``", "''", "-LRB-", "-RRB-")

Text = list[list[Word]]


def draw(articles: Sequence[Sequence[Sentence]], seed: int) -> list[list[Sentence]]:
    """Training and test text of the paper's size, from different articles."""
    order = np.random.default_rng(seed).permutation(len(articles))
    sentences = [sentence for index in order for sentence in articles[index]]
    return [sentences[: TRAINING_BREAKS + 1], sentences[-TEST_BREAKS - 1 :]]


def corpus_words(sentences: Sequence[Sentence]) -> Text:
    """The corpus's tokens with their tags, but for punctuation."""
    return [[Word(*token) for token in s if token[1] not in _PUNCTUATION] for s in sentences]


def written_words(sentences: Sequence[Sentence], lexicon: Lexicon) -> Text:
    """The words as the component reads them, between spaces, with their prior tags."""
    words = (list(filter(None, map(bare, detokenize(s).split()))) for s in sentences)
    return [with_prior_tags(lexicon, sentence) for sentence in words]


def decide(
    training: Text, test: Text, settings: Settings, check: bool = False
) -> tuple[np.ndarray, dict[str, float]]:
    """The learner's decision at each gap of the test text, its scores, and a `check` by TiMBL."""
    (words, last), (unseen, true) = run_together(training), run_together(test)
    features = Features.count(words, last, stop_words("en"), settings)
    memory = features(words[:-1], words[1:]), last[:-1], features.numeric
    queries = features(unseen[:-1], unseen[1:])
    found = MemoryLearner(*memory).probabilities(queries) >= 0.5
    figures = scores(true[:-1], found)
    if check:
        differing = (found != timbl.classify(*memory, queries)).sum()
        figures |= {"gaps": len(found), "TiMBL differs": differing}
    return found, figures


def scores(true: np.ndarray, found: np.ndarray) -> dict[str, float]:
    """Precision, recall and F in per cent."""
    score = Score((true & found).sum(), (~true & found).sum(), (true & ~found).sum())
    return {"P": 100 * score.precision, "R": 100 * score.recall, "F": 100 * score.f1}


def at_random(true: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """The paper's baseline: a boundary at each gap, with one chance in the mean sentence length."""
    return random.random(len(true)) < true.mean()


def table_3(
    report: Report, articles: Sequence[Sequence[Sentence]], lexicon: Lexicon, splits: int
) -> None:
    """Add Table 3 and, if it is installed, the agreement with TiMBL."""
    runs: dict[str, list[dict[str, float]]] = {}
    for seed in range(splits):
        parts = draw(articles, seed)
        tagged = list(map(corpus_words, parts))
        written = [written_words(part, lexicon) for part in parts]
        for case in PUBLISHED:
            for name, (training, test), reading in (
                ("corpus tags", tagged, "per-sentence"),
                ("prior tags", written, "per-sentence"),
                ("corpus tags, `per-word` probabilities", tagged, "per-word"),
            ):
                check = seed == 0 and timbl.is_installed()  # it is slow
                figures = decide(training, test, Settings(case, reading), check)[1]
                runs.setdefault(f"{_case(case)}, {name}", []).append(figures)
        true = run_together(tagged[1])[1][:-1]
        guessed = at_random(true, np.random.default_rng(seed))
        runs.setdefault("random baseline", []).append(scores(true, guessed))
    results = report.results["Table 3"] = {name: gather(each) for name, each in runs.items()}
    rows = [
        [name, *(spread(figures[key], 0) for key in "PRF")] for name, figures in results.items()
    ]
    for at, (case, paper) in zip((0, 4), PUBLISHED.items(), strict=True):
        rows.insert(at, [f"{_case(case)}, paper", *map(str, paper)])
        measured = median(results[f"{_case(case)}, corpus tags"]["F"])
        report.targets.append(Target(f"2000, median F {_case(case)}", measured, paper[2]))
    add_table(report, "Table 3 (2000)", " | precision | recall | F", rows)
    gaps, differing = (
        sum(sum(f.get(key, [])) for f in results.values()) for key in ("gaps", "TiMBL differs")
    )
    share = 100 - 100 * differing / gaps if gaps else None
    report.targets.append(Target("2000, decisions that agree with TiMBL, %", share, 99))
    if gaps:
        row = [f"{gaps:,.0f}", f"{differing:,.0f}", f"{share:.3f}"]
        add_table(report, "TiMBL", "decisions | that differ | agreement, %", [row])


def _case(case: bool) -> str:
    return "with case" if case else "without case"


def _comparisons(
    articles: Sequence[Sequence[Sentence]], seed: int
) -> Iterator[tuple[str, list[Document]]]:
    training, test = map(corpus_words, draw(articles, seed))
    words, last = run_together(test)
    text, true = " ".join(word.text for word in words), last[:-1]
    gaps = np.cumsum([len(word.text) + 1 for word in words[:-1]])
    random = np.random.default_rng(seed)
    learnt = decide(training, test, Settings())[0]
    reference, learner, *guesses = (
        Document.from_cuts(text, gaps[chosen].tolist())
        for chosen in (true, learnt, at_random(true, random), at_random(true, random))
    )
    yield "reference and random", [reference, guesses[0]]
    yield "reference and the learner, without case", [reference, learner]
    yield "three copies of the reference and two random", [reference] * 3 + guesses


def kappa_tables(
    report: Report, articles: Sequence[Sequence[Sentence]], punctuated: Document, splits: int
) -> None:
    """Add two views of how agreement on easy gaps flatters."""
    runs: dict[str, list[dict[str, float]]] = {}
    for seed in range(splits):
        for name, segmentations in _comparisons(articles, seed):
            result = agreement(segmentations)
            runs.setdefault(name, []).append(
                {"F": result.f, "observed": result.observed, "kappa": result.kappa}
            )
    results = report.results["kappa"] = {name: gather(each) for name, each in runs.items()}
    rows = [[name, *map(middle, figures.values())] for name, figures in results.items()]
    add_table(report, "Agreement at word gaps", "segmentations | mean F | Pr(A) | kappa", rows)

    every_mark = Document.from_cuts(
        punctuated.text, (m.end() for m in GAPS["marks"].finditer(punctuated.text))
    )
    by_gaps = {gaps: agreement([punctuated, every_mark], gaps=gaps) for gaps in GAPS}
    report.results["kappa by gaps"] = {gaps: result.as_dict() for gaps, result in by_gaps.items()}
    rows = [
        [f"`{gaps}`", f"{r.gaps:,}", f"{r.observed:.2f}", f"{r.kappa:.2f}"]
        for gaps, r in by_gaps.items()
    ]
    add_table(report, "Kappa by gaps", "`gaps` | decisions | Pr(A) | kappa", rows)
