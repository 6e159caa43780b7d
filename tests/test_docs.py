"""Runs the ```python blocks of the README and docs, top to bottom within a page.

A comment `# -> value` after an expression, on its line or the next, states its result: a Python
literal, its `repr`, or what it prints. The value may go on over further comment lines, and `...`
in it stands for anything.
"""

import ast
import doctest
import io
import re
import sys
import textwrap
import tokenize
from contextlib import redirect_stdout, suppress
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

import pytest

ROOT = Path(__file__).parents[1]
BLOCK = re.compile(r"^( *)```python *\n(.*?)^\1```", re.MULTILINE | re.DOTALL)
PAGES = [
    page
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    if BLOCK.search(page.read_text("utf-8"))
]
#: Packages and pipelines that a block may need and an installation may lack.
OPTIONAL = {
    *("langchain_text_splitters", "langchain_core", "llama_index", "pyspark", "IPython"),
    *("nltk", "pysbd", "blingfire", "sentencex", "nupunkt", "matplotlib", "en_core_web_sm"),
    *("livekit", "pipecat", "haystack"),
}
#: An adapter needs its framework.
ADAPTED = {"spacy_sbd.integrations.langchain": "langchain_text_splitters"}


def missing(tree):
    """The optional packages that a block imports or loads, and that are not installed."""
    names = set()
    for node in ast.walk(tree):
        match node:
            case ast.Import(aliases):
                names |= {alias.name for alias in aliases}
            case ast.ImportFrom(str(name)) | ast.Constant(str("en_core_web_sm" as name)):
                names.add(ADAPTED.get(name, name))
    return sorted(n for n in {name.split(".")[0] for name in names} & OPTIONAL if not find_spec(n))


def stated_results(source):
    """The text of each `# ->` comment, by its line number."""
    results, first, last = {}, 0, -1
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        line = token.start[0]
        if token.type != tokenize.COMMENT:
            continue
        if token.string.startswith("# ->"):
            results[line], first, last = token.string[4:].strip(), line, line
        elif line == last + 1 and token.line.lstrip().startswith("#  "):
            results[first] += "\n" + token.string[1:].strip()
            last = line
    return results


def agrees(stated, value, printed):
    with suppress(ValueError, SyntaxError):
        if (ast.literal_eval(stated) == value) is True:
            return True
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    shown = [printed] if value is None and printed else [repr(value), str(value)]
    return any(doctest.OutputChecker().check_output(stated, text, flags) for text in shown)


def run_block(source, name, namespace):
    results = stated_results(source)
    for statement in ast.parse(source, name).body:
        value = None
        with redirect_stdout(io.StringIO()) as output:
            if isinstance(statement, ast.Expr):
                value = eval(compile(ast.Expression(statement.value), name, "eval"), namespace)
            else:
                exec(compile(ast.Module([statement], []), name, "exec"), namespace)
        line, printed = statement.end_lineno, output.getvalue()
        stated = [results.pop(line)] if line in results else []
        while line + 1 in results and source.splitlines()[line].lstrip().startswith("#"):
            line += 1
            stated.append(results.pop(line))
        assert not stated or agrees("\n".join(stated), value, printed), (
            f"{name}, line {line}: states {' '.join(stated)} but gives {printed or repr(value)}"
        )
    assert not results, f"{name}, line {min(results)}: this result follows no top-level statement"


def run_page(text, name, namespace):
    """Run each block that can run, and return what the others lack."""
    lacking = set()
    for block in BLOCK.finditer(text):
        # Empty lines in front keep the page's line numbers in tracebacks.
        source = "\n" * text.count("\n", 0, block.start(2)) + textwrap.dedent(block[2])
        if absent := missing(ast.parse(source, name)):
            lacking.update(absent)
            continue
        try:
            run_block(source, name, namespace)
        except NameError:
            if not lacking:
                raise
            break  # it builds on a block that was left out
    return sorted(lacking)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_page(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    module = ModuleType("page")  # a real module, so that its functions and classes pickle
    monkeypatch.setitem(sys.modules, "page", module)
    if lacking := run_page(page.read_text("utf-8"), str(page), vars(module)):
        pytest.skip(f"some blocks of {page.name} need {', '.join(lacking)}; the others passed")


def prose_of(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.MULTILINE | re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_between_pages_lead_somewhere():
    broken = []
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("recipes/**/*.md")]:
        for path, anchor in re.findall(r"\]\(([^):#]*)#?([^):]*)\)", prose_of(page)):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert not broken


@pytest.mark.parametrize(
    "code",
    [
        "x = ['a', 'b']\nx\n# -> [\"a\",\n#     \"b\"]\n# Another comment.",
        "1 / 3  # -> 0.33...\n2  # -> 2",
        "for n in 1, 2:\n    print(n)\n# -> 1\n# -> 2",
    ],
)
def test_true_results_pass(code):
    assert run_page(f"```python\n{code}\n```\n", "page", {}) == []


@pytest.mark.parametrize("code", ["1 + 1\n# -> 3", "print(2)  # -> 3", "x = 1\n\n# -> 1"])
def test_false_and_stray_results_fail(code):
    with pytest.raises(AssertionError, match="page, line"):
        run_page(f"```python\n{code}\n```\n", "page", {})


def test_only_a_block_that_lacks_an_optional_package_is_left_out(monkeypatch):
    monkeypatch.setitem(globals(), "OPTIONAL", {"not_installed"})
    namespace = {}
    page = "```python\nimport not_installed.part\n```\n```python\nx = 1\n```\n"
    assert run_page(page, "page", namespace) == ["not_installed"]
    assert namespace["x"] == 1
