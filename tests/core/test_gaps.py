"""The stage for ends with no mark, with made-up weights that cut at about every second gap."""

import os
import pickle
import random
import subprocess
import sys

import numpy as np
import pytest
import troublesome

from spacy_sbd import Splitter, arrays, bundled
from spacy_sbd.core import COMPILED
from spacy_sbd.core.describe.edges import edge_keys
from spacy_sbd.core.schema.candidates import Kind
from spacy_sbd.core.schema.gaps import GAP_COLUMNS, KEY_BITS, SIEVE_BITS
from spacy_sbd.engine.detection import PunctuatedDetector, Scored
from spacy_sbd.engine.factory import scan_rules
from spacy_sbd.errors import ModelError
from spacy_sbd.model import GAPS
from spacy_sbd.networks.gaps import stored_edges
from spacy_sbd.options import Options
from spacy_sbd.training.corpus.document import Document
from spacy_sbd.training.labelled import Labelled
from spacy_sbd.training.punctuated.gaps import with_agreeing_gaps, without_gaps

WORDS = {
    "de": "Die Stadt baut eine neue Schule „Alt“ Er 12 (ja) Bau: x) Nach d'Or , . \n",
    "ko": "오늘은 비가 왔습니다 좋아요ㅎㅎ ㅋㅋ 맑음😊 😊 갔다.그래서 ABC 3 ~ , . ? 라는 \n",
    "ja": "今日 は です ね ♪ ました 〜 々 ABC x 3 、 。 「 ？」 という ！ .env \n \u3000",
}


def made_up(bias=0):
    rng = np.random.default_rng(0)
    keys = np.unique(edge_keys(" ".join(WORDS.values()).split())[:, :, :-1])[1::2]
    assert keys.min() >= 0 and keys.max() < 1 << KEY_BITS
    shapes = {"hidden": (GAP_COLUMNS, 8), "second": (8, 4), "output": (4, 1)}
    stored = {n: rng.integers(-99, 100, (i + 1, o), np.int16) for n, (i, o) in shapes.items()}
    stored["output"][-1] = bias
    stored["edges"] = stored_edges(keys, rng.integers(1, 16, (5, len(keys))))
    return {**stored, "sieve": rng.integers(0, 256, SIEVE_BITS // 8, np.uint8)}


def with_gaps(code, **changes):
    return bundled.read(code).replace({GAPS: arrays.pack({**made_up(), **changes})})


def bold(code):
    """A model that cuts before every capital."""
    return with_gaps(code, **{**made_up(5000), "sieve": np.full(SIEVE_BITS // 8, 255, np.uint8)})


def texts(code, count):
    rng, words = random.Random(code), WORDS[code].split(" ")
    for _ in range(count):
        joints = ["", "", " "] if code == "ja" else [" "]
        some = rng.choices(words, k=rng.choice([3, 20, 60]))
        yield "".join(word + rng.choice(joints) for word in some) + troublesome.text(rng, 6, 0)


def scored(model, pieces, **options):
    detector = PunctuatedDetector(scan_rules(model, Options(**options)), model.scorer)
    found = Scored([], [], [])
    for number, piece in enumerate(pieces, 1):
        promised = detector.settled
        more = detector.feed(piece, number == len(pieces))
        assert all(offset >= promised for offset in more.offsets)
        found.extend(more)
    return found


@pytest.mark.parametrize("code", WORDS)
def test_a_stream_gives_what_the_whole_text_does(code):
    model, gaps = with_gaps(code), 0
    for text in texts(code, 150 if COMPILED else 10):
        whole = scored(model, [text])
        assert whole.offsets == sorted(set(whole.offsets))
        assert scored(model, [*text, ""]) == whole
        gaps += whole.kinds.count(Kind.AT_SPACE)
    assert gaps > 5


@pytest.mark.parametrize("code", WORDS)
def test_gaps_change_no_decision_at_a_mark_or_a_line_break(code):
    model = with_gaps(code)
    bare = without_gaps(model)
    for text in texts(code, 60 if COMPILED else 5):
        now = dict(zip(*scored(model, [text])[:2], strict=True))
        for offset, probability, kind in zip(*scored(bare, [text]), strict=True):
            may_rise = kind == Kind.AT_SPACE or text[offset - 1] not in ".。?！"
            assert now[offset] >= probability if may_rise else now[offset] == probability


@pytest.mark.skipif(not COMPILED, reason="needs the compiled core")
@pytest.mark.slow
def test_the_interpreter_gives_the_same_numbers():
    jobs = [
        (each, [*texts(each.lang, 25)]) for each in (Splitter(model=with_gaps(c)) for c in WORDS)
    ]
    score = (
        "import pickle, sys; jobs = pickle.load(sys.stdin.buffer);"
        "pickle.dump([[*map(each.score, texts)] for each, texts in jobs], sys.stdout.buffer)"
    )
    done = subprocess.run(
        [sys.executable, "-c", score],
        input=pickle.dumps(jobs),
        env={**os.environ, "SPACY_SBD_INTERPRETED": "1"},
        stdout=subprocess.PIPE,
        check=True,
    )
    assert pickle.loads(done.stdout) == [[*map(each.score, texts)] for each, texts in jobs]


def test_what_is_protected_or_opens_an_item_is_not_cut():
    splitter = Splitter(model=bold("de"), keep_quotes=True)
    assert splitter.split("wir gehen Heute") == ["wir gehen", "Heute"]
    for text in ["er rief „wir gehen Heute“ laut", "mit `wir gehen Heute` so", "12) Heute"]:
        assert splitter.split(text) == [text]


def test_a_cut_at_a_gap_is_explained():
    candidates = Splitter(model=bold("de")).explain("wir gehen Xylofon spielen").candidates
    assert (candidates[0].offset, candidates[0].reason) == (9, "a space with no mark")
    assert [each.text for each in candidates[0].evidence][:3] == ["wir", "gehen", "Xylofon"]


@pytest.mark.parametrize(
    "change",
    [
        {"sieve": np.zeros(9, np.uint8)},
        {"edges": np.zeros((7, 3), np.uint8)},
        {"edges": np.zeros(8, np.uint8)},
        {"hidden": np.zeros((GAP_COLUMNS, 8), np.int16)},
        {"output": np.zeros((5, 1), np.float32)},
        {"second": np.zeros((), np.int16)},
    ],
)
def test_arrays_that_do_not_fit_are_refused(change):
    with pytest.raises(ModelError, match=GAPS):
        Splitter(model=with_gaps("de", **change)).split("Ja. Nein.")


def test_cuts_that_a_users_labels_contradict_are_given_up():
    model, sentences = bold("de"), ["wir gehen", "Xylofon spielen."]
    assert with_agreeing_gaps(model, Labelled([Document.join(sentences)])) is model
    assert (
        GAPS
        not in with_agreeing_gaps(model, Labelled([Document.join([" ".join(sentences)])])).files
    )
