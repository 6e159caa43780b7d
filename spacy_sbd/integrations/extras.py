"""The error for a framework that is not installed."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs(extra: str, package: str) -> Iterator[None]:
    """Around a framework's imports: a missing module says how to install it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"spacy_sbd.integrations.{extra} needs {package} ({error}). Install it with "
            f'`pip install {package}`, or in a clone of spacy-sbd with `pip install ".[{extra}]"`.',
            name=error.name,
        ) from error
