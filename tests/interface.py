"""The package's public interface as plain data, to compare with that of a release."""

import argparse
import inspect
from importlib import import_module
from importlib.metadata import distribution
from pathlib import Path

import spacy
import srsly

ROOT = Path(__file__).parents[1]
#: The import paths that the manual gives.
PATHS = {
    "spacy_sbd": "Boundary ModelError Sentence Splitter Stream split train",
    "spacy_sbd.bundled": "DATA languages load",
    "spacy_sbd.documents": (
        "FORMATS Chunk DocumentSentence Prose format_of read_file write_subtitles"
    ),
    "spacy_sbd.speech": "Speech Unit",
    "spacy_sbd.explain": "Candidate Evidence Explanation",
    "spacy_sbd.model": "Model",
    "spacy_sbd.papers": "SYSTEMS train",
    "spacy_sbd.pipeline": "PriorPosSBD pipe_long_text",
    "spacy_sbd.training.agreement": "agreement kappa precision_recall_f",
    "spacy_sbd.training.corpus": "CorpusError Document read_documents write_documents",
    "spacy_sbd.training.tagged": "parse_tagged_text",
    "spacy_sbd.training.transcripts": "train_unpunctuated",
    "spacy_sbd.transcripts.timings": "TimedSentence",
}
#: Of `Model`, only these members are documented.
MODEL_MEMBERS = ("load", "save", "card", "system", "config", "lexicon", "files")


def _parameters(function):
    """[name, kind, default] of each parameter."""
    return [
        [p.name, p.kind.name, None if p.default is p.empty else repr(p.default)]
        for p in inspect.signature(function).parameters.values()
    ]


def _members(cls):
    own = (base for base in cls.__mro__ if base.__module__.startswith("spacy_sbd"))
    names = sorted({name for base in own for name in vars(base) if not name.startswith("_")})
    return [name for name in names if cls.__name__ != "Model" or name in MODEL_MEMBERS]


def signatures():
    """The parameters of every public function and method; None for what cannot be called."""
    found = {}
    for module, names in PATHS.items():
        for name in names.split():
            thing = getattr(import_module(module), name)
            things = {name: thing}
            if inspect.isclass(thing):
                things |= {f"{name}.{m}": getattr(thing, m) for m in _members(thing)}
            for path, each in things.items():
                plain = not callable(each) or (
                    inspect.isclass(each) and each.__name__.endswith("Error")
                )
                found[f"{module}:{path}"] = None if plain else _parameters(each)
    return found


def flags():
    """The flags of each command, each with its choices."""
    from spacy_sbd.cli import build_parser

    (commands,) = (a for a in build_parser()._actions if isinstance(a, argparse._SubParsersAction))
    return {
        name: {
            flag: sorted(action.choices or ())
            for action in parser._actions
            for flag in action.option_strings
        }
        for name, parser in commands.choices.items()
    }


def describe():
    """All of the interface."""
    project = srsly.read_yaml(ROOT / "project.yml")
    nlp = spacy.blank("en")
    nlp.add_pipe("prior_pos_sbd")
    return {
        "signatures": signatures(),
        "flags": flags(),
        "variables": sorted(project["vars"]),
        "commands": sorted([*project["workflows"], *(c["name"] for c in project["commands"])]),
        "registry": sorted(f"{e.group}:{e.name}" for e in distribution("spacy-sbd").entry_points),
        "settings": dict(nlp.config["components"]["prior_pos_sbd"]),
    }
