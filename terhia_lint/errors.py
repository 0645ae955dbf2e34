"""The one exception that means "your input is wrong", as opposed to a fault of the tool."""


class InputError(Exception):
    """A file, configuration or argument that cannot be used. The command line exits 2."""

    def __init__(self, cause: str, path: object = None, line: int | None = None) -> None:
        self.cause = cause
        self.path = None if path is None else str(path)
        self.line = line
        place = ":".join(str(part) for part in (self.path, line) if part is not None)
        super().__init__(f"{place}: {cause}" if place else cause)
