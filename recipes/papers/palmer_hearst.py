"""The tables of Palmer & Hearst (1994), and answers to the questions of its section 4."""

from collections.abc import Callable
from statistics import median
from typing import Any

from corpora.report import Report, Target
from recipes.papers.bench import CASES, KINDS, Bench, Trial
from recipes.papers.results import Figures, add_table, gather, middle, spread
from spacy_sbd.papers.palmer_hearst.descriptors import CATEGORISATIONS, EXTRAS
from spacy_sbd.papers.palmer_hearst.settings import Settings

#: The paper's figures: accuracy, and the epochs, training error, cross error and error rate.
PUBLISHED = {"mixed": 98.5, "lower": 96.2, "upper": 97.4}
TABLE_2 = {4: "1731, 1.52, 2.36, 5.22", 6: "218, 0.75, 2.01, 1.50", 8: "831, 0.043, 1.88, 3.21"}
TABLE_3 = {
    1: "623, 1.05, 1.61, 2.64",
    2: "216, 1.08, 2.18, 1.50",
    3: "239, 0.39, 2.27, 1.59",
    4: "350, 0.27, 1.42, 4.92",
}
SIDES = ((3, 3), (1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (1, 5), (2, 4), (4, 2), (5, 1))
SIZES = (72, 143, 286, 573, 1146, 2292, 4584)
LOWER_THRESHOLDS = (0.5, 0.4, 0.3, 0.2, 0.1, 0.05, 0.03)


class Experiments:
    """Runs each configuration once for every seed, and adds tables to a report."""

    def __init__(self, bench: Bench, seeds: int) -> None:
        self.bench, self.seeds = bench, seeds
        self.report = Report({"runs": {}})
        #: The paper's own configuration in mixed case.
        self.published = [bench.network(Settings(seed=seed)) for seed in range(seeds)]
        self.report.results["runs"]["network mixed {}"] = gather(
            t.figures() for t in self.published
        )

    def figures(
        self, case: str = "mixed", learner: str = "network", held_from: int = 0, **changes: Any
    ) -> Figures:
        """The figures of the paper's settings with some changes."""
        changes = {
            name: value for name, value in changes.items() if value != getattr(Settings, name)
        }
        name = f"{learner} {case} {changes}" + (f" from item {held_from}" if held_from else "")
        runs = self.report.results["runs"]
        if name not in runs:
            trial: Callable[..., Trial] = getattr(self.bench, learner)
            each = (Settings(seed=seed, **changes) for seed in range(self.seeds))
            runs[name] = gather(trial(settings, case, held_from).figures() for settings in each)
        return runs[name]

    def run(self) -> Report:
        """All the tables."""
        self.errors()
        self.sizes()
        self.thresholds()
        self.contexts()
        self.learning_curve()
        self.cases()
        self.descriptors()
        return self.report

    def errors(self) -> None:
        """Table 1, and the errors by kind."""
        ours = self.figures()
        paper = {
            "items": "27,294",
            "false positives": "224",
            "false negatives": "185",
            "errors": "409",
        }
        rows = [[name, theirs, spread(ours[name], 0)] for name, theirs in paper.items()]
        rows[0][2] = middle(ours["items"], 0)
        rows.append(["errors, %", "1.50", spread(ours["error"])])
        rows.append(
            [
                "accuracy of “always a boundary”, %",
                "90 (in Brown)",
                spread(ours["always a boundary"], 1),
            ]
        )
        add_table(self.report, "Table 1", " | paper | ours", rows)
        kinds = self.report.results["kinds"] = gather(map(self.bench.error_kinds, self.published))
        total = sum(ours["errors"])
        rows = [
            [kind, spread(kinds[kind], 0), f"{100 * sum(kinds[kind]) / total:.0f}"]
            for kind in KINDS
        ]
        add_table(self.report, "Errors by kind", "kind | errors | share, %", rows)

    def sizes(self) -> None:
        """Tables 2 and 3."""
        columns = "epochs | training error | cross error | test error, %"
        for title, setting, paper in (
            ("Table 2", "context", TABLE_2),
            ("Table 3", "hidden", TABLE_3),
        ):
            rows = []
            for size, theirs in paper.items():
                changes: dict[str, Any] = {setting: size}
                ours = self.figures(**changes)
                rows.append([f"{size}, paper", *theirs.split(", ")])
                errors = (middle(ours[name]) for name in ("training_error", "cross_error"))
                rows.append(
                    [f"{size}, ours", spread(ours["epochs"], 0), *errors, spread(ours["error"])]
                )
            add_table(self.report, title, f"{setting} | {columns}", rows)

    def thresholds(self) -> None:
        """What a band of "no opinion" costs and saves."""
        bands = self.report.results["thresholds"] = {
            t0: gather(trial.band(t0, 1 - t0) for trial in self.published)
            for t0 in LOWER_THRESHOLDS
        }
        rows = [["0.2, 0.8, paper", "164", "0.60", "–", "–"]]
        for t0 in (0.2, 0.1):
            band = bands[t0]
            counts = [spread(band["undecided"], 0), middle(band["undecided %"])]
            rows.append(
                [f"{t0}, {1 - t0}, ours", *counts, spread(band["errors"], 0), middle(band["error"])]
            )
        add_table(self.report, "Thresholds", "t0, t1 | no opinion | % | errors | %", rows)

    def cases(self) -> None:
        """The three accuracies of the paper, with a decision tree beside the network."""
        rows, trees = [], []
        for case in CASES:
            ours, tree = self.figures(case), self.figures(case, "tree")
            collapses = f"{sum(ours['collapses']):.0f} of {sum(ours['collapses']) + self.seeds:.0f}"
            slowest = max(ours["seconds"])
            rows.append(
                [case, str(PUBLISHED[case]), spread(ours["accuracy"]), f"{slowest:.1f}", collapses]
            )
            trees.append([case, spread(ours["accuracy"]), spread(tree["accuracy"])])
            self.report.targets += [
                Target(
                    f"1994, median accuracy in {case} case",
                    median(ours["accuracy"]),
                    PUBLISHED[case],
                ),
                Target(f"1994, seconds to train in {case} case", slowest, 60, at_most=True),
            ]
        header = "case | paper, % | ours, % | slowest training, s | runs that collapsed"
        add_table(self.report, "Accuracy", header, rows)
        add_table(self.report, "Decision tree", "case | network, % | tree, %", trees)

    def contexts(self) -> None:
        """Asymmetric contexts."""
        rows = []
        for left, right in SIDES:
            ours = self.figures(context=left + right, left=None if left == right else left)
            rows.append([f"{left} + {right}", spread(ours["accuracy"])])
        add_table(self.report, "Asymmetric contexts", "tokens before + after | accuracy, %", rows)

    def descriptors(self) -> None:
        """Other categories, larger descriptors, and other sources of abbreviations."""
        rows = []
        for name, groups in CATEGORISATIONS.items():
            accuracies = (
                spread(self.figures(case, categories=name)["accuracy"])
                for case in ("mixed", "lower")
            )
            rows.append([f"`{name}`", str(len(groups)), *accuracies])
        header = "`categories` | how many | mixed case, % | lower case, %"
        add_table(self.report, "Categorisations", header, rows)
        rows = []
        for extras in ((), *((extra,) for extra in EXTRAS), EXTRAS):
            accuracy = spread(self.figures(extras=extras)["accuracy"])
            width = self.bench.items(Settings(extras=extras)).inputs.shape[2]
            rows.append(
                [", ".join(f"`{e}`" for e in extras) or "none (the paper)", str(width), accuracy]
            )
        add_table(self.report, "Larger descriptors", "`extras` | elements | accuracy, %", rows)
        sources = {
            "list": "a list, single letters, and Brown's counts",
            "lexicon": "Brown's counts only",
            "none": "inner periods only",
        }
        rows = [
            [f"`{name}`: {what}", spread(self.figures(abbreviations=name)["accuracy"])]
            for name, what in sources.items()
        ]
        add_table(self.report, "Abbreviations", "`abbreviations` | accuracy, %", rows)

    def learning_curve(self) -> None:
        """More and fewer items. The error is a sum, so beyond 573 the rate is lowered to match."""
        paper = Settings()
        cross = {size: size * paper.validation_items // paper.training_items for size in SIZES}
        held_from = SIZES[-1] + cross[SIZES[-1]]
        curve = self.report.results["learning curve"] = {"network": {}, "tree": {}}
        for size in SIZES:
            rate = paper.rate * min(paper.training_items / size, 1)
            for learner, points in curve.items():
                changes: dict[str, Any] = {
                    "training_items": size,
                    "validation_items": cross[size],
                    "rate": rate,
                }
                points[size] = self.figures("mixed", learner, held_from, **changes)["accuracy"]
        rows = [
            [f"{size:,}", *(spread(points[size]) for points in curve.values())] for size in SIZES
        ]
        add_table(self.report, "Learning curve", "training items | network, % | tree, %", rows)
