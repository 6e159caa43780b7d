"""Training: prepare, fit, card, save. Prediction imports none of this."""
