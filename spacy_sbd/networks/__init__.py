"""The networks: NumPy for prediction, thinc for training."""
