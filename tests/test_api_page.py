"""docs/api.md is what docs/make_api.py writes, and holds all that was ever documented."""

import runpy
from pathlib import Path

import interface

GENERATOR = runpy.run_path(str(Path(__file__).parents[1] / "docs/make_api.py"))


def test_the_page_is_current():
    written = GENERATOR["PAGE"].read_text("utf-8")
    assert written == GENERATOR["page"](), "run: python docs/make_api.py"


def test_every_released_name_is_on_it():
    sections = dict(part.split("\n", 1) for part in GENERATOR["page"]().split("\n## ")[1:])
    for module, names in interface.PATHS.items():
        assert all(f"### {name}\n" in sections[module] for name in names.split()), module
