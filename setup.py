"""Compiles the core. Without a C compiler the install goes on, and the core is interpreted."""

import multiprocessing
import os
import runpy
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

CORE = Path("spacy_sbd", "core")
SOURCES = [
    "text/memory.pyx",
    "text/characters.py",
    "text/table.py",
    "text/spelling.py",
    "text/cleaning.py",
    "text/spacy_tokens.py",
    "scan/lists.py",
    "scan/fences.py",
    "scan/layout.py",
    "scan/regions.py",
    "scan/tokens.py",
    "scan/tails.py",
    "scan/heads.py",
    "scan/enclosures.py",
    "scan/keys.py",
    "scan/lines.py",
    "scan/history.py",
    "scan/settings.py",
    "scan/site.py",
    "scan/found.py",
    "scan/sieve.py",
    "scan/judge.py",
    "scan/paragraph.py",
    "scan/scanner.py",
    "describe/knowledge.py",
    "describe/word_sorts.py",
    "describe/priors.py",
    "describe/affixes.py",
    "describe/shapes.py",
    "describe/descriptors.py",
    "describe/edges.py",
    "describe/gaps.py",
    "network/dense.pyx",
    "network/residual.pyx",
    "network/gaps.py",
    "network/judge.py",
    "network/whole.py",
    "network/cuts.py",
]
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
FLAGS = [] if os.name == "nt" or "CFLAGS" in os.environ else ["-O3", "-g0"]
EXTENSIONS = [
    Extension(
        ".".join((CORE / source).with_suffix("").parts),
        [(CORE / source).as_posix()],
        include_dirs=[str(CORE / "text"), str(CORE / "network")],
        extra_compile_args=FLAGS,
    )
    for source in SOURCES
]


class BuildCore(build_ext):
    """Builds every extension, in parallel, and then stamps the build as whole."""

    def run(self) -> None:
        stamp = runpy.run_path(str(CORE / "stamp.py"))
        built = [Path(self.get_ext_fullpath(extension.name)) for extension in self.extensions]
        core = built[0].parents[1]
        (core / stamp["NAME"]).unlink(missing_ok=True)
        sources = [*(CORE / name for name in SOURCES), *CORE.rglob("*.pxd"), *CORE.rglob("*.h")]
        description = stamp["describe_build"](
            sorted(sources), [path.relative_to(core).as_posix() for path in built]
        )
        self.parallel = self.parallel or os.cpu_count()
        try:
            self._translate()
            super().run()
        except (BaseError, CCompilerError) as error:
            # A release's wheels must not fall back to the interpreter unnoticed.
            if os.environ.get("SPACY_SBD_REQUIRE_COMPILED"):
                raise
            self.warn(f"the core will be interpreted, which is far slower: {error}")
            for path in built:
                path.unlink(missing_ok=True)
            self.extensions = []
        else:
            (core / stamp["NAME"]).write_text(description, "utf-8")

    def _translate(self) -> None:
        """Here and not at the top, so that a source archive gets no generated C."""
        forks = multiprocessing.get_start_method() == "fork"  # a spawned worker runs setup again
        translated = cythonize(
            self.extensions,
            build_dir=self.build_temp,
            compiler_directives=DIRECTIVES,
            emit_linenums=True,
            force=self.force,
            nthreads=self.parallel if forks else 0,
        )
        for extension, done in zip(self.extensions, translated, strict=True):
            extension.sources, extension.depends = done.sources, done.depends


if __name__ == "__main__":
    setup(ext_modules=EXTENSIONS, cmdclass={"build_ext": BuildCore})
