"""What holds for every text, in every mode, option and script.

For a longer search with new texts: pytest tests/test_invariants.py --hypothesis-profile fuzz
"""

import pickle
import random
import re
import subprocess
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import pairwise

import pytest
import troublesome
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_sbd import Splitter, bundled
from spacy_sbd.engine import whole
from spacy_sbd.networks import window
from spacy_sbd.options import MODES

OPTIONS = [
    {},
    {"keep_quotes": True, "keep_brackets": True},
    {"line_breaks": "always"},
    {"line_breaks": "never"},
    {"t0": 0.2, "t1": 0.8, "abbreviations": ("end.", "cat")},
    {"t0": 0, "t1": 0},
    {"max_length": 40},
    {"max_length": 3, "keep_quotes": True, "t1": 1},
    {"marks": ';|"(😀'},
]
PROSE = (
    "A wet day\n\nDr. Smith came home at 5 p.m. on Friday. She was very\ntired, and the cat had "
    'not been fed. "Where is it?" she asked.\n\n- Feed the cat\n- Go to bed\n\n~~~\n\n'
    "```\nx = 1. + y\n\nz = 2\n```\n| a | b |\nThat was all (or so we thought.)\nWe left."
)
SPEECH = (
    "so we went down to the river in the morning and it was very cold i think nobody wanted to "
    "swim what do you want to do next year we are going to build a new house thank you very much "
)

#: Any code point at all, with surrogates, NUL and controls, or a troublesome fragment.
unicode_texts = st.lists(
    st.text(st.characters(exclude_categories=()), max_size=8)
    | st.text(st.characters(categories=["Cs", "Cc", "Cf", "Z", "P"]), max_size=3)
    | st.sampled_from(troublesome.FRAGMENTS),
    max_size=12,
).map("".join)
seeds = st.integers(0, 2**32)


@cache
def make(lang="en", **options):
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "spacy-sbd uses its general model")
        return Splitter(lang, **options)


def hard_text(rng, lang="en"):
    """Fragments; long runs; a text that outgrows the buffers; or fragments in speech or prose."""
    kind = rng.random()
    if kind < 0.4:
        return troublesome.text(rng, 40, 0)
    if kind < 0.6:
        return troublesome.text(rng, 12, 0.2)
    if kind < 0.63:
        return troublesome.text(rng, 700, 0.05)
    source, parts = rng.choice([SPEECH * 8, own_prose(lang)]), []
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(source))
        parts += [source[start : start + rng.choice([60, 200, 900])], troublesome.text(rng, 4)]
    return "".join(parts)


@cache
def own_prose(lang):
    """Text in the language's script."""
    files = sorted((bundled.DATA / lang).glob("examples/*.txt"))
    return " ".join(files[0].read_text("utf-8").splitlines()) if files else PROSE


def check(splitter, text, rng):
    """All that must hold for one splitter and one text."""
    spans, boundaries = splitter.spans(text), splitter.boundaries(text)
    sentences = [text[start:end] for start, end in spans]
    assert splitter.split(text) == sentences
    assert all(sentence == sentence.strip() != "" for sentence in sentences)
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    assert edges == sorted(edges)
    assert not "".join(text[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True)).strip()
    assert all(a.offset < b.offset for a, b in pairwise(boundaries))
    assert all(0 < b.offset <= len(text) and 0 <= b.probability <= 1 for b in boundaries)
    if limit := splitter.options.max_length:
        assert all(len(sentence) <= limit for sentence in sentences)

    pieces = troublesome.pieces(rng, text, rng.choice([50, 700]) if len(text) > 400 else None)
    hasty = rng.random() < 0.3
    streamed = list(splitter.stream(hasty).sentences(pieces))
    assert streamed == list(splitter.stream(hasty).sentences([text]))
    assert hasty or [(start, end) for _, start, end, _ in streamed] == spans

    detector = splitter.detector(hasty)
    for piece in pieces:
        promised = detector.settled
        assert all(offset >= promised for offset in detector.feed(piece, False).offsets)
        assert detector.settled >= promised


@pytest.mark.parametrize("mode", MODES)
@given(text=unicode_texts, options=st.sampled_from(OPTIONS), seed=seeds)
def test_arbitrary_unicode(mode, text, options, seed):
    rng = random.Random(seed)
    lang = "en" if mode == "unpunctuated" else rng.choice(bundled.languages())
    check(make(lang, mode=mode, **options), text, rng)


@pytest.mark.parametrize("options", OPTIONS, ids=range(len(OPTIONS)))
@pytest.mark.parametrize("mode", MODES)
@settings(max_examples=settings().max_examples // 5)
@given(seed=seeds)
def test_hard_texts(mode, options, seed):
    rng = random.Random(f"{seed} {mode} {options}")
    check(make(mode=mode, **options), hard_text(rng), rng)


#: The languages that have templates, and one for each other script's marks and settings.
OTHERS = "cs da de es fi fr it ja nl pt ro ru sv tr zh xx am ar bo el hy ka ko lo my pa th"


@pytest.mark.parametrize("lang", OTHERS.split())
@settings(max_examples=settings().max_examples // 5)
@given(seed=seeds)
def test_other_languages(lang, seed):
    rng = random.Random(f"{seed} {lang}")
    options = rng.choice([{}, {"mode": "punctuated"}, *OPTIONS])
    check(make(lang, **options), hard_text(rng, lang), rng)


@pytest.mark.parametrize("mode", MODES)
def test_a_character_at_a_time(mode):
    text = f"{PROSE} {SPEECH * 3}\n\n{PROSE}".replace("\n", "\r\n")
    splitter = make(mode=mode)
    assert list(splitter.stream().split(iter(text))) == splitter.split(text)


SAVED = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "BOM": lambda text: "\ufeff" + text,
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "empty lines": lambda text: "\n\n" + text + "\n\n",
    "trailing spaces": lambda text: text.replace("\n", "  \n") + " ",
}


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("mode", MODES)
def test_how_a_file_was_saved_does_not_matter(mode, way):
    def sentences(text):
        return [s.replace("\ufeff", "").split() for s in make(mode=mode).split(text)]

    texts = [PROSE, SPEECH * 3, re.sub(r"(.{50,}?) ", "\\1\n", SPEECH * 3), own_prose("en")[:3000]]
    if way != "trailing spaces":  # which can move a line break beyond what the scanner reads
        texts += [
            re.sub("[\r\ufeff]", "", text).strip() for text in troublesome.texts(way, 60, runs=0)
        ]
    for text in filter(None, texts):
        assert sentences(SAVED[way](text)) == sentences(text), ascii(text)


@pytest.mark.parametrize("mode", MODES)
def test_results_do_not_depend_on_blocks_or_on_earlier_texts(mode, monkeypatch):
    rng = random.Random(mode)
    texts = [hard_text(rng) for _ in range(30)]
    expected = [make(mode=mode).boundaries(text) for text in texts]
    monkeypatch.setattr(whole, "BLOCK", 97)
    fresh = Splitter.load(bundled.DATA / "en", mode=mode)
    assert [fresh.boundaries(text) for text in reversed(texts)] == expected[::-1]
    in_blocks = whole.WholeText(fresh.detector, 0.5)
    assert [*map(in_blocks.score, texts)] == [*map(fresh.score, texts)]


def test_another_process_gives_the_same_results():
    rng = random.Random(0)
    jobs = [(make(mode=m, **o), hard_text(rng) + SPEECH * 3) for m in MODES for o in OPTIONS]
    program = (
        "import pickle, sys; jobs = pickle.load(sys.stdin.buffer); "
        "pickle.dump([splitter.boundaries(text) for splitter, text in jobs], sys.stdout.buffer)"
    )
    done = subprocess.run(
        [sys.executable, "-c", program],
        input=pickle.dumps(jobs),
        stdout=subprocess.PIPE,
        check=True,
    )
    assert pickle.loads(done.stdout) == [splitter.boundaries(text) for splitter, text in jobs]


def test_a_splitter_pickles_small_even_after_use():
    splitter = Splitter(t1=0.7, abbreviations=["Abt."])
    splitter.split(PROSE + SPEECH * 3)
    splitter.stream(hasty=True).feed(PROSE)
    assert len(pickle.dumps(splitter)) < 500
    assert pickle.loads(pickle.dumps(splitter)).options == splitter.options


def test_a_loaded_model_travels_in_the_pickle_without_its_caches():
    splitter = Splitter.load(bundled.DATA / "en")
    expected = splitter.boundaries(PROSE)
    data = pickle.dumps(splitter)
    assert len(data) < sum(map(len, splitter.model.files.values())) + 2000
    assert pickle.loads(data).boundaries(PROSE) == expected


@pytest.mark.parametrize("mode", MODES)
def test_threads_share_a_splitter_while_its_cache_is_replaced(mode, monkeypatch):
    rng = random.Random(mode)
    texts = [hard_text(rng) for _ in range(40)] * 2
    expected = [make(mode=mode).boundaries(text) for text in texts]
    for name, module in list(sys.modules.items()):
        if name.startswith("spacy_sbd.") and hasattr(module, "_CACHE_LIMIT"):
            monkeypatch.setattr(module, "_CACHE_LIMIT", 20)
    assert window._CACHE_LIMIT == 20
    shared = Splitter.load(bundled.DATA / "en", mode=mode)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(shared.boundaries, texts)) == expected
    finally:
        sys.setswitchinterval(interval)


@pytest.mark.parametrize("options", [{}, OPTIONS[1], OPTIONS[4], OPTIONS[6]], ids=range(4))
@pytest.mark.parametrize("mode", MODES)
def test_the_component_agrees_wherever_a_token_boundary_exists(mode, options):
    import spacy

    nlp = spacy.blank("en")
    nlp.add_pipe("prior_pos_sbd", config={"mode": mode, **options})
    rng = random.Random(f"{mode} {options}")
    # spaCy holds no surrogates, and its tokenizer is slow on long runs of punctuation.
    texts = [re.sub("[\ud800-\udfff]", "\x00", hard_text(rng)) for _ in range(30)]
    texts = [re.sub(r"(\S{40})\S+", r"\1", text) for text in texts]
    for text, doc in zip(texts, nlp.pipe(texts, batch_size=7), strict=True):
        tokens = [token for token in doc if not token.is_space]
        possible = {token.idx for token in tokens}
        expected = [start for start, _ in make(mode=mode, **options).spans(text)[1:]]
        found = [token.idx for token in tokens[1:] if token.is_sent_start]
        assert found == [start for start in expected if start in possible], ascii(text)
