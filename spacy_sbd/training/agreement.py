"""A released import path for what is in `spacy_sbd.evaluation.agreement`."""

from ..evaluation.agreement import Agreement, Pair, agreement, kappa, precision_recall_f

__all__ = ["Agreement", "Pair", "agreement", "kappa", "precision_recall_f"]
