"""An enum whose members also have names for people."""

from enum import IntEnum


class Named(IntEnum):
    """Its order is part of the model format."""

    @classmethod
    def names(cls) -> tuple[str, ...]:
        """In order and in lower case, with spaces between words."""
        return tuple(member.name.lower().replace("_", " ") for member in cls)
