"""A tree together with all that a file can say about it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from tutor.games.position import Position
from tutor.games.tree import GameTree
from tutor.model.tree import Kind, Tree
from tutor.search.settings import Settings
from tutor.system.errors import TutorError
from tutor.system.text import quoted

MAX_IS_ASSUMED = "MAX is taken to move first. If MIN does, add --root min, or press m in the tutor."


class Document(NamedTuple):
    tree: Tree
    settings: Settings = Settings()
    title: str = ""
    about: str = ""
    credit: str = ""
    notes: tuple[str, ...] = ()  # how a reader took anything that could be taken two ways

    def note_lines(self) -> list[str]:
        return [f"Note: {note}" for note in self.notes]

    def overridden(self, options: Mapping[str, Any]) -> "Document":
        """A copy in which `root` and any search options that are given replace the file's."""
        tree, notes, root = self.tree, self.notes, options.get("root")
        if root is not None:
            if root not in ("max", "min"):
                raise TutorError(f"root must be max or min, not {quoted(str(root))}.")
            tree = tree.with_first_player(Kind(root))
            notes = tuple(note for note in notes if note != MAX_IS_ASSUMED)
        return self._replace(tree=tree, notes=notes, settings=self.settings.overridden(options))


def game_document(position: Position) -> Document:
    settings = Settings(depth=position.game.depth)
    return Document(GameTree(position), settings, position.title, notes=position.notes)
