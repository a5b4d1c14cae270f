"""What the tutor needs to know about a search. `docs/design.md` says how to add one."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from tutor.core.tree import ROOT
from tutor.system.errors import TutorError

if TYPE_CHECKING:
    from tutor.core.depth_first import DepthFirstSearch
    from tutor.core.frame import Frame
    from tutor.core.move_order import MoveOrder
    from tutor.core.options import Option
    from tutor.core.recorder import Recorder
    from tutor.core.report import Report, TextAndData
    from tutor.core.settings import Settings
    from tutor.core.trace import Trace
    from tutor.core.tree import Tree
    from tutor.core.values import Value
    from tutor.core.words import Words


class Algorithm(ABC):
    """The defaults are those of a depth-first search on numbers."""

    title: str
    summary: str  # a sentence that begins with its name
    options: Sequence[Option] = ()
    accepted_options: Collection[
        str
    ] = ()  # the keys of those, of the wrappers that suit it, and `depth`
    needs_inner_evaluations = False  # whether it needs evaluations above the depth limit too
    uses_utilities = False  # whether a leaf is a tuple
    uses_playout_counts = False  # whether it goes on from a tree's counts of wins and visits
    grows_a_tree = False  # of its own, so that a game's is never written out

    def main_rule(self, settings: Settings) -> str:
        """In plain words, what most sets this search apart from other courses'; or nothing."""
        return ""

    def option_labels(self, settings: Settings) -> list[str]:
        """Those of its options that change the answer, in a word or two each."""
        return []

    def question_premises(self, settings: Settings) -> list[str]:
        """What a question must state besides its tree, a sentence each."""
        return []

    @abstractmethod
    def validate(self, tree: Tree, settings: Settings) -> None:
        """Raise TutorError, with the reason, if it cannot search this tree."""

    def needs_permanent_ids(self, settings: Settings) -> bool:
        """Whether it remembers anything by a node's number once the node has returned."""
        return False

    def new_trace(self, tree: Tree, settings: Settings, move_order: MoveOrder | None) -> Trace:
        """An empty one, of the kind that can hold its steps."""
        from tutor.core.trace import Trace  # a plain `solve` starts quicker without it

        return Trace(tree, settings, move_order)

    def new_frame(self, trace: Trace, index: int) -> Frame:
        from tutor.core.frame import Frame

        return Frame(trace, index)

    def run(self, record: Recorder) -> None:
        """From the root to the result."""
        record.check_blank_leaves(self)
        record.finish(self.search(record, ROOT))

    def search(self, record: Recorder, node: int) -> Value:
        return self.new_search(record).value(node)

    def new_search(self, record: Recorder) -> DepthFirstSearch:
        """For one search from the root, or for a wrapper to take part in."""
        raise NotImplementedError

    def with_deadline(self, settings: Settings, is_timed: bool) -> Settings:
        """Those under which it goes on until a deadline stops it; or no longer does."""
        if is_timed and not settings.accepts("deepen"):
            raise TutorError(
                f"To think for a set time needs deepening, which {settings.algorithm} lacks."
            )
        return (
            settings.with_changes(deepen=True, table=True)
            if is_timed
            else settings.with_changes(deepen=False)
        )

    def settings_to_repeat(self, record: Recorder) -> Settings:
        """Those that make the same search again, with no deadline."""
        return record.settings._replace(depth=record.final_pass.move_order.depth_limit)

    def widest_label(self, trace: Trace, node: int) -> str:
        """Of all that it ever writes on a node, where that may be wider than the tree's numbers."""
        return ""

    @abstractmethod
    def words(self, frame: Frame) -> Words: ...

    @abstractmethod
    def report(self, record: Recorder) -> Report: ...

    def contest(self, tree: Tree, settings: Settings, games: int | None) -> TextAndData | None:
        """What `compare` shows, for a search whose work cannot be set beside alpha-beta's."""
        return None
