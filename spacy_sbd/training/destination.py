"""Where a trained model goes: a model folder, or a spaCy pipeline that holds one."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..errors import ModelError
from ..model import Model
from ..model.saving import (
    check_destination,
    check_writable,
    copy_if_lost,
    is_vacant,
    make_way,
    staging,
    write_files,
)
from .corpus.writers import blank_pipeline

FACTORY = "prior_pos_sbd"


def check_output(folder: Path, pipeline: bool) -> None:
    """Refuse a destination before the work is done, rather than after."""
    check_writable(folder)
    if not pipeline:
        if (folder / "config.cfg").is_file() and _is_replaceable(folder):
            raise ModelError(
                f"{folder} is a spaCy pipeline: replace it with --pipeline (pipeline=True), "
                "or choose a new or empty folder"
            )
        check_destination(folder)
    elif folder.exists() and not _is_replaceable(folder):
        raise ModelError(
            f"{folder} exists and is not a pipeline of {FACTORY} alone: "
            "choose a new or empty folder"
        )
    else:
        check_destination(folder / FACTORY)


def _is_replaceable(folder: Path) -> bool:
    if is_vacant(folder):
        return True
    try:
        return json.loads((folder / "meta.json").read_bytes())["components"] == [FACTORY]
    except (OSError, ValueError, LookupError, TypeError):
        return False


def save_pipeline(model: Model, folder: Path, settings: Mapping[str, Any]) -> None:
    """Write a blank spaCy pipeline with the model as its one component, whole or not at all."""
    check_output(folder, pipeline=True)
    nlp = blank_pipeline(model.language.code)
    component: Any = nlp.add_pipe(FACTORY, config=dict(settings))
    component.use_model(model)
    obsolete, copies = make_way(model.saved_files(), folder / FACTORY)
    with staging(folder, [f"{FACTORY}/{name}" for name in obsolete]) as new:
        nlp.to_disk(new)
        write_files(copies, new / FACTORY)
        for file in [file for file in new.iterdir() if file.is_file()]:
            if file.name != "meta.json" or not _differs_only_in_credits(folder, file):
                write_files(copy_if_lost(folder / file.name, file.read_bytes()), new)


def _differs_only_in_credits(folder: Path, new_meta: Path) -> bool:
    """Whether a pipeline's `meta.json` is the new one, but for what was written of its model."""
    try:
        older, meta = Model.load(folder), json.loads((folder / new_meta.name).read_bytes())
        sources = [list(source.values()) for source in meta.pop("sources", [])]
        credits = [list(credit.values()) for credit in older.credits]
        is_ours = (meta.pop("license"), sources) == (older.licence, credits)
        return is_ours and meta.items() <= json.loads(new_meta.read_bytes()).items()
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return False
