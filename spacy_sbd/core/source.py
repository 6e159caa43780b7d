"""The core's interface. `setup.py` compiles every module that imports `native` or `fallible`."""

from .primitives import PATHS, Dense

__all__ = ["PATHS", "Dense"]
