"""Ctrl-C is heard inside a long call."""

import signal

import pytest

from spacy_sbd import Splitter
from spacy_sbd.core import COMPILED
from spacy_sbd.core.scan.judge import Judge
from spacy_sbd.core.scan.rules import Rules
from spacy_sbd.core.scan.scanner import Scanner


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs interval timers")
@pytest.mark.skipif(not COMPILED, reason="the interpreter hears signals by itself")
def test_a_signal_stops_the_scan_before_the_end_of_the_text():
    scanner, text = Scanner(Rules(frozenset(), "").settings), "It rained. " * 5_000_000

    def interrupt(*_):
        if scanner.settled:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            raise KeyboardInterrupt

    before = signal.signal(signal.SIGVTALRM, interrupt)
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_VIRTUAL, 0.001, 0.001)  # of processor time
            scanner.feed(text, True, Judge())
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
    assert 0 < scanner.settled < len(text) // 2
    assert Splitter().split("It rained. We left.") == ["It rained.", "We left."]
