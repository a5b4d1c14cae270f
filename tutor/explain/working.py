"""The worked answer: what a student would hand in, as lines of text or as data."""

from collections.abc import Iterator
from typing import Any

from tutor.core.counting import CountingRecorder
from tutor.core.frame import Frame
from tutor.core.history import History
from tutor.core.panels import CallWorking
from tutor.core.steps import Event, show_with_bound
from tutor.core.trace import Trace
from tutor.core.values import Payoff, show, to_json
from tutor.explain import phrases
from tutor.explain.json_data import node_data, result_data
from tutor.system.jobs import tracked
from tutor.system.text import counted, listed

ARROW = " → "
_WIDEST_COLUMN = 40  # a longer history pushes only its own row along
_JSON_NAMES = {"α": "alpha", "β": "beta"}


def node_of_call(frame: Frame, place: int) -> int:
    """For one of the frame's `inner_calls`."""
    return frame.trace[frame.trace.enter_steps[place]].node


def rows(frame: Frame) -> Iterator[CallWorking]:
    """Each call of an inner node in the frame's pass, in order of entry."""
    words, calls = frame.words, frame.inner_calls
    for place in tracked(calls, len(calls)):
        yield words.worked(node_of_call(frame, place), in_full=True)


def written(history: History) -> list[str]:
    return ["…" if value is None else show(value) for value in history]


def heading(frame: Frame, row: CallWorking) -> str:
    return f"{phrases.short_name(frame.tree, row.node)} {frame.words.mover(row.node).name}"


def remark(frame: Frame, row: CallWorking) -> str:
    return "; ".join(filter(None, [row.remark, _on_the_cut(frame, row)]))


def _on_the_cut(frame: Frame, row: CallWorking) -> str:
    if row.cut is None:
        is_spent = row.returned is not None and row.returned.test_passed
        return "passes the cut test, with no child left to skip" if is_spent else ""
    return f"cut, as {row.cut.test}: skips {phrases.node_names(frame.tree, row.cut.skipped, 6)}"


def _returned(row: CallWorking) -> Payoff:
    assert row.returned is not None
    return row.returned.v if row.utilities is None else row.utilities


def table(frame: Frame) -> list[str]:
    cells = [["node", *frame.words.variables(), "returns", ""]]
    for row in rows(frame):
        histories = [ARROW.join(written(history)) for history in row.variables.values()]
        returned = show_with_bound(_returned(row), row.returned.bound) if row.returned else ""
        cells.append([heading(frame, row), *histories, returned, remark(frame, row)])
    widths = [min(max(map(len, column)), _WIDEST_COLUMN) for column in zip(*cells, strict=True)]
    return ["   ".join(map(str.ljust, row, widths)).rstrip() for row in cells] if cells[1:] else []


def _steps_of_pass(frame: Frame) -> range:
    passes, number = frame.trace.passes, frame.pass_number
    end = passes[number].first_step if number < len(passes) else len(frame.trace)
    return range(frame.current_pass.first_step, min(end, frame.index + 1))


def totals(frame: Frame) -> list[str]:
    """The leaves read and the nodes pruned, by this step of its pass."""
    trace, tree, steps = frame.trace, frame.tree, _steps_of_pass(frame)
    before, now = frame.current_pass.counts_before, trace.counts(steps[-1])
    read, recalled = [], []
    for step in map(trace.__getitem__, tracked(steps, len(steps))):
        if step.event is Event.LEAF:
            read.append(phrases.short_name(tree, step.node))
        elif step.event is Event.TABLE_HIT:
            parent = phrases.short_name(tree, tree.parents[step.node])
            recalled.append(
                f"{phrases.short_name(tree, step.node)} ({step.bound_text}, under {parent})"
            )
    tops = (top for number in range(before.cuts, now.cuts) for top in trace.skipped_by_cut(number))
    pruned = listed([phrases.subtree_text(frame.move_order, top) for top in tops])
    return [
        f"Read {counted(len(read), 'leaf', 'leaves')}: {' '.join(read) or 'none'}",
        f"Pruned{'' if frame.shows_result else ' so far'}: {pruned or 'nothing'}",
        *([f"From the table: {listed(recalled)}"] if recalled else []),
    ]


def _reasons(frame: Frame) -> Iterator[str]:
    trace, steps = frame.trace, _steps_of_pass(frame)
    for index in trace.cut_steps[
        frame.current_pass.counts_before.cuts : trace.counts(steps[-1]).cuts
    ]:
        cut = Frame.at(trace, index)
        place = f"{phrases.node_name(trace.tree, cut.current)}, step {index + 1:,}"
        yield f"The cut at {place}: {cut.words.narration().why}"


def _pass_ends(trace: Trace) -> list[Frame]:
    starts = [each.first_step for each in trace.passes[1:]] + [len(trace) - 1]
    ends = [start - 1 for each, start in zip(trace.passes, starts, strict=False) if each.outcome]
    return [Frame.at(trace, index) for index in ends or [len(trace) - 1]]


def answer(frame: Frame) -> str:
    """`Value 4. Best move B.` for a finished pass; nothing before that."""
    outcome = frame.current_pass.outcome if frame.shows_result else None
    facts = phrases.result_lines(frame.tree, outcome) if outcome else []
    facts = frame.trace.report.answer() if frame.is_done else facts
    return " ".join(f"{label} {fact}." for label, fact in facts)


def pass_lines(frame: Frame) -> list[str]:
    """The working of one pass, as far as this step."""
    parts = table(frame), [*_reasons(frame)], [*totals(frame), *filter(None, [answer(frame)])]
    return [line for part in parts if part for line in ["", *part]]


def worked_answer(trace: Trace, title: str) -> list[str]:
    lines = [" · ".join(filter(None, [title, trace.settings.describe()]))]
    own = trace.report.working()
    return lines + (own.lines if own else calls_lines(trace))


def calls_lines(trace: Trace) -> list[str]:
    lines = []
    for frame in _pass_ends(trace):
        if frame.pass_number:
            lines += ["", f"Pass {frame.pass_number}, to depth {frame.move_order.depth_limit}"]
        lines += pass_lines(frame)
    return [*lines, *trace.report.remarks()]


def calls_data(trace: Trace) -> list[dict[str, Any]]:
    return [_row_data(frame, row) for frame in _pass_ends(trace) for row in rows(frame)]


def worked_result(tally: CountingRecorder, trace: Trace) -> dict[str, Any]:
    """The result with its nodes, and `working`."""
    own = trace.report.working()
    return result_data(tally, with_nodes=True) | (
        own.data if own else {"working": calls_data(trace)}
    )


def _row_data(frame: Frame, row: CallWorking) -> dict[str, Any]:
    tree, cut = frame.tree, row.cut
    assert row.returned is not None
    data = {**(node_data(tree, row.node) or {}), "kind": tree.kinds[row.node].value}
    data |= {name: [] for name in _JSON_NAMES.values()}
    for name, history in row.variables.items():
        data[_JSON_NAMES.get(name, name)] = [to_json(each) for each in history if each is not None]
    data |= {"returns": to_json(_returned(row)), "bound": row.returned.bound.name.lower()}
    data["cut"] = cut and {
        "step": cut.step + 1,
        "test": cut.test,
        "skipped": [node_data(tree, node) for node in cut.skipped],
        "reason": Frame.at(frame.trace, cut.step).words.narration().why,
    }
    data |= {"remark": row.remark} if row.remark else {}
    return data | ({"pass": frame.pass_number} if frame.pass_number else {})
