"""What a part of the benchmark returns: a report that also names the peers' versions."""

from benchmarks.peers import PEERS
from corpora import report
from corpora.report import Target, number, table

__all__ = ["Report", "Target", "number", "table"]


class Report(report.Report):
    """The results of one part."""

    def versions(self) -> dict[str, str]:
        """Return the versions of the peers that are installed."""
        return {p.package: found for p in PEERS.values() if p.package and (found := p.version())}
