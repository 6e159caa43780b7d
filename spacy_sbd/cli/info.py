"""`spacy-sbd info`: the core in use and the bundled models, or one model and its card."""

import argparse
import json
from collections.abc import Iterator
from typing import Any

from .. import bundled
from ..core import COMPILED
from ..core.network.dense import PATHS
from ..core.stamp import is_built
from ..model import Model
from ..tables import table
from .flags import Subparsers


def add_parser(subparsers: Subparsers) -> None:
    """Add the command."""
    parser = subparsers.add_parser(
        "info",
        help="list the models, or show the card of one",
        description="List the bundled models and say whether the core is compiled, or show what "
        "one model was made from and how it scored.",
    )
    which = parser.add_mutually_exclusive_group()
    which.add_argument("name", nargs="?", metavar="CODE|FOLDER", help="a language or a model")
    which.add_argument("-l", "--lang", metavar="CODE", help="a bundled model")
    which.add_argument("-m", "--model", metavar="FOLDER", help="a trained model")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(args: argparse.Namespace) -> int:
    """Print the list or the card."""
    if (model := _chosen(args)) is not None:
        facts = _facts(model)
        print(_json(facts) if args.json else "\n".join(_outline(facts)))
        return 0
    models = [_facts(Model.load(bundled.DATA / code)) for code in bundled.languages()]
    print(_json(models) if args.json else _overview(models))
    return 0


def _chosen(args: argparse.Namespace) -> Model | None:
    lang, folder = args.lang, args.model
    if args.name is not None:
        if bundled.is_code(args.name):
            lang = args.name
        else:
            folder = args.name
    if folder is not None:
        return Model.load(folder)
    return None if lang is None else bundled.load(lang)


def _facts(model: Model) -> dict[str, Any]:
    return {
        "lang": model.language.code,
        "name": model.language.name,
        "system": model.system,
        "format": model.manifest["format"],
        "folder": model.source,
        "bytes": sum(map(len, model.files.values())),
        "core": "compiled" if COMPILED else "interpreted",
        "config": model.config,
        "card": model.card,
    }


def _json(value: Any) -> str:
    return json.dumps(value, indent=2, ensure_ascii=False)


def _overview(models: list[dict[str, Any]]) -> str:
    rows = [("lang", "name", "parts", "size")]
    for facts in models:
        size = f"{facts['bytes'] / 1000:,.0f} kB"
        rows.append((facts["lang"], facts["name"], ", ".join(facts["card"]), size))
    hint = "`spacy-sbd info CODE` shows a model's card: its data, licences and scores."
    return f"{table(rows, numbers_from=3)}\n\n{hint}\n{_core()}"


def _core() -> str:
    if COMPILED:
        return f"The core is compiled, and multiplies by its {PATHS[-1]} path."
    if is_built():
        return "The core is interpreted, and far slower, because SPACY_SBD_INTERPRETED is set."
    return "The core is interpreted, and far slower. Install a C compiler, then spacy-sbd again."


def _outline(value: Any) -> Iterator[str]:
    """The lines of an indented outline of JSON data, without its empty fields."""
    if isinstance(value, dict):
        for name, item in value.items():
            lines = list(_outline(item))
            if lines and _is_flat(item):
                yield f"{name}: {lines[0]}"
            elif lines:
                yield f"{name}:"
                yield from (f"  {line}" for line in lines)
    elif not _is_flat(value):
        for item in value:
            for index, line in enumerate(_outline(item)):
                yield f"{' ' if index else '-'} {line}"
    elif value not in (None, "", []):
        items = value if isinstance(value, list) else [value]
        yield ", ".join(f"{item:g}" if isinstance(item, float) else str(item) for item in items)


def _is_flat(value: Any) -> bool:
    """Whether a value fits on one line: a number, a string, or a list of those."""
    items = value if isinstance(value, list) else [value]
    return not any(isinstance(item, dict | list) for item in items)
