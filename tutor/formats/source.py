"""A text that is being read, and all that was assumed on the way."""

from tutor.formats.document import Document
from tutor.model.stored import Draft, StoredTree

_MOST_NOTES = 10


class Source:
    def __init__(self, text: str, branching: tuple[int, ...] = (), folder: str = "") -> None:
        self.text, self.folder = text, folder
        self.start = 0  # of the tree, below the heading
        self.branching = branching  # until a reader has used it
        self.title = ""
        self._notes: dict[str, None] = {}

    def note(self, words: str) -> None:
        self._notes[words] = None

    @property
    def notes(self) -> tuple[str, ...]:
        notes = tuple(self._notes)
        if len(notes) <= _MOST_NOTES:
            return notes
        return (
            *notes[: _MOST_NOTES - 1],
            f"There are {len(notes) - _MOST_NOTES + 1:,} more notes.",
        )

    def line_at(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1

    def document(self, root: Draft) -> Document:
        return Document(StoredTree(root), title=self.title)
