"""A tree together with all that a file can say about it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from tutor.core import catalogue
from tutor.core.settings import Settings
from tutor.core.tree import Kind, Tree
from tutor.core.unknowns import with_letters_spelled_as_in
from tutor.games.position import Position
from tutor.games.position_tree import PositionTree
from tutor.games.tree import GameTree
from tutor.system.errors import TutorError
from tutor.system.text import quoted

MAX_IS_ASSUMED = "MAX is taken to move first. If MIN does, add --root min, or press m in the tutor."


class LeafGroupNote(str):
    """A note that an innermost group of numbers was read as a node and its leaves.

    It stops being true, and is dropped, once an algorithm takes each group as one leaf's utilities.
    """


class Document(NamedTuple):
    """A tree or game, with its search settings and the words that describe it."""

    tree: Tree
    settings: Settings = Settings()
    title: str = ""
    about: str = ""
    credit: str = ""
    notes: tuple[str, ...] = ()  # how a reader took anything that could be taken two ways

    def note_lines(self) -> list[str]:
        """Return each note as a line to print, beginning with `Note:`."""
        return [f"Note: {note}" for note in self.notes]

    def with_overrides(self, options: Mapping[str, Any]) -> "Document":
        """Return a copy in which `root` and any search options that are given replace its own."""
        document = self
        root = options.get("root")
        if root is not None:
            if root not in ("max", "min"):
                raise TutorError(f"root must be max or min, not {quoted(str(root))}.")
            document = self._replace(
                tree=self.tree.with_first_player(Kind(root)),
                notes=tuple(note for note in self.notes if note != MAX_IS_ASSUMED),
            )
        return document.with_settings(self.settings.with_overrides(options))

    def with_settings(self, settings: Settings, keep_algorithm: bool = True) -> "Document":
        """Return a copy with these settings, and with its leaves as their algorithm reads them.

        Without `keep_algorithm`, a tree with utilities or playout counts gets the algorithm that
        uses those.
        """
        tree = self.tree
        notes = self.notes
        if not keep_algorithm:
            settings = _with_algorithm_for(tree, settings)
        if not isinstance(tree, PositionTree):
            # Imported here because a game is solved sooner without it.
            from tutor.core.editing import with_leaves_grouped

            if settings.implementation.uses_utilities:
                tree = with_leaves_grouped(tree.stored())
                if tree.utilities:
                    notes = tuple(note for note in notes if not isinstance(note, LeafGroupNote))
            else:
                tree = tree.stored().ungrouped or tree
        return self._replace(
            tree=tree, notes=notes, settings=with_letters_spelled_as_in(tree, settings)
        )


def _with_algorithm_for(tree: Tree, settings: Settings) -> Settings:
    """Return the settings with the algorithm that the tree's utilities or counts call for."""
    for name in catalogue.ALGORITHMS:
        algorithm = catalogue.algorithm(name)
        fits_utilities = tree.utilities and algorithm.uses_utilities
        fits_counts = tree.playout_counts and algorithm.uses_playout_counts
        if fits_utilities or fits_counts:
            settings = settings._replace(algorithm=name)
    return settings


def game_document(position: Position) -> Document:
    """Return a document that searches a game from this position, to the game's usual depth."""
    settings = Settings(depth=position.game.depth)
    return Document(GameTree(position), settings, position.title, notes=position.notes)
