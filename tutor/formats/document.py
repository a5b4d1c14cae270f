"""A tree together with all that a file can say about it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from tutor.core import catalogue
from tutor.core.settings import Settings
from tutor.core.tree import Kind, Tree
from tutor.games.position import Position
from tutor.games.position_tree import PositionTree
from tutor.games.tree import GameTree
from tutor.system.errors import TutorError
from tutor.system.text import quoted

MAX_IS_ASSUMED = "MAX is taken to move first. If MIN does, add --root min, or press m in the tutor."


# How the notes begin that take an innermost group for a node and its leaves.
ON_GROUPS = ("A tuple such as", "Each inner list is read", "Numbers that sum to 1", "Digits with a")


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
        return self._replace(tree=tree, notes=notes).set_to(self.settings.with_overrides(options))

    def set_to(self, settings: Settings, names_algorithm: bool = True) -> "Document":
        """With these settings, and with its leaves as their algorithm reads them. Unless they name
        one, it is the first that can read this tree."""
        tree, notes = self.tree, self.notes
        for name in () if names_algorithm else catalogue.ALGORITHMS:
            each = catalogue.algorithm(name)
            if (tree.utilities and each.uses_utilities) or (
                tree.playout_counts and each.uses_playout_counts
            ):
                settings = settings._replace(algorithm=name)
        if not isinstance(tree, PositionTree):
            from tutor.core.editing import with_leaves_grouped  # a game is solved sooner without it

            if not settings.implementation.uses_utilities:
                tree = tree.stored().ungrouped or tree
            elif (tree := with_leaves_grouped(tree.stored())).utilities:
                notes = tuple(note for note in notes if not note.startswith(ON_GROUPS))
        return self._replace(tree=tree, notes=notes, settings=settings)


def game_document(position: Position) -> Document:
    settings = Settings(depth=position.game.depth)
    return Document(GameTree(position), settings, position.title, notes=position.notes)
