"""What the component adds to, and mends in, the files of a pipeline that is saved around it.

spaCy writes `meta.json` and `config.cfg` before the components, and asks those for nothing.
"""

import re
from pathlib import Path
from typing import Any

import srsly

from ..model import Model

#: `spacy package` puts these at the top of the package.
_LICENCE, _SOURCES = "LICENSE", "LICENSES_SOURCES"
_DOLLARS = re.compile(r"\$+(?![${])")
_OPTION_LINES = re.compile(r"^(?:abbreviations|marks) = .*", re.MULTILINE)


def complete_pipeline(folder: Path, model: Model) -> None:
    """If a model's folder is that of a component in a saved pipeline, finish the pipeline."""
    pipeline = folder.parent
    if not (pipeline / "meta.json").is_file():
        return
    try:
        meta = srsly.read_json(pipeline / "meta.json")
        if folder.name not in meta["components"]:
            return
    except (ValueError, LookupError, TypeError):  # some other program's file
        return
    if (pipeline / "config.cfg").is_file():
        _escape_dollars(pipeline / "config.cfg", folder.name)
    if model.licence:
        srsly.write_json(pipeline / "meta.json", _credited(meta, model))
        terms = (
            f"The weights in the folder {folder.name} are under {model.licence}, whatever the "
            f"terms of the rest of this pipeline. {_SOURCES} has their notice and credits.\n"
        )
        _add_text(pipeline / _LICENCE, terms)
        _add_text(pipeline / _SOURCES, model.notice)


def single_dollars(value: Any) -> Any:
    """Abbreviations from a config, which doubles each `$` whenever it is written and read."""
    if isinstance(value, list | tuple):
        return list(map(single_dollars, value))
    return _DOLLARS.sub("$", value) if isinstance(value, str) else value


def _escape_dollars(path: Path, name: str) -> None:
    """Write each `$` in the component's options in the way of JSON, which is read back as one."""
    section = re.compile(rf"^\[components\.{re.escape(name)}\]$(?:\n.+)*", re.MULTILINE)
    text = path.read_text("utf-8")
    mended = section.sub(
        lambda found: _OPTION_LINES.sub(lambda line: _DOLLARS.sub(r"\\u0024", line[0]), found[0]),
        text,
    )
    if mended != text:
        path.write_text(mended, "utf-8")


def _credited(meta: dict[str, Any], model: Model) -> dict[str, Any]:
    """The meta with the weights' licence and sources after those that it has."""
    licence = meta.get("license") or model.licence
    if model.licence not in licence:
        licence = f"({licence})" if " OR " in licence else licence
        licence += f" AND {model.licence}"
    sources = meta.get("sources") or []
    sources = sources if isinstance(sources, list) else [sources]
    credits = [
        {"name": credit["name"], "url": credit["url"], "license": credit["licence"]}
        for credit in model.credits
    ]
    new = [credit for credit in credits if credit not in sources]
    return meta | {"license": licence, "sources": [*sources, *new]}


def _add_text(path: Path, text: str) -> None:
    """Add a text to the end of a file that lacks it. What a user wrote there stays."""
    present = path.read_bytes() if path.exists() else b""
    if text.encode() not in present.replace(b"\r\n", b"\n"):
        with path.open("ab") as file:
            file.write(b"\n\n" * bool(present) + text.encode())
