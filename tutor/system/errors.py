"""The errors that a user can cause and mend."""


class TutorError(Exception):
    """Bad input. The message names the cause and the place, and is fit to show as it is."""


class SourceError(TutorError):
    """Bad input at an offset in some text. Whoever holds the text turns that into a line number."""

    def __init__(self, message: str, offset: int | None) -> None:
        super().__init__(message)
        self.offset = offset


def reason(error: OSError | ValueError) -> str:
    """Return the operating system's description of an error, such as `Permission denied`."""
    return str(getattr(error, "strerror", None) or error)
