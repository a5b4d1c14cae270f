"""The interface of a search algorithm. `docs/design.md` says how to add one."""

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
    from tutor.core.presenter import Presenter
    from tutor.core.recorder import Recorder
    from tutor.core.report import Report, TextAndData
    from tutor.core.settings import Settings
    from tutor.core.trace import Trace
    from tutor.core.tree import Tree
    from tutor.core.values import Value


class Algorithm(ABC):
    """A search, with its options and its way of explaining itself. It holds no state.

    A depth-first search on numbers needs only `title`, `summary`, `validate`, `new_search`,
    `presenter` and `report`. All else has a default that suits it.
    """

    title: str  # as results name it: `alpha-beta`
    # One sentence, which begins with its name in the catalogue. A menu shows 45 characters or so.
    summary: str
    options: Sequence[Option] = ()  # those that it brings
    # The keys of the options that mean something to it: its own, its wrappers', and `depth`.
    accepted_options: Collection[str] = ()
    ignored_options: Collection[str] = ()  # those of them that change nothing, so are not offered

    # What it reads from a tree, besides a number at each leaf.
    needs_inner_evaluations = False  # evaluations above the depth limit too
    uses_utilities = False  # a tuple at each leaf, in place of the number
    uses_playout_counts = False  # counts of wins and visits to go on from
    follows_node_rules = False  # rules such as `median`; if not, a tree that has any is refused

    # What its result is worth.
    is_exact = True  # False if it samples, or values nodes by some rule other than minimax's
    may_return_a_bound = False  # True if it skips children that could have changed the value

    # Searching

    @abstractmethod
    def validate(self, tree: Tree, settings: Settings) -> None:
        """Raise TutorError, with the reason, if it cannot search this tree."""

    def run(self, recorder: Recorder) -> None:
        """Search from the root, and give the recorder the result."""
        recorder.check_blank_leaves(self)
        if self.may_return_a_bound:
            from tutor.core.root_bound import search_for_a_bound  # it loads the trace

            recorder.finish(search_for_a_bound(self, recorder))
        else:
            recorder.finish(self.search(recorder, ROOT))

    def search(self, recorder: Recorder, node: int) -> Value:
        """Return the value of a node, and report each step to the recorder."""
        return self.new_search(recorder).value(node)

    def new_search(self, recorder: Recorder) -> DepthFirstSearch:
        """Return the recursion for one search. A wrapper may take part in each of its calls."""
        raise NotImplementedError

    def needs_permanent_ids(self, settings: Settings) -> bool:
        """Return whether it remembers anything by a node's number once the node has returned."""
        return False

    def new_trace(self, tree: Tree, settings: Settings, move_order: MoveOrder | None) -> Trace:
        """Return an empty trace of the class that can hold its steps."""
        from tutor.core.trace import Trace  # a plain `solve` starts quicker without it

        return Trace(tree, settings, move_order)

    def new_frame(self, trace: Trace, index: int) -> Frame:
        """Return one step of a trace, as a frame of the class that can read it."""
        from tutor.core.frame import Frame  # likewise

        return Frame(trace, index)

    # Explaining

    @abstractmethod
    def presenter(self, frame: Frame) -> Presenter:
        """Return its account of one step."""

    @abstractmethod
    def report(self, recorder: Recorder) -> Report:
        """Return its account of a finished search."""

    def main_rule(self, settings: Settings) -> str:
        """Return the rule on which courses differ most, as in `cuts on equality`, or nothing."""
        return ""

    def option_labels(self, settings: Settings) -> list[str]:
        """Return a word or two for each of its options that changes the answer."""
        return []

    def question_premises(self, settings: Settings) -> list[str]:
        """Return the sentences that a question on this search must state besides its tree."""
        return []

    def no_cuts_reason(self, tree: Tree) -> str:
        """Return a sentence on why it makes no cuts, or nothing if it may make some."""
        return ""

    def widest_label(self, trace: Trace, node: int) -> str:
        """Return the widest label that a node ever has, if it may outgrow the tree's own numbers.

        The layout leaves room for it, so that the tree does not shift from step to step.
        """
        return ""

    # Playing a game

    def with_deadline(self, settings: Settings, is_timed: bool) -> Settings:
        """Return the settings for a search that runs until a deadline, or for one that does not.

        Raise TutorError if it cannot be stopped by a deadline.
        """
        if not is_timed:
            return settings.with_changes(deepen=False)
        if not settings.accepts("deepen"):
            raise TutorError(
                f"To think for a set time needs deepening, which {settings.algorithm} lacks."
            )
        return settings.with_changes(deepen=True, table=True)

    def settings_to_repeat(self, recorder: Recorder) -> Settings:
        """Return the settings that repeat, with no deadline, a search that a deadline stopped."""
        return recorder.settings._replace(depth=recorder.final_pass.move_order.depth_limit)

    def most_tried_moves(self, recorder: Recorder) -> dict[int, str]:
        """Return the counts, as text, of each child of the root that a sampling search has tried.

        The most tried comes first. A search that does not sample returns none.
        """
        return {}

    def play_against_alphabeta(
        self, tree: Tree, settings: Settings, games: int | None
    ) -> TextAndData | None:
        """Play games against alpha-beta for `compare`, and return their results.

        Return None if `compare` can simply count this search's nodes beside alpha-beta's.
        """
        return None
