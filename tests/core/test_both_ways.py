"""The compiled core and the interpreted one give the same numbers."""

import os
import pickle
import subprocess
import sys

import pytest
import troublesome

from spacy_sbd import Splitter
from spacy_sbd.core import COMPILED

SCORE = """
import pickle, sys
from spacy_sbd.core import COMPILED
assert not COMPILED
jobs = pickle.load(sys.stdin.buffer)
pickle.dump([splitter.score(text) for splitter, text in jobs], sys.stdout.buffer)
"""


@pytest.mark.skipif(not COMPILED, reason="needs the compiled core")
def test_offsets_and_probabilities_agree():
    splitters = [Splitter(), Splitter("zh"), Splitter("de", keep_quotes=True, keep_brackets=True)]
    jobs = [(each, text) for each in splitters for text in troublesome.texts(each.lang, 120)]
    done = subprocess.run(
        [sys.executable, "-c", SCORE],
        input=pickle.dumps(jobs),
        env={**os.environ, "SPACY_SBD_INTERPRETED": "1"},
        stdout=subprocess.PIPE,
        check=True,
    )
    assert pickle.loads(done.stdout) == [splitter.score(text) for splitter, text in jobs]
