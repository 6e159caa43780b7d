"""The compiler and the interpreter are told the same numbers."""

import re
from enum import IntEnum
from importlib import import_module
from pathlib import Path

import pytest

from spacy_sbd.core import schema
from spacy_sbd.core.schema.descriptor import COLUMNS, Column, Form, Rate, Shape
from spacy_sbd.core.schema.keys import Feature, KeyKind, spell_key


def declared_enums(path):
    """Each enum's name, which may be empty, and the values of its members."""
    for name, body in re.findall(r"cdef enum ?(\w*):\n((?: .*\n)+)", path.read_text("utf-8")):
        members, value = {}, -1
        for member, number, bit in re.findall(r"(\w+)(?: = (-?\d+)(?: << (\d+))?)?", body):
            value = members[member] = int(number) << int(bit or 0) if number else value + 1
        yield name, members


@pytest.mark.parametrize("path", sorted(Path(*schema.__path__).glob("*.pxd")), ids=lambda p: p.stem)
def test_a_pxd_repeats_its_module(path):
    module = import_module(f"{schema.__name__}.{path.stem}")
    enums = list(declared_enums(path))
    assert enums
    for name, members in enums:
        owner = getattr(module, name) if name else module
        assert members == {member: getattr(owner, member) for member in members}
        if name and issubclass(owner, IntEnum):
            assert list(members) == list(owner.__members__)


def test_the_numbered_columns_are_where_the_format_has_them():
    for prefix, group in {"rate": Rate, "shape": Shape, "form": Form}.items():
        assert [COLUMNS[at] for at in group] == [f"{prefix}: {name}" for name in group.names()]
    assert [COLUMNS[at] for at in Column] == [
        *("capital", "abbreviation: title", "word: speech", "prefix: period", "suffix: period"),
        *("nothing", "unread", "space before mark", "space in tail", "language: capital_nouns"),
        *("language: marked_by_spaces", "phrase: length", "phrase: familiar beginning"),
    ]


@pytest.mark.parametrize(
    "key", [(KeyKind.LINE, "abc"), (KeyKind.LINE, (1,)), (KeyKind.CONTEXT, (99,) * 13), (9, ())]
)
def test_fields_that_have_no_column_are_refused(key):
    with pytest.raises(ValueError, match="no mark, context or line"):
        spell_key(Feature(*key))
