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
#: The only members to describe, where a page explains the others or their names say enough.
DESCRIBED = {
    "Splitter": "detector score label",
    "Stream": "",
    "Speech": "upcoming",
    "Chunk": "",
    "Prose": "source_span",
    "Model": "load save",
    "Document": "join from_pieces",
}
HEAD = """\
# API reference

These names are public: later releases keep them working, as they do the [commands](cli.md), the
[component's settings](component.md) and [saved models](models.md). All others are internal.
`python docs/make_api.py` writes this page from the docstrings, which `help()` shows in full.
"""


def signature(name: str, thing: Any) -> str:
    """A call with its parameters and their defaults."""
    found = inspect.signature(thing)
    plain = [p.replace(annotation=p.empty) for p in found.parameters.values() if p.name != "self"]
    return f"{name}{found.replace(parameters=plain, return_annotation=found.empty)}"


def prose(docstring: str | None) -> list[str]:
    """The docstring's paragraphs, each on one line, and a list item for each of its arguments."""
    text, _, arguments = inspect.cleandoc(docstring or "").partition("\nArgs:\n")
    arguments, _, errors = arguments.partition("\nRaises:\n")
    item = re.compile(r"(?m)^    (\w[\w, ]*): (.*(?:\n {5,}.*)*)")
    lines = text.split("\n\n")
    lines += [f"- `{name}`: {meaning}" for name, meaning in item.findall(arguments)]
    lines += [f"- Raises `{name}`: {cause}" for name, cause in item.findall(errors)]
    return [" ".join(line.split()) for line in lines if line.strip()]


def fields(cls: type) -> Iterator[str]:
    """A list item for each field of a record that has a `#:` comment, above it or beside it."""
    pattern = r"(?m)((?:^    #:.*\n)*)^    (\w+): [^#\n]*(#:.*)?$"
    for above, name, beside in re.findall(pattern, inspect.getsource(cls)):
        if comment := " ".join((above + beside).replace("#:", "").split()):
            yield f"- `{name}`: {comment}"


def members(name: str, cls: type) -> Iterator[str]:
    """A list item for each public method and property, or one for all that are only named."""
    named = []
    for member in MEMBERS[name].split() if name in MEMBERS else vars(cls):
        thing = inspect.getattr_static(cls, member)
        if member.startswith("_"):
            continue
        if isinstance(thing, property | cached_property):
            title = member
        elif inspect.isroutine(thing) and callable(thing := getattr(cls, member)):
            title = signature(member, thing)
        else:
            continue
        if name in DESCRIBED and member not in DESCRIBED[name].split():
            named.append(f"`.{title}`")
            continue
        lines = prose(thing.__doc__)
        yield f"- `.{title}`: " + " ".join(line for line in lines if not line.startswith("- "))
        yield from (f"  {line}" for line in lines if line.startswith("- "))
    if named:
        yield "- " + ", ".join(named)


def entry(module: Any, name: str) -> list[str]:
    """The heading, paragraphs and list items for one name."""
    thing = getattr(module, name)
    if not callable(thing):
        lines = ["A folder of the package." if isinstance(thing, Path) else f"`{thing!r}`"]
    elif inspect.isclass(thing) and issubclass(thing, Exception):
        lines = [" ".join([f"A `{thing.__base__.__name__}`.", *prose(thing.__doc__)])]
    else:
        guide = GUIDES.get(name)
        lines = [f"See [its page]({guide})."] if guide else prose(thing.__doc__)
        if name not in RETURNED:
            lines.insert(0, f"`{signature(name, thing)}`")
        if inspect.isclass(thing):
            lines += [*([] if name in MEMBERS else fields(thing)), *members(name, thing)]
    return [f"### {name}", *lines]


def adapter_item(module: str, name: str) -> str:
    """A list item with an adapter's signature. A class without `__init__` takes its fields."""
    source = PAGE.parents[1] / "spacy_sbd" / "integrations" / f"{module}.py"
    (node,) = (n for n in ast.parse(source.read_bytes()).body if getattr(n, "name", "") == name)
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
    for module, listed in ADAPTERS.items():
        lines += (adapter_item(module, name) for name in listed.split())
    text = HEAD
    for before, line in zip(["", *lines], lines, strict=False):
        in_list = before.lstrip().startswith("- ") and line.lstrip().startswith("- ")
        text += f"{line}\n" if in_list else f"\n{line}\n"
    return text


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
