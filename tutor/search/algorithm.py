"""What the tutor needs to know about a search. `docs/design.md` says how to add one."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from tutor.model.tree import ROOT
from tutor.system.errors import TutorError

if TYPE_CHECKING:
    from tutor.model.tree import Tree
    from tutor.model.values import Value
    from tutor.search.frame import Frame
    from tutor.search.options import Option
    from tutor.search.recorder import Recorder
    from tutor.search.recursion import Search
    from tutor.search.report import Report
    from tutor.search.route import Route
    from tutor.search.settings import Settings
    from tutor.search.trace import Trace
    from tutor.search.words import Account, Words


class Algorithm(ABC):
    """The defaults are those of a depth-first search on numbers."""

    title: str
    about: str  # a sentence that begins with its name
    options: Sequence[Option] = ()
    takes: Collection[str] = ()  # the keys of those, of the wrappers that suit it, and `depth`
    reads_every_level = False  # whether it needs evaluations above the depth limit too
    reads_utilities = False  # whether a leaf is a tuple
    reads_scores = False  # whether it goes on from a tree's counts of wins and visits
    grows_a_tree = False  # of its own, so that a game's is never written out

    def rule(self, settings: Settings) -> str:
        """In plain words, what most sets this search apart from other courses'; or nothing."""
        return ""

    def details(self, settings: Settings) -> list[str]:
        """Those of its options that change the answer, in a word or two each."""
        return []

    def givens(self, settings: Settings) -> list[str]:
        """What a question must state besides its tree, a sentence each."""
        return []

    @abstractmethod
    def refuse(self, tree: Tree, settings: Settings) -> None:
        """Raise TutorError, with the reason, if it cannot search this tree."""

    def needs_lasting_nodes(self, settings: Settings) -> bool:
        """Whether it remembers anything by a node's number once the node has returned."""
        return False

    def trace(self, tree: Tree, settings: Settings, route: Route | None) -> Trace:
        """An empty one, of the kind that can hold its steps."""
        from tutor.search.trace import Trace  # a plain `solve` starts quicker without it

        return Trace(tree, settings, route)

    def frame(self, trace: Trace, index: int) -> Frame:
        from tutor.search.frame import Frame

        return Frame(trace, index)

    def run(self, record: Recorder) -> None:
        """From the root to the result."""
        record.rehearse(self)
        record.finish(self.search(record, ROOT))

    def search(self, record: Recorder, node: int) -> Value:
        return self.recursion(record).value(node)

    def recursion(self, record: Recorder) -> Search:
        """For one search from the root, or for a wrapper to take part in."""
        raise NotImplementedError

    def for_a_time(self, settings: Settings, is_timed: bool) -> Settings:
        """Those under which it goes on until a deadline stops it; or no longer does."""
        if is_timed and not settings.takes("deepen"):
            raise TutorError(
                f"To think for a set time needs deepening, which {settings.algorithm} lacks."
            )
        return (
            settings.changed(deepen=True, table=True)
            if is_timed
            else settings.changed(deepen=False)
        )

    def to_repeat(self, record: Recorder) -> Settings:
        """Those that make the same search again, with no deadline."""
        return record.settings._replace(depth=record.answering.route.limit)

    def widest_label(self, trace: Trace, node: int) -> str:
        """Of all that it ever writes on a node, where that may be wider than the tree's numbers."""
        return ""

    @abstractmethod
    def words(self, frame: Frame) -> Words: ...

    @abstractmethod
    def report(self, record: Recorder) -> Report: ...

    def contest(self, tree: Tree, settings: Settings, games: int | None) -> Account | None:
        """What `compare` shows, for a search whose work cannot be set beside alpha-beta's."""
        return None
