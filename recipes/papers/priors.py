"""The default architecture with and without its part-of-speech priors."""

from dataclasses import replace

from corpora import documents as corpora
from corpora.report import Report
from corpora.sources import Sources
from recipes.papers.bench import CASES, Bench
from recipes.papers.results import add_table, gather, spread
from spacy_sbd import Splitter, arrays, bundled
from spacy_sbd.engine.factory import scan_rules
from spacy_sbd.lexicon.descriptors import PRIORS
from spacy_sbd.model import PUNCTUATED, Model
from spacy_sbd.networks.architectures import export_weights
from spacy_sbd.options import Options
from spacy_sbd.training.punctuated.examples import Examples, make_examples
from spacy_sbd.training.punctuated.fit import fit, open_network

EPOCHS = 3


def ship_examples(sources: Sources, model: Model) -> Examples:
    """The written English `ship` documents as they are, in lower case and in upper case."""
    documents = [
        replace(document, text=text)
        for name in corpora.training_names(sources, "en")
        if corpora.has_documents(name) and "earnings" not in name
        for document in corpora.documents(sources, name)
        for recase in CASES.values()
        if len(text := recase(document.text)) == len(document.text)
    ]
    return make_examples(documents, model.describer, scan_rules(model, Options()))


def from_scratch(model: Model, examples: Examples, priors: bool, seed: int) -> Model:
    """The model with a new network. Without `priors`, their columns are zero and have no weight."""
    if not priors:
        examples = replace(examples, descriptors=examples.descriptors.copy())
        examples.descriptors[:, :PRIORS] = 0
    network = fit(open_network(None, seed), examples, epochs=EPOCHS, seed=seed)
    weights = export_weights(network)
    if not priors:
        weights["embed.W"][:PRIORS] = 0
    return model.replace({PUNCTUATED: arrays.pack(weights)})


def _accuracies(model: Model, bench: Bench) -> dict[str, float]:
    splitter = Splitter(model=model, mode="punctuated")
    return {
        case: bench.accuracy([end for _, end in splitter.spans(bench.in_case(case).text)])
        for case in CASES
    }


def compare(sources: Sources, bench: Bench, seeds: int) -> Report:
    """Both arms, and the bundled model, by the 1994 paper's measure on its kind of text."""
    model = bundled.load("en")
    examples = ship_examples(sources, model)
    arms = {
        name: gather(
            _accuracies(from_scratch(model, examples, priors, seed), bench) for seed in range(seeds)
        )
        for name, priors in (("with priors", True), ("without priors", False))
    }
    shipped = _accuracies(model, bench)
    report = Report({**arms, "bundled": shipped, "examples": len(examples)})
    rows = [[name, *map(spread, figures.values())] for name, figures in arms.items()]
    rows.append(["the bundled model", *(f"{value:.2f}" for value in shipped.values())])
    add_table(report, "Default model", " | mixed case, % | lower case, % | upper case, %", rows)
    return report
