"""The methods that algorithms still implement, behind the Presenter that views use."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from tutor.core.panels import (
    CallStack,
    CallWorking,
    Counters,
    NumberLine,
    Panel,
    Phases,
    Playout,
    Ruler,
    SideTable,
    TablePanel,
)
from tutor.core.presenter import MOVERS, Explanation, Listing, Mover, NodeView, Presenter
from tutor.core.values import Value


class Words(Presenter):
    def node_view(self, node: int) -> NodeView:
        return NodeView(
            label=self.label(node),
            mover=self.mover(node),
            description=self.standing(node),
            variables=self.held(node),
            changed_variable=self.changed() if node == self.frame.current else "",
            highlighted_item=self.picked(node),
            edge_label=self.edge(node),
            note=self.note(node),
        )

    def lesson_facts(self, node: int | None) -> dict[str, str]:
        return self.facts(node)

    def annotations(self, node: int) -> list[list[str]]:
        return self.jotted(node)

    def json_fields(self) -> dict[str, Any]:
        return self.data()

    def panels(self) -> list[Panel]:
        found: list[Panel | None] = [Counters(self.counters()), self.ruler(), self.phases()]
        if self.frame.started:
            found.append(self.window())
        if self.variables():
            found.append(CallStack(self.variables(), self.worked))
        if self.playout_length():
            found.append(Playout(self.playout_length(), self.playout_position))
        for name in self.table_names():
            build = partial(self.side_table, name)
            found.append(TablePanel(name, name == self.table_in_use(), build))
        return [panel for panel in found if panel is not None]

    # The step

    @abstractmethod
    def narration(self) -> Explanation: ...

    @abstractmethod
    def listing(self) -> Listing: ...

    def question(self) -> Explanation | None:
        """This step with its result left out, if it has a result to predict."""
        return None

    def changed(self) -> str:
        """The variable that this step gave a new value, if any."""
        return ""

    def counters(self) -> list[str]:
        return []

    def data(self) -> dict[str, Any]:
        """Its own fields of `trace --json`."""
        return {}

    def without_cuts(self) -> str:
        """Why there can be no cut to go to; empty where there may be one."""
        return ""

    def iteration_beside(self, by: int) -> int | None:
        """For a search that has iterations, the step that ends one so many on or back."""
        return None

    # A node

    @abstractmethod
    def inspection(self, node: int) -> Explanation:
        """Where a node's value came from, or why it has none."""

    @abstractmethod
    def label(self, node: int) -> str:
        """What is known of its value: `4`, `≥4`; or nothing, and then a leaf shows its own."""

    @abstractmethod
    def standing(self, node: int) -> str:
        """The same in words: `open, at least 4`."""

    def mover(self, node: int) -> Mover:
        return MOVERS[self.tree.kinds[node]]

    def picked(self, node: int) -> int | None:
        """Where its label is a tuple, the place in it of the number that matters."""
        return None

    def edge(self, node: int) -> str:
        """What is written on the edge above it, after any move."""
        return ""

    def note(self, node: int) -> str:
        """Small print."""
        return ""

    def held(self, node: int) -> Mapping[str, Value]:
        """What a node holds besides its value, or held when it returned; by name."""
        return {}

    def variables(self) -> Sequence[str]:
        """The names of all that a call keeps; none, if it makes no calls."""
        return ()

    def worked(self, node: int, in_full: bool = False) -> CallWorking:
        """Of an inner node that has been entered. A very long history is abridged by default."""
        raise NotImplementedError

    def jotted(self, node: int) -> list[list[str]]:
        """A figure's working where there are no calls: rows of a name and its values in turn."""
        return []

    def facts(self, node: int | None) -> dict[str, str]:
        """What a lesson may quote of a node or of the search, besides what holds for any."""
        return {}

    # What is drawn beside the tree

    def window(self) -> NumberLine | None:
        return None

    def ruler(self) -> Ruler | None:
        return None

    def phases(self) -> Phases | None:
        return None

    def playout_length(self) -> int:
        """How many moves this step plays on a game's board."""
        return 0

    def playout_position(self, moves: int) -> Any:
        """A tree whose root is the position after so many of them."""
        raise NotImplementedError

    def table_names(self) -> list[str]:
        """Of its side tables."""
        return []

    def table_in_use(self) -> str | None:
        """The one that this step is about."""
        return None

    def side_table(self, name: str, most: int | None = None) -> SideTable:
        """As of this step. With `most`, it need hold only so many rows around the current one."""
        raise KeyError(name)
