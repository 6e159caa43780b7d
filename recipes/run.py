"""`python -m recipes.run MODULE ARGUMENT...`: run a module for project.yml.

A variable needs quotes around it there, because it may be empty or hold spaces. On Windows
`spacy project` passes those quotes on as part of the argument, so they are taken off here.
"""

import runpy
import sys


def unquoted(argument: str) -> str:
    """An argument without the double quotes around it."""
    is_quoted = len(argument) > 1 and argument[0] == argument[-1] == '"'
    return argument[1:-1] if is_quoted else argument


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    sys.argv = list(map(unquoted, sys.argv[1:]))
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
