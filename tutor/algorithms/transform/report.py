"""What a transform adds to a result: the old result, what changed, and why."""

from typing import Any

from tutor.algorithms.transform.effect import TransformEffect, pruned_nodes
from tutor.core.counting import CountingRecorder
from tutor.core.report import Report, TextAndData
from tutor.core.trace import Trace
from tutor.core.values import show, show_ascii, to_json
from tutor.explain import phrases
from tutor.explain.json_data import node_data, nodes_data
from tutor.explain.working import calls_data, calls_lines
from tutor.explain.wrapping import WrappedReport
from tutor.system.text import listed

_MOST_VALUES_LISTED = 32


class TransformReport(WrappedReport):
    """Sets the result on the transformed leaves beside that on the original ones."""

    def __init__(self, inner: Report) -> None:
        super().__init__(inner)
        self.effect = TransformEffect(inner.recorder)

    def remarks(self) -> list[str]:
        effect = self.effect
        old_value = phrases.exact_and_decimal(effect.before.result.value)
        remarks = [f"Before the transform, the value was {old_value}."]
        if effect.has_move:
            remarks.append(effect.move_sentence())
        if effect.can_cut:
            remarks.append(effect.cuts_sentence())
        remarks.append(effect.reason())
        if (places := effect.transformed.places) is not None:
            remarks.append(
                f"The new leaves are rounded to {places} places, which changes no move or cut."
            )
        return [*remarks, *self.inner.remarks()]

    def json_fields(self, recorder: CountingRecorder, with_nodes: bool) -> dict[str, Any]:
        effect = self.effect
        before = effect.before
        data = {
            "expression": effect.transformed.expression.text,
            "move_changed": effect.changed_move,
            "cuts_changed": effect.changed_cuts,
            "could_change": not effect.is_safe,
            "reason": effect.reason(),
            "rounded_to": effect.transformed.places,
            "before": {
                "value": to_json(before.result.value),
                "exact_value": show_ascii(before.result.value),
                "best_move": node_data(self.tree, before.result.best_move),
                "pruned": nodes_data(self.tree, pruned_nodes(before)),
            },
        }
        return self.inner.json_fields(recorder, with_nodes) | {"transform": data}

    def worked_answer(self) -> TextAndData:
        trace = self.recorder
        assert isinstance(trace, Trace)
        transformed = self.effect.transformed
        pairs = sorted(transformed.new_values.items())
        changes = [f"{show(old)} → {show(new)}" for old, new in pairs[:_MOST_VALUES_LISTED]]
        lines = ["", f"{transformed.expression.text} makes {listed(changes, len(pairs))}."]
        return TextAndData(lines + calls_lines(trace), {"working": calls_data(trace)})
