"""Imports point down and make no circle, wherever in a file they stand. Each is declared."""

import ast
import re
import sys
from graphlib import CycleError, TopologicalSorter
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
#: From the bottom up. A module imports from its own room and from lower lines. It is in the room
#: whose name matches most of its own, so a part of a folder can stand above the rest.
FLOORS = """
    .errors .arrays .tables .labels .lazy .offsets
    .core .files
    .lexicon
    .networks .training.corpus
    .engine.detection .model .training.evaluation
    .options .bundled
    .stream .transcripts .engine.whole
    .cutting .papers .transcripts.restoring
    .engine
    .documents .explain .transcripts.timings .transcripts.readable
    .speech
    .splitter
    .training .integrations
    .pipeline spacy_sbd
    .cli
    .__main__ corpora
    benchmarks
    recipes
"""
FLOOR = {
    "spacy_sbd" * room.startswith(".") + room: floor
    for floor, line in enumerate(FLOORS.strip().splitlines())
    for room in line.split()
}
FILES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for top in FLOOR
    if "." not in top
    for path in (ROOT / top).rglob("*.py")
}


def imported(module):
    """What a module imports: at its top, inside a function, or only for the type checker."""
    path = FILES[module]
    folder = path.relative_to(ROOT).parts
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            source = ".".join([*folder[: -node.level], *filter(None, [node.module])])
            for name in (f"{source}.{alias.name}" for alias in node.names):
                yield name if name in FILES else source


def room(module):
    found = max((r for r in FLOOR if f"{module}.".startswith(f"{r}.")), key=len)
    assert found != "spacy_sbd" or module == found, f"give {module} a place in FLOORS"
    return found


@pytest.fixture(scope="module")
def imports():
    return {module: set(imported(module)) for module in FILES}


def test_imports_point_down(imports):
    upward = [
        f"{module} imports {other}"
        for module, others in imports.items()
        for other in others & FILES.keys()
        if room(other) != room(module) and FLOOR[room(other)] >= FLOOR[room(module)]
    ]
    assert not upward, "\n".join(upward)


def test_there_is_no_circle(imports):
    try:
        order = list(TopologicalSorter(imports).static_order())
    except CycleError as error:
        pytest.fail(" imports ".join(reversed(error.args[1])))
    assert order.index("spacy_sbd.engine.factory") < order.index("spacy_sbd.splitter")


def is_plain_install(module):
    """Whether the module must work without any extra."""
    extras = (
        "spacy_sbd.integrations",
        "spacy_sbd.documents.pdf.file",
        "spacy_sbd.documents.pdf.glyphs",
    )
    return module.startswith("spacy_sbd") and not module.startswith(extras)


def test_every_imported_package_is_declared(imports):
    def plain(name):
        return re.match(r"[\w.-]+", name)[0].lower().replace("_", "-")

    tomllib = pytest.importorskip("tomllib", reason="needs Python 3.11")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    required = set(map(plain, project["dependencies"]))
    optional = {
        plain(name) for names in project["optional-dependencies"].values() for name in names
    }
    installed = packages_distributions()
    lacking = set()
    for module, others in imports.items():
        for top in {name.split(".")[0] for name in others} - {*sys.stdlib_module_names, *FLOOR}:
            # What a fresh install lacks is known only by the name that it is imported under.
            names = set(map(plain, installed.get(top, [])))
            allowed = required if is_plain_install(module) else required | optional
            if names and not names & allowed:
                lacking.add(f"{module} imports {top}")
    assert not lacking, "\n".join(sorted(lacking))
