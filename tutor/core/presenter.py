"""The Presenter: all that a view may ask an algorithm about one step of its search."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from tutor.core.node_rules import NODE_RULES, rule_at

if TYPE_CHECKING:
    from tutor.core.frame import Frame
    from tutor.core.panels import Panel
    from tutor.core.tree import Tree
    from tutor.core.values import Value


class Explanation(NamedTuple):
    """A computation with its real numbers, and the sentences that give the reason for it."""

    working: list[str]
    why: str
    continues_working: bool = False  # only the last line of the working is new at this step

    @property
    def paragraphs(self) -> list[str]:
        """The lines of the reason that are not empty."""
        return [line for line in self.why.split("\n") if line]

    @property
    def old_working(self) -> list[str]:
        """The lines of the working that earlier steps gave."""
        return self.working[:-1] if self.continues_working else []

    @property
    def new_working(self) -> list[str]:
        """The lines of the working that this step gives."""
        return self.working[-1:] if self.continues_working else self.working


class Listing(NamedTuple):
    """The pseudo-code of the function that is running."""

    heading: str
    lines: list[str]
    current: int | None  # the index of the line that the step is on

    @property
    def current_line(self) -> str | None:
        """The line that the step is on, without its indentation."""
        return None if self.current is None else self.lines[self.current].strip()


class Mover(NamedTuple):
    """Whoever chooses at a node."""

    name: str
    # It gives the node its shape and colour: a player's from 0, None for chance, or RULE_SEAT.
    seat: int | None


MOVERS = {kind: Mover(rule.name, rule.seat) for kind, rule in NODE_RULES.items()}


def mover_at(tree: Tree, node: int) -> Mover:
    """Return who or what decides at a node of a tree for MAX and MIN."""
    rule = rule_at(tree, node)
    return Mover(rule.name, rule.seat)


class NodeView(NamedTuple):
    """What is shown on and around one node."""

    label: str  # what is known of its value, as `4` or `≥4`; if empty, a leaf shows its own value
    mover: Mover
    description: str = ""  # the label in words, as `open, at least 4`
    variables: Mapping[str, Value] = {}  # what it holds besides its value, such as α and β
    changed_variable: str = ""  # the variable, v included, that this step gave a new value
    highlighted_item: int | None = None  # in a label that is a tuple, the number that matters
    edge_label: str = ""  # for the edge from its parent, after the name of the move
    note: str = ""  # small print, such as `eval 3`


class Presenter(ABC):
    """An algorithm's account of one frame. Views draw what it returns, whatever the algorithm."""

    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        self.tree = frame.tree

    @abstractmethod
    def narration(self) -> Explanation:
        """Return what this step computes, and why."""

    @abstractmethod
    def listing(self) -> Listing:
        """Return the pseudo-code, with the line that this step is on."""

    @abstractmethod
    def inspection(self, node: int) -> Explanation:
        """Return where a node's value came from, or why it has none."""

    @abstractmethod
    def node_view(self, node: int) -> NodeView:
        """Return what to show on a node."""

    def summary(self) -> Explanation:
        """Return what this step does in a few words, without the narration's terms."""
        return self.narration()

    def settings_text(self, is_brief: bool = False) -> str:
        """Return the search's name and settings, for a heading."""
        return self.frame.settings.describe(is_brief)

    def panels(self) -> list[Panel]:
        """Return what to show beside the tree."""
        return []

    def question(self) -> Explanation | None:
        """Return this step with its result left out, or None if it has no result to predict."""
        return None

    def question_node(self) -> int:
        """Return the node to point at while `question` is shown. It must not give the answer."""
        return self.frame.current

    def annotations(self, node: int) -> list[list[str]]:
        """Return the working to write beside a node in a figure, if there is no `CallStack` panel.

        Each row is a name, followed by the values that it has had.
        """
        return []

    def lesson_facts(self, node: int | None) -> dict[str, str]:
        """Return the algorithm's own facts that a lesson may quote about a node, or the search."""
        return {}

    def json_fields(self) -> dict[str, Any]:
        """Return the algorithm's own fields of `trace --json`."""
        return {}
