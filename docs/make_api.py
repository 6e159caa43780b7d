"""Write api.md from the docstrings: `python docs/make_api.py`."""

import ast
import inspect
import re
from collections.abc import Iterator
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import Any

PAGE = Path(__file__).with_name("api.md")
#: The public modules, with their public names. None stands for the module's `__all__`.
PUBLIC = {
    "spacy_sbd": None,
    "spacy_sbd.pipeline": None,
    "spacy_sbd.documents": None,
    "spacy_sbd.speech": None,
    "spacy_sbd.explain": None,
    "spacy_sbd.transcripts.timings": "TimedSentence",
    "spacy_sbd.model": "Model",
    "spacy_sbd.bundled": "DATA languages load",
    "spacy_sbd.training.corpus": "CorpusError Document read_documents write_documents",
    "spacy_sbd.training.tagged": "parse_tagged_text",
    "spacy_sbd.training.transcripts": "train_unpunctuated",
    "spacy_sbd.training.agreement": "agreement kappa precision_recall_f",
    "spacy_sbd.papers": "SYSTEMS train",
}
#: The adapters, which are read from their source, so that no framework need be installed.
ADAPTERS = {
    "langchain": "SentenceTextSplitter",
    "llamaindex": "SentenceNodeParser sentence_hook",
    "haystack": "SentenceDocumentSplitter",
    "spark": "split_corpus",
    "livekit": "SpeechTokenizer",
    "pipecat": "SpeechAggregator SpeechProcessor",
}
#: The members to show of classes that also have internal ones, or ones that spaCy documents.
MEMBERS = {
    "Model": "load save card system config lexicon",
    "Prose": "source_span page times",
    "PriorPosSBD": "splitter use_model initialize get_loss",
}
#: Classes that the package returns, and that users do not call.
RETURNED = ("Chunk", "Model", "Prose", "Speech", "Stream")
#: The names that a page of the manual explains. They get their signatures, and a link to it.
GUIDES = {
    "Splitter": "splitter.md",
    "Stream": "streaming.md#streams",
    "Speech": "speech.md",
    "PriorPosSBD": "component.md",
}
HEAD = """\
# API reference

Later releases keep these names working, and the [commands](cli.md), [component](component.md) and
[saved models](models.md). All others are internal. `help()` explains each argument and method.
"""


def signature(name: str, thing: Any) -> str:
    """A call with its parameters and their defaults."""
    found = inspect.signature(thing)
    plain = [p.replace(annotation=p.empty) for p in found.parameters.values() if p.name != "self"]
    return f"{name}{found.replace(parameters=plain, return_annotation=found.empty)}"


def summary(thing: Any) -> str:
    """The first paragraph of a docstring, on one line."""
    return " ".join(inspect.cleandoc(thing.__doc__).partition("\n\n")[0].split())


def fields(cls: type) -> Iterator[str]:
    """A list item for each field of a record that has a `#:` comment, above it or beside it."""
    pattern = r"(?m)((?:^    #:.*\n)*)^    (\w+): [^#\n]*(#:.*)?$"
    for above, name, beside in re.findall(pattern, inspect.getsource(cls)):
        if comment := " ".join((above + beside).replace("#:", "").split()):
            yield f"- `{name}`: {comment}"


def members(name: str, cls: type) -> Iterator[str]:
    """The public properties, and the signatures of the public methods."""
    for member in MEMBERS[name].split() if name in MEMBERS else vars(cls):
        thing = inspect.getattr_static(cls, member)
        if member.startswith("_"):
            continue
        if isinstance(thing, property | cached_property):
            yield f"`.{member}`"
        elif inspect.isroutine(thing) and callable(thing := getattr(cls, member)):
            yield f"`.{signature(member, thing)}`"


def entry(module: Any, name: str) -> list[str]:
    """The heading, paragraphs and list items for one name."""
    thing = getattr(module, name)
    if not callable(thing):
        lines = ["A folder of the package." if isinstance(thing, Path) else f"`{thing!r}`"]
    elif inspect.isclass(thing) and issubclass(thing, Exception):
        lines = [f"A `{thing.__bases__[0].__name__}`. {summary(thing)}"]
    else:
        lines = [] if name in RETURNED else [f"`{signature(name, thing)}`"]
        lines.append(f"[Guide]({GUIDES[name]})." if name in GUIDES else summary(thing))
        if inspect.isclass(thing):
            lines += [] if name in MEMBERS else fields(thing)
            if named := ", ".join(members(name, thing)):
                lines.append(f"- {named}")
    return [f"### {name}", *lines]


def adapter_item(module: str, name: str) -> str:
    """A list item with an adapter's signature. A class without `__init__` takes its fields."""
    source = PAGE.parents[1] / "spacy_sbd" / "integrations" / f"{module}.py"
    tops = ast.parse(source.read_bytes()).body
    (node,) = (n for n in tops if isinstance(n, ast.ClassDef | ast.FunctionDef) and n.name == name)
    calls = [n for n in (node, *node.body) if isinstance(n, ast.FunctionDef)]
    if call := next((n for n in calls if n.name in (name, "__init__")), None):
        for parameter in ast.walk(call.args):
            if isinstance(parameter, ast.arg):
                parameter.annotation = None
        parameters = ast.unparse(call.args).removeprefix("self, ")
    else:
        own = (ast.unparse(n.target) for n in node.body if isinstance(n, ast.AnnAssign))
        parameters = ", ".join(["*", *(field for field in own if field[0] != "_")])
    return f"- `{module}.{name}({parameters})`"


def page() -> str:
    """The whole page."""
    lines = []
    for path, listed in PUBLIC.items():
        module = import_module(path)
        names = listed.split() if listed else module.__all__
        lines.append(f"## {path}")
        for name in sorted(names, key=lambda name: name != "Splitter"):
            lines += entry(module, name)
    lines += ["## spacy_sbd.integrations", "See [integrations](integrations.md)."]
    for adapter, listed in ADAPTERS.items():
        lines += (adapter_item(adapter, name) for name in listed.split())
    text = HEAD
    for before, line in zip(["", *lines], lines, strict=False):
        in_list = before.startswith("- ") and line.startswith("- ")
        text += f"{line}\n" if in_list else f"\n{line}\n"
    return text


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
