"""The package's own exceptions."""


class ModelError(ValueError):
    """A model cannot be found, read or used."""
