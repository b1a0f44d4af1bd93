"""Errors that a user can act on. The command line prints them without a traceback."""


class InferdexError(Exception):
    """Something is wrong with the request or the workspace, not with Inferdex."""


class InputError(InferdexError):
    """A file cannot be read as it stands."""

    def __init__(self, file: str, cause: str, *, line: int | None = None) -> None:
        place = file if line is None else f"{file}, line {line}"
        super().__init__(f"{place}: {cause}")
        self.file = file
        self.cause = cause
        self.line = line
