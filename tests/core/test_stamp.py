"""A build is used only if it is whole, and in a checkout only if it is of the present sources."""

import json
import zlib

import pytest

from spacy_sbd.core import stamp


@pytest.fixture
def core(tmp_path):
    core = tmp_path / "spacy_sbd" / "core"
    core.mkdir(parents=True)
    (tmp_path / "setup.py").touch()
    (core / "loop.py").write_bytes(b"one")
    (core / "loop.so").touch()
    built = {"extensions": ["loop.so"], "sources": {"loop.py": zlib.crc32(b"one")}}
    (core / stamp.NAME).write_text(json.dumps(built))
    assert stamp.is_built(core)
    return core


def test_a_build_that_did_not_finish_is_not_used(core):
    (core / stamp.NAME).unlink()
    assert not stamp.is_built(core)


@pytest.mark.parametrize("name", ["loop.py", "loop.so"])
def test_a_missing_file_is_noticed(core, name):
    (core / name).unlink()
    with pytest.warns(UserWarning, match=name):
        assert not stamp.is_built(core)


def test_a_changed_source_is_noticed_in_a_checkout(core):
    (core / "loop.py").write_bytes(b"two")
    with pytest.warns(UserWarning, match=r"loop\.py has changed.*build_ext"):
        assert not stamp.is_built(core)
    (core.parents[1] / "setup.py").unlink()
    assert stamp.is_built(core)
