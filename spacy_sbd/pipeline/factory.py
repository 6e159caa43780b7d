"""The factory `prior_pos_sbd`: its settings, their defaults and its scores.

spaCy imports this module whenever it makes a pipeline, so nothing is loaded here. It also reads
the factory's annotations, which older releases cannot do after `from __future__ import`.
"""

from dataclasses import asdict
from typing import Any

from spacy.language import Language

from ..options import Options
from .component import PriorPosSBD
from .earlier import join
from .probabilities import EXTENSION
from .saved import single_dollars


@Language.factory(
    "prior_pos_sbd",
    assigns=["token.is_sent_start", "doc.sents", f"token._.{EXTENSION}"],
    default_config={
        "model": None,
        "lang": None,
        **asdict(Options()),
        "abbreviations": None,
        "overwrite": None,
        "scorer": {"@scorers": "spacy_sbd.Scorer.v1"},
    },
    default_score_weights={
        "boundary_f": 1.0,
        "boundary_p": 0.0,
        "boundary_r": 0.0,
        "sents_f": 0.0,
        "sents_p": None,
        "sents_r": None,
    },
)
def make_prior_pos_sbd(
    nlp: Language,
    name: str,
    # Releases of spaCy differ in what they convert or refuse, so the checks are all our own.
    model: Any,
    lang: Any,
    mode: Any,
    t0: Any,
    t1: Any,
    abbreviations: Any,
    keep_quotes: Any,
    keep_brackets: Any,
    line_breaks: Any,
    max_length: Any,
    overwrite: Any,
    scorer: Any,
    marks: Any = "",
) -> PriorPosSBD:
    """Make the component from its config."""
    component = PriorPosSBD(
        nlp.vocab,
        name,
        model=model,
        lang=str(nlp.lang) if lang is None else lang,
        overwrite=overwrite,
        scorer=scorer,
        mode=mode,
        t0=t0,
        t1=t1,
        abbreviations=single_dollars(abbreviations),
        keep_quotes=keep_quotes,
        keep_brackets=keep_brackets,
        line_breaks=line_breaks,
        max_length=max_length,
        marks=marks,
    )
    component.set_error_handler(nlp.default_error_handler)
    join(nlp, component)
    if name not in nlp.component_names:
        # `remove_pipe` means to forget that a pipe was disabled, but does not. So in place of a
        # trained pipeline's senter, the component would never run.
        nlp._disabled.discard(name)
    return component
