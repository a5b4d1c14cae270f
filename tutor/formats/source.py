"""A text that is being read, and all that was assumed or left unused on the way."""

from tutor.core.stored_tree import Draft, StoredTree
from tutor.core.tree import Kind
from tutor.formats import named_kinds
from tutor.formats.document import Document
from tutor.formats.leftovers import Leftovers

_MOST_NOTES = 10


class Source:
    def __init__(self, text: str, branching: tuple[int, ...] = (), folder: str = "") -> None:
        self.text = text
        self.folder = folder
        self.start = 0  # of the tree, below the heading
        self.branching = branching  # until a reader has used it
        self.title = ""
        self.first_player: Kind | None = None  # if something beside the tree says who that is
        self.leftovers = Leftovers()
        self._notes: dict[str, None] = {}

    def note(self, words: str) -> None:
        """Tell the user how text with two ordinary meanings was read, and how to get the other.

        Text that would change the value and cannot be used gets a Refusal, never a note.
        """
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
        """Return the finished document. Raise a Refusal if unused text would change its value."""
        unmarked = named_kinds.unmarked_nodes(self.text, root)
        named_kinds.take_kinds_from_names(unmarked)
        root.kind = root.kind or self.first_player
        tree = StoredTree(root)
        self.leftovers.check(root, tree)
        if doubt := named_kinds.doubt_about_names(unmarked, tree):
            self.note(doubt)
        return Document(tree, title=self.title)
