"""The package's own exceptions."""


class ModelError(ValueError):
    """A model cannot be found, read or used."""


class InputError(ValueError):
    """A user's file cannot be read. The message names the file and, if known, the line."""

    def __init__(self, problem: str, source: object = None, line: int | None = None) -> None:
        place = [] if source is None else [str(source)]
        if line is not None:
            place.append(f"line {line}")
        super().__init__(f"{', '.join(place)}: {problem}" if place else problem)
        self.source = source
        self.line = line
