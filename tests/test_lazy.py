"""What is loaded on first use holds no lock that a forked process could inherit."""

import threading
from pathlib import Path

import spacy_sbd
from spacy_sbd.lazy import lazy


def test_no_thread_waits_for_another_and_all_get_one_value():
    together = threading.Barrier(2)

    class Holder:
        @lazy
        def value(self):
            together.wait(60)  # which both reach only if neither holds a lock
            return object()

    holder, seen = Holder(), []
    threads = [threading.Thread(target=lambda: seen.append(holder.value)) for _ in range(2)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert seen == [holder.value, holder.value]


def test_the_package_uses_no_cached_property():
    sources = Path(spacy_sbd.__file__).parent.rglob("*.py")
    assert [p.name for p in sources if "@cached_property" in p.read_text("utf-8")] == []
