"""Write the tables of NOTICE.md from corpora/sources.tsv: `python -m recipes.notice`.

It also writes the form of the notice that goes into every saved model.
"""

from collections import defaultdict
from pathlib import Path

from corpora.report import markdown_table
from corpora.sources import Sources, address
from spacy_sbd.model.licence import NOTICE_TEXT

NOTICE = Path(__file__).parent.parent / "NOTICE.md"
_START, _END = "## Data\n", "## Methods\n"
_TREEBANKS = "UniversalDependencies"
_MODEL_HEAD = """\
# Licence and credits of this model

This is a model of spacy-sbd. Whatever in it comes from the models that are bundled with spacy-sbd
is under the terms below. The card in `model.json` names the sources of each part, and any training
since.

"""
_MODEL_FOOT = '\n<!-- "checksum": "00000000" -->\n'


def _link(text: str, repository: str) -> str:
    return f"[{text}]({address(repository)})"


def credits(sources: Sources) -> str:
    """Every repository that has a file marked `ship`, with its licence."""
    treebanks: dict[str, set[str]] = defaultdict(set)
    others: dict[tuple[str, str], set[str]] = defaultdict(set)
    for name in sources.names(use="ship"):
        row = sources.row(name)
        owner, _, repository = row["repo"].partition("/")
        if owner == _TREEBANKS:
            treebanks[row["licence"]].add(repository)
        else:
            others[row["repo"], row["licence"]].add(name.split("/")[0])
    rows = [
        [_link(repo, repo), " ".join(sorted(codes)) if len(codes) < 9 else f"{len(codes)}", licence]
        for (repo, licence), codes in sorted(others.items(), key=lambda item: item[0][0].lower())
    ]
    paragraphs = [markdown_table(["repository", "languages", "licence"], rows).strip()]
    for licence, names in sorted(treebanks.items()):
        lead = f"Treebanks of {_link('Universal Dependencies', _TREEBANKS)} under {licence}:"
        paragraphs.append(f"{lead} {', '.join(sorted(names))}.")
    return "\n\n".join(paragraphs)


def renewed(notice: str, sources: Sources) -> str:
    """The notice with its section on data written anew."""
    before, after = notice.partition(_START)[0], notice.partition(_END)[2]
    return f"{before}{_START}\n{credits(sources)}\n\n{_END}{after}"


def for_models(notice: str) -> str:
    """The part of the notice that is about the weights."""
    return _MODEL_HEAD + notice[notice.index("**The bundled models**") :] + _MODEL_FOOT


if __name__ == "__main__":
    text = renewed(NOTICE.read_text("utf-8"), Sources())
    NOTICE.write_text(text, "utf-8")
    NOTICE_TEXT.write_text(for_models(text), "utf-8")
