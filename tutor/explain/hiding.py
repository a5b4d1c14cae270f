"""Hiding the parts of the screen that a lesson has not taught yet.

Every view asks a frame's presenter what to show. So a trace whose presenters leave a part out hides
it everywhere: on the screen, in the editor and in plain mode.
"""

from collections.abc import Mapping
from enum import StrEnum

from tutor.core.frame import Status
from tutor.core.panels import CallStack, CallWorking, Counters, NumberLine, Panel, Ruler, TablePanel
from tutor.core.presenter import Explanation, NodeView, Presenter
from tutor.core.trace import Trace
from tutor.core.tree import RULED
from tutor.explain import phrases
from tutor.explain.wrapping import WrappedPresenter


class ScreenPart(StrEnum):
    """Something that a lesson can hide, by its name in a lesson's file."""

    SETTINGS = "settings"  # the heading's algorithm and convention
    OTHER_SETTINGS = "other-settings"  # in their form, those that the screen's task leaves alone
    COUNTERS = "counters"  # the heading's counts of the work done
    NARRATION = "narration"  # a step's working and reasons; a short summary is left
    NUMBER_LINE = "number-line"
    TABLE = "table"  # an algorithm's own tables, such as MCTS's scores or an unknown's ranges
    EVALUATION = "evaluation"  # the guess at a position's value, on a node or under a board
    V = "v"  # a node's best so far, and the bound that this gives it while it is open
    WINDOW = "window"  # α and β on the nodes


_PART_OF_PANEL: Mapping[type, ScreenPart] = {
    Counters: ScreenPart.COUNTERS,
    NumberLine: ScreenPart.NUMBER_LINE,
    Ruler: ScreenPart.TABLE,
    TablePanel: ScreenPart.TABLE,
}
_PART_OF_VARIABLE = {"v": ScreenPart.V, "α": ScreenPart.WINDOW, "β": ScreenPart.WINDOW}


def hide_parts(trace: Trace, hidden: frozenset[ScreenPart]) -> None:
    """Make every view of a trace leave these parts out."""
    if not hidden:
        return
    new_presenter = trace.new_presenter
    trace.new_presenter = lambda frame: HidingPresenter(new_presenter(frame), hidden)


class HidingPresenter(WrappedPresenter):
    """Says what its inner presenter says, without the hidden parts."""

    def __init__(self, inner: Presenter, hidden: frozenset[ScreenPart]) -> None:
        super().__init__(inner)
        self._hidden = hidden

    def settings_text(self, is_brief: bool = False) -> str:
        return "" if ScreenPart.SETTINGS in self._hidden else super().settings_text(is_brief)

    def narration(self) -> Explanation:
        return self.summary() if ScreenPart.NARRATION in self._hidden else super().narration()

    def inspection(self, node: int) -> Explanation:
        if ScreenPart.NARRATION not in self._hidden:
            return super().inspection(node)
        view = self.node_view(node)
        role = "the game ends here" if self.tree.is_leaf(node) else f"{view.mover.name} moves here"
        if self.tree.kinds[node] is RULED:
            role = f"{phrases.decider_at(self.tree, node)} decides here"
        facts = "; ".join(filter(None, [role, view.description]))
        return Explanation([phrases.short_name(self.tree, node)], f"{facts[0].upper()}{facts[1:]}.")

    def node_view(self, node: int) -> NodeView:
        view = super().node_view(node)
        variables = {name: value for name, value in view.variables.items() if self._shows(name)}
        view = view._replace(variables=variables)
        if ScreenPart.EVALUATION in self._hidden:
            view = view._replace(note="")
        if ScreenPart.V in self._hidden and self.frame.status(node) is Status.OPEN:
            return view._replace(label="", description="")
        return view

    def panels(self) -> list[Panel]:
        return [
            self._without_hidden_variables(panel) if isinstance(panel, CallStack) else panel
            for panel in super().panels()
            if _PART_OF_PANEL.get(type(panel)) not in self._hidden
        ]

    def _shows(self, variable: str) -> bool:
        return _PART_OF_VARIABLE.get(variable) not in self._hidden

    def _without_hidden_variables(self, calls: CallStack) -> CallStack:
        def working(node: int, in_full: bool) -> CallWorking:
            call = calls.working(node, in_full)
            shown = {name: history for name, history in call.variables.items() if self._shows(name)}
            return call._replace(variables=shown)

        return calls._replace(variables=list(filter(self._shows, calls.variables)), working=working)
