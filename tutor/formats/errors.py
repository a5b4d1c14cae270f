"""The error for text that would change a tree's value but cannot be used, and its message.

It says what was not understood, and shows how such a tree is written in the `.tree` format.
"""

from enum import Enum

from tutor.system.errors import SourceError
from tutor.system.text import printable


class ExampleTree(Enum):
    """A small tree that an error shows: a `.tree` file without its first line."""

    LEAVES = "A max\n  B min\n    D 3\n    E 5\n  C min [2, 9]"
    PLAYERS = "A min\n  B max [3, 5]\n  C chance [2, 9]"
    PROBABILITIES = "A max\n  B chance\n    D 2 p=0.75\n    E 10 p=0.25\n  C 3"
    RULES = "A max\n  B median [2, 9, 4]\n  C min rank=2 [3, 5, 9]"
    EVALUATIONS = "depth: 1\nA max\n  B min eval=4 [3, 5]\n  C min eval=1 [2, 9]"
    UTILITIES = "A\n  B utilities=(1, 6)\n  C\n    D utilities=(-2, 0)\n    E utilities=(3, 3)"

    @property
    def text(self) -> str:
        """The whole file, with its first line."""
        return f"minimax-tutor tree 1\n{self.value}"


class UnusableTextError(SourceError):
    """Text that holds a leaf, a probability or a kind of node in a way that is not understood."""

    def __init__(self, problem: str, offset: int | None, example: ExampleTree) -> None:
        super().__init__(problem, offset)
        self.example = example


def format_error(error: SourceError, text: str, name: str) -> str:
    """Return the error's message with its place, the line at fault, and any example."""
    message = _message_with_location(error, text, printable(name))
    if isinstance(error, UnusableTextError):
        example = "\n".join(f"  {line}" for line in error.example.text.split("\n"))
        return f"{message}\nIn the .tree form, such a tree is written like this:\n{example}"
    return message


def _message_with_location(error: SourceError, text: str, name: str) -> str:
    """Return the error's message after its file, line and column, above the line at fault."""
    if error.offset is None:
        return f"{name}: {error}" if name else str(error)
    line_start = text.rfind("\n", 0, error.offset) + 1
    line = text.count("\n", 0, line_start) + 1
    column = error.offset - line_start + 1
    start = max(line_start, error.offset - 40)
    excerpt = printable(text[start : start + 70].split("\n")[0])
    place = (f"{name}, " if name else "") + f"line {line}, column {column}"
    return f"{place}: {error}\n  {excerpt}\n  {' ' * (error.offset - start)}^"
