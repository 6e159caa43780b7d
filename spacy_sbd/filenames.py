"""An older path for two functions of `files`."""

from .files import extension, is_packed

__all__ = ["extension", "is_packed"]
