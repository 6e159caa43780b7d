"""Compiles the core. Without a C compiler the install goes on, and the core is interpreted.

The core is Python in Cython's pure-Python mode, with short names for its decorators (see
`spacy_sbd/core/primitives.py`). Its modules are joined into one, so that calls between them are
C calls and can be inlined.
"""

import ast
import os
import re
from graphlib import TopologicalSorter
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

CORE = Path("spacy_sbd", "core")
_FUNCTION = ["cython.cfunc", "cython.nogil"]
DECORATORS = {
    "native": [*_FUNCTION, "cython.exceptval(check=False)"],
    "fallible": [*_FUNCTION, "cython.exceptval(-1, check=False)"],
    "inner": ["cython.cfunc"],
    "native_class": ["cython.cclass"],
}
DIRECTIVES = {
    "language_level": 3,
    "infer_types": True,
    "boundscheck": False,
    "wraparound": False,
    "initializedcheck": False,
    "cdivision": True,
    "binding": False,
    "auto_pickle": False,
}
INCLUDES = ['include "primitives.pxi"', 'include "blocks.pxi"']
#: A module's variable of one of these types becomes a C variable.
C_TYPES = {"Int", "Char", "Chars", "Ints", "Longs", "Store", "View", "Table"}
#: Names that Cython would take for types.
C_WORDS = {"char", "short", "long", "double"}


def c_variables(tree: ast.Module) -> dict[str, str]:
    """The C type of each variable that has one."""
    typed = (node for node in tree.body if isinstance(node, ast.AnnAssign))
    types = {ast.unparse(node.target): ast.unparse(node.annotation) for node in typed}
    return {name: kind for name, kind in types.items() if kind in C_TYPES}


def translate(node: ast.stmt, trees: dict[str, ast.Module], joined: set[str]) -> list[str]:
    """One statement of a module, for the joined source."""
    if isinstance(node, ast.ImportFrom) and node.level:
        if node.level > 1 or not node.module:
            raise ValueError(f"the core imports only names of its own: {ast.unparse(node)}")
        if node.module in joined or node.module == "primitives":
            return []
        types, module = c_variables(trees[node.module]), f"_{node.module}_module"
        lines = [f"import spacy_sbd.core.{node.module} as {module}"]
        for name in (alias.name for alias in node.names):
            declared = f"cdef {types[name]} " if name in types else ""
            lines.append(f"{declared}{name} = {module}.{name}")
        return lines
    if isinstance(node, ast.AnnAssign) and node.value and ast.unparse(node.annotation) in C_TYPES:
        kind, name, value = map(ast.unparse, (node.annotation, node.target, node.value))
        if kind == "Int" and re.fullmatch(r"-?\d+( << \d+)?", value):  # the compiler can fold it
            return [f'cdef extern from *:\n    const Int {name} "((long long){value})"']
        return [f"cdef {kind} {name} = {value}"]
    for inner in ast.walk(node):
        for field in ("id", "arg"):
            if getattr(inner, field, None) in C_WORDS:
                setattr(inner, field, getattr(inner, field) + "_")
        if isinstance(inner, ast.FunctionDef | ast.ClassDef):
            names = map(ast.unparse, inner.decorator_list)
            expanded = [each for name in names for each in DECORATORS.get(name, [name])]
            inner.decorator_list = [ast.Name(name) for name in expanded]
            if isinstance(inner, ast.FunctionDef) and "cython.nogil" in expanded:
                void = ast.unparse(inner.returns or ast.Constant(None)) == "None"
                inner.returns = ast.Name("cython.void") if void else inner.returns
    return [re.sub(r"^@final$", "@cython.final", ast.unparse(node), flags=re.MULTILINE)]


def joined_source() -> str:
    """The modules that use the decorators, each after those that it imports."""
    texts = {path.stem: path.read_text("utf-8") for path in sorted(CORE.glob("*.py"))}
    trees = {name: ast.parse(text) for name, text in texts.items()}
    marked = re.compile(rf"^ *@({'|'.join(DECORATORS)})$", re.MULTILINE)
    joined = {name for name, text in texts.items() if marked.search(text)}
    imports = {
        name: [n.module for n in trees[name].body if isinstance(n, ast.ImportFrom) and n.level]
        for name in sorted(joined)
    }
    parts = dict.fromkeys(INCLUDES)  # and each import only once
    owners: dict[str, str] = {}
    for name in filter(joined.__contains__, TopologicalSorter(imports).static_order()):
        for node in trees[name].body[1:]:  # without the docstring
            for target in getattr(node, "targets", [getattr(node, "target", node)]):
                defined = getattr(target, "id", getattr(target, "name", None))
                if defined and owners.setdefault(defined, name) != name:
                    raise ValueError(f"{name}.py and {owners[defined]}.py both define {defined}")
            parts.update(dict.fromkeys(translate(node, trees, joined)))
    return "\n".join(parts) + "\n"


class BuildCore(build_ext):
    """Writes the joined source among the build's temporary files, and compiles that."""

    def build_extension(self, extension: Extension) -> None:
        source = Path(self.build_temp, "_compiled.pyx")
        source.parent.mkdir(parents=True, exist_ok=True)
        source.write_text(joined_source(), "utf-8")
        (translated,) = cythonize(
            Extension(extension.name, [str(source)]),
            include_path=[str(CORE)],
            compiler_directives=DIRECTIVES,
            force=True,
        )
        extension.sources = translated.sources
        if self.compiler.compiler_type != "msvc" and "CFLAGS" not in os.environ:
            extension.extra_compile_args = ["-O3", "-g0"]
        super().build_extension(extension)


if __name__ == "__main__":
    core = Extension(
        "spacy_sbd.core._compiled",
        sources=[],
        include_dirs=[str(CORE)],
        # A release's wheels must not fall back to the interpreter unnoticed.
        optional=not os.environ.get("SPACY_SBD_REQUIRE_COMPILED"),
    )
    setup(ext_modules=[core], cmdclass={"build_ext": BuildCore})
