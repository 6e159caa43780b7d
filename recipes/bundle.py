"""Rebuild the bundled models from their pinned sources: `python -m recipes.bundle`.

English is trained from scratch. One network, started from the English one, is then trained on all
the other languages together; each of them pairs it with its own lexicon and lists.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

from thinc.api import fix_random_seed

from benchmarks.report import table
from corpora import datasets
from corpora import documents as corpora
from corpora.sources import SourceError, Sources
from recipes import cards, lexicons, punctuated
from recipes.lexicons import Fold
from spacy_sbd import arrays
from spacy_sbd.bundled import DATA, GENERAL
from spacy_sbd.language import Language
from spacy_sbd.lexicon.lexicon import Lexicon
from spacy_sbd.model import ABBREVIATIONS, LANGUAGE, LEXICON, PUNCTUATED, WORDS, Model
from spacy_sbd.networks.architectures import build_window_network, export_weights, import_weights
from spacy_sbd.training.punctuated.examples import Examples
from spacy_sbd.training.punctuated.fit import fit
from spacy_sbd.transcripts import UNPUNCTUATED

CODES = sorted(path.parent.name for path in DATA.glob(f"*/{LEXICON}"))
OTHERS = [code for code in CODES if code not in ("en", GENERAL)]
#: How many documents are generated for English, and for each other language.
ENGLISH_DOCUMENTS, OTHER_DOCUMENTS = 88_000, 4_000


def prepare(sources: Sources, code: str) -> tuple[Model, list[Fold]]:
    """A language's model without a network, and its training documents."""
    paths = [DATA / code / name for name in (LANGUAGE, ABBREVIATIONS, WORDS)]
    files = {path.name: path.read_bytes() for path in paths if path.exists()}
    if code == GENERAL:
        return Model.create({**files, LEXICON: Lexicon.build([]).to_bytes()}), []
    lexicon, folds = lexicons.prepare(sources, Language.from_json(files[LANGUAGE].decode()))
    data = cards.credits(sources, corpora.training_names(sources, code))
    card = {"data": data + [lexicons.TAGGER_CREDIT] * (code == "en"), "words": len(lexicon)}
    return Model.create({**files, LEXICON: lexicon.to_bytes()}, card={"lexicon": card}), folds


def _test_sets(code: str) -> Sequence[str]:
    return {"en": list(datasets.ENGLISH), GENERAL: datasets.GENERAL}.get(code, [code])


def _with_network(sources: Sources, model: Model, network: bytes, learnt: list[str]) -> Model:
    """The model with a network that has learnt from the sources of these languages."""
    names = [name for code in learnt for name in corpora.training_names(sources, code)]
    model = model.replace({PUNCTUATED: network})
    scores = cards.scores(sources, model, "punctuated", _test_sets(model.language.code))
    data = [*cards.credits(sources, names), lexicons.TAGGER_CREDIT, cards.EXAMPLES_CREDIT]
    return model.replace({}, card={"punctuated": {"data": data, "scores": scores}})


def english(sources: Sources, seed: int) -> Model:
    """The English lexicon and network for punctuated text."""
    print("Building the English lexicon and network: a few minutes", flush=True)
    model, folds = prepare(sources, "en")
    examples = punctuated.fold_examples(model, folds, ENGLISH_DOCUMENTS, seed)
    examples = Examples.concatenate([examples, punctuated.foreign_examples(model, 25, seed)])
    fix_random_seed(seed)
    network = build_window_network()
    fit(network, examples, epochs=4, seed=seed)
    return _with_network(sources, model, arrays.pack(export_weights(network)), ["en"])


def _continued(start: bytes, examples: Examples, seed: int, batch_size: int = 512) -> bytes:
    network = import_weights(arrays.unpack(start))
    fit(network, examples, epochs=3, rate=0.002, batch_size=batch_size, seed=seed)
    return arrays.pack(export_weights(network))


def others(sources: Sources, start: bytes, seed: int, compare: bool) -> dict[str, Model]:
    """The other languages' models, and the general one, from the English network's weights."""
    print("Building the other languages: a few minutes", flush=True)
    prepared = {code: prepare(sources, code) for code in OTHERS}
    examples = {
        code: punctuated.fold_examples(model, folds, OTHER_DOCUMENTS, seed)
        for code, (model, folds) in prepared.items()
    }
    general = prepare(sources, GENERAL)[0]
    examples[GENERAL] = punctuated.general_examples(
        general, list(prepared.values()), OTHER_DOCUMENTS // 8, seed
    )
    shared = _continued(start, Examples.concatenate(list(examples.values())), seed)
    bare = {**{code: model for code, (model, _) in prepared.items()}, GENERAL: general}
    if compare:
        rows = []
        for code in OTHERS:
            networks = (start, _continued(start, examples[code], seed, batch_size=256), shared)
            models = [bare[code].replace({PUNCTUATED: network}) for network in networks]
            found = [cards.scores(sources, model, "punctuated", [code])[code] for model in models]
            rows.append([code, *(f"{score:.2f}" for score in found)])
        print(table("Boundary F1 by network", ["language", "English", "its own", "shared"], rows))
    learnt = ["en", *OTHERS]
    return {code: _with_network(sources, model, shared, learnt) for code, model in bare.items()}


def _write(model: Model, output: Path) -> None:
    model.write(output / model.language.code)
    scores = {part: card["scores"] for part, card in model.card.items() if "scores" in card}
    print(model.language.code, scores, flush=True)


def run(args: argparse.Namespace) -> None:
    """Build and write the models that the arguments ask for."""
    sources, wanted = Sources(args.mirror), args.lang or CODES
    if "en" in wanted:
        model = english(sources, args.seed)
        old = Model.load(DATA / "en")  # recipes.unpunctuated makes the part for transcripts
        part = {UNPUNCTUATED: old.files[UNPUNCTUATED]}
        model = model.replace(part, card={"unpunctuated": old.card["unpunctuated"]})
        _write(model, args.output)
    else:
        model = Model.load(DATA / "en")
    if set(wanted) - {"en"}:
        for code, built in others(
            sources, model.files[PUNCTUATED], args.seed, args.compare
        ).items():
            if code in wanted:
                _write(built, args.output)


def main(argv: Sequence[str] | None = None) -> None:
    """The command line."""
    parser = argparse.ArgumentParser(prog="python -m recipes.bundle", description=__doc__)
    add = parser.add_argument
    add("--mirror", help="a folder with the sources; without it they are downloaded")
    add("--lang", nargs="*", type=str.lower, help=f"some of {' '.join(CODES)}; by default all")
    add("--output", type=Path, default=DATA, help="where the languages' folders are written")
    add("--seed", type=int, default=0)
    add("--compare", action="store_true", help="also score a network for each language alone")
    args = parser.parse_args(argv)
    if unknown := set(args.lang or ()) - set(CODES):
        parser.error(f"no folder in {DATA} has a {LANGUAGE} for {', '.join(sorted(unknown))}")
    try:
        run(args)
    except (SourceError, ValueError, OSError) as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
