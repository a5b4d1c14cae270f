"""What a transform adds to a step: the value that each leaf had before."""

from functools import partial

from tutor.algorithms.transform.effect import TransformEffect, pruned_nodes
from tutor.algorithms.transform.leaves import Transformed
from tutor.core.panels import Panel, SideTable, TablePanel
from tutor.core.presenter import Explanation, NodeView, Presenter
from tutor.core.recorder import Recorder
from tutor.core.steps import Event
from tutor.core.tree import NO_NODE
from tutor.core.values import Value, show
from tutor.explain import phrases
from tutor.explain.wrapping import WrappedPresenter

_TABLE_NAME = "Before"
_MOST_NAMED = 4  # pruned nodes, before they are only counted


class TransformPresenter(WrappedPresenter):
    """Notes each leaf's old value, and ends with the old result beside the new."""

    def __init__(self, inner: Presenter) -> None:
        super().__init__(inner)
        self._transformed: Transformed | None = self.frame.trace.algorithm_state.get(Transformed)

    def _old_value(self, node: int) -> Value | None:
        """Return the old value of a node that the search reads, or None for any other node."""
        if self._transformed is None or self.tree is not self._transformed.tree:
            return None
        if self.frame.move_order.children(node):
            return None
        return self._transformed.original.value(node)

    def _with_old_value(self, usual: Explanation, node: int) -> Explanation:
        """Return an explanation of a node, with a sentence on its old value if it has one."""
        old = self._old_value(node)
        new = self.tree.value(node)
        if self._transformed is None or old is None or new is None:
            return usual
        text = self._transformed.expression.text
        about = "" if self._transformed.places is None else "about "
        return usual._replace(
            why=f"{usual.why} It was {show(old)}, and {text} makes that {about}{show(new)}."
        )

    def narration(self) -> Explanation:
        usual = self.inner.narration()
        if self.frame.event is Event.LEAF:
            return self._with_old_value(usual, self.frame.current)
        return usual

    def inspection(self, node: int) -> Explanation:
        return self._with_old_value(self.inner.inspection(node), node)

    def node_view(self, node: int) -> NodeView:
        view = self.inner.node_view(node)
        old = self._old_value(node)
        if old is None or not self.tree.is_leaf(node):
            return view
        return view._replace(note=f"was {show(old)}")

    def lesson_facts(self, node: int | None) -> dict[str, str]:
        facts = self.inner.lesson_facts(node)
        if node is not None and (old := self._old_value(node)) is not None:
            return facts | {"old-value": show(old)}
        return facts

    def panels(self) -> list[Panel]:
        usual = self.inner.panels()
        if not self.frame.is_done:
            return usual
        effect = TransformEffect(self.frame.trace)
        return [TablePanel(_TABLE_NAME, True, partial(self._table, effect)), *usual]

    def _table(self, effect: TransformEffect, _: int | None) -> SideTable:
        """Return a row for the search of the old values, and one for that of the new."""
        expression = effect.transformed.expression
        rows = [
            self._row(expression.variable, effect.before),
            self._row(expression.text, effect.after),
        ]
        return SideTable("Before and after", ("leaves", "value", "best", "skips"), rows, current=1)

    def _row(self, leaves: str, search: Recorder) -> tuple[str, ...]:
        move = search.result.best_move
        pruned = pruned_nodes(search)
        skips = " ".join(phrases.short_name(self.tree, node) for node in pruned[:_MOST_NAMED])
        if len(pruned) > _MOST_NAMED:
            skips += " …"
        best = "" if move == NO_NODE else phrases.short_name(self.tree, move)
        return leaves, show(search.result.value), best, skips or "none"
