"""The worked answer: what a student would hand in, as lines of text or as data."""

from collections.abc import Iterator
from typing import Any

from tutor.core.counting import CountingRecorder
from tutor.core.frame import Frame
from tutor.core.history import History
from tutor.core.panels import CallStack, CallWorking, find_panel
from tutor.core.steps import Event, show_with_bound
from tutor.core.trace import Trace
from tutor.core.values import Payoff, show, to_json
from tutor.explain import phrases
from tutor.explain.json_data import node_data, result_data
from tutor.explain.report import answer_facts, result_value_text
from tutor.system.jobs import with_checkpoints
from tutor.system.text import counted, in_columns, listed, spaced_names

ARROW = " → "  # between a variable's successive values
OMITTED = "…"  # stands for the values that are left out of a long history
_WIDEST_COLUMN = 40  # a longer history pushes only its own row along
_MOST_SKIPPED = 6  # nodes that a row names
_MOST_TERMS = 24  # in a sum; two dice have 21 outcomes
_JSON_NAMES = {"α": "alpha", "β": "beta"}


# One call


def node_of_call(frame: Frame, place: int) -> int:
    """Return the node of one of the frame's `inner_calls`."""
    return frame.trace[frame.trace.enter_steps[place]].node


def _call_stack(frame: Frame) -> CallStack:
    """Return the frame's panel of calls. Its search must be a recursive one."""
    call_stack = find_panel(frame.presenter.panels(), CallStack)
    assert call_stack is not None
    return call_stack


def rows(frame: Frame) -> Iterator[CallWorking]:
    """Yield the working of each call of an inner node in the frame's pass, in order of entry."""
    call_stack = _call_stack(frame)
    for place in with_checkpoints(frame.inner_calls, len(frame.inner_calls)):
        yield call_stack.working(node_of_call(frame, place), True)


def history_texts(history: History) -> list[str]:
    """Return each value of a history as text, with `…` for those that are left out."""
    return [OMITTED if value is None else show(value) for value in history]


def heading(frame: Frame, row: CallWorking) -> str:
    """Return a call's node and who moves there, as `B MIN`."""
    mover = frame.presenter.node_view(row.node).mover
    return f"{phrases.short_name(frame.tree, row.node)} {mover.name}"


def remark(frame: Frame, row: CallWorking) -> str:
    """Return what is noted at the end of a call's row: its own remark, and any cut."""
    notes = [row.remark] if row.remark else []
    if row.cut:
        skipped = phrases.node_names(frame.tree, row.cut.skipped, _MOST_SKIPPED)
        notes.append(f"{phrases.CUT_BECAUSE} {row.cut.test}: skips {skipped}")
    elif row.returned and row.returned.test_passed:
        notes.append("passes the cut test, with no child left to skip")
    return "; ".join(notes)


def _returned_value(row: CallWorking) -> Payoff:
    """Return the value or the tuple that a finished call returned."""
    assert row.returned is not None
    return row.returned.v if row.utilities is None else row.utilities


# One pass


def table(frame: Frame) -> list[str]:
    """Return the aligned table of the pass's calls so far, or no lines if it has made none."""
    cells = [["node", *_call_stack(frame).variables, "returns", ""]]
    for row in rows(frame):
        histories = [ARROW.join(history_texts(history)) for history in row.variables.values()]
        returned = ""
        if row.returned:
            returned = show_with_bound(_returned_value(row), row.returned.bound)
        cells.append([heading(frame, row), *histories, returned, remark(frame, row)])
    if len(cells) == 1:
        return []
    return in_columns(cells, widest=_WIDEST_COLUMN)


def sums(frame: Frame, most_terms: int = _MOST_TERMS) -> list[str]:
    """Return the sum of each call of the pass that has returned, in the order of their returns."""
    call_stack = find_panel(frame.presenter.panels(), CallStack)
    if call_stack is None:
        return []
    nodes = (node_of_call(frame, place) for place in frame.inner_calls)
    finished = sorted(filter(frame.has_returned, nodes), key=frame.return_index)
    return [
        call_stack.equation(node, most_terms) for node in with_checkpoints(finished, len(finished))
    ]


def _steps_of_pass(frame: Frame) -> range:
    """Return the indexes of the steps of the frame's pass, as far as the frame."""
    passes = frame.trace.passes
    end = len(frame.trace)
    if frame.pass_number < len(passes):
        end = passes[frame.pass_number].first_step
    return range(frame.current_pass.first_step, min(end, frame.index + 1))


def _cuts_of_pass(frame: Frame) -> range:
    """Return the numbers of the cuts of the frame's pass, as far as the frame."""
    last_step = _steps_of_pass(frame)[-1]
    return range(frame.current_pass.counts_before.cuts, frame.trace.counts(last_step).cuts)


def totals(frame: Frame) -> list[str]:
    """Return lines that list what the pass has so far read, pruned and taken from the table."""
    trace = frame.trace
    tree = frame.tree
    read = []
    recalled = []
    indexes = _steps_of_pass(frame)
    for index in with_checkpoints(indexes, len(indexes)):
        step = trace[index]
        if step.event is Event.LEAF:
            read.append(phrases.short_name(tree, step.node))
        elif step.event is Event.TABLE_HIT:
            name = phrases.short_name(tree, step.node)
            parent = phrases.short_name(tree, tree.parents[step.node])
            recalled.append(f"{name} ({step.bound_text}, under {parent})")
    pruned = [
        phrases.subtree_text(frame.move_order, top)
        for number in _cuts_of_pass(frame)
        for top in trace.skipped_by_cut(number)
    ]
    pruned_label = phrases.PRUNED if frame.shows_result else f"{phrases.PRUNED} so far"
    lines = [
        f"Read {counted(len(read), 'leaf', 'leaves')}: {spaced_names(read) or 'none'}",
        f"{pruned_label}: {listed(pruned) or 'nothing'}",
    ]
    if recalled:
        lines.append(f"From the table: {listed(recalled)}")
    return lines


def _reasons_for_cuts(frame: Frame) -> list[str]:
    """Return a line with the reason for each cut of the pass so far."""
    lines = []
    for number in _cuts_of_pass(frame):
        cut = Frame.at(frame.trace, frame.trace.cut_steps[number])
        place = f"{phrases.node_name(frame.trace.tree, cut.current)}, step {cut.index + 1:,}"
        lines.append(f"The cut at {place}: {cut.presenter.narration().why}")
    return lines


def answer(frame: Frame) -> str:
    """Return `Value 4. Best move B.` at the end of a pass, and nothing before that."""
    result = frame.current_pass.outcome
    if frame.is_done:
        facts = frame.trace.report.answer()
    elif frame.shows_result and result:
        facts = answer_facts(frame.trace, result, result_value_text(result))
    else:
        return ""
    return " ".join(f"{label} {text}." for label, text in facts)


def pass_lines(frame: Frame) -> list[str]:
    """Return the working of one pass as far as this step, with a blank line before each part."""
    ending = totals(frame)
    if answer_line := answer(frame):
        ending.append(answer_line)
    lines = []
    for part in (table(frame), sums(frame), _reasons_for_cuts(frame), ending):
        if part:
            lines += ["", *part]
    return lines


# The whole search


def _pass_ends(trace: Trace) -> list[Frame]:
    """Return the last frame of each finished pass, or the trace's last if it has no passes."""
    done_step = len(trace) - 1
    next_starts = [later.first_step for later in trace.passes[1:]] + [done_step]
    ends = [
        next_start - 1
        for search_pass, next_start in zip(trace.passes, next_starts, strict=False)
        if search_pass.outcome
    ]
    return [Frame.at(trace, index) for index in ends or [done_step]]


def worked_answer(trace: Trace, title: str) -> list[str]:
    """Return the lines that `solve --working` prints."""
    search = trace.settings.describe()
    first_line = f"{title} · {search}" if title else search
    own_answer = trace.report.worked_answer()
    return [first_line, *(own_answer.lines if own_answer else calls_lines(trace))]


def calls_lines(trace: Trace) -> list[str]:
    """Return the working of every pass of a recursive search, and then the report's remarks."""
    lines = []
    for frame in _pass_ends(trace):
        if frame.pass_number:
            lines += ["", f"Pass {frame.pass_number}, to depth {frame.move_order.depth_limit}"]
        lines += pass_lines(frame)
    return [*lines, *trace.report.remarks()]


def worked_result(recorder: CountingRecorder, trace: Trace) -> dict[str, Any]:
    """Return what `solve --working --json` prints, given two runs of the same search."""
    own_answer = trace.report.worked_answer()
    working = own_answer.data if own_answer else {"working": calls_data(trace)}
    return result_data(recorder, with_nodes=True) | working


def calls_data(trace: Trace) -> list[dict[str, Any]]:
    """Return the working of every call of a recursive search, as JSON data."""
    return [_row_data(frame, row) for frame in _pass_ends(trace) for row in rows(frame)]


def _row_data(frame: Frame, row: CallWorking) -> dict[str, Any]:
    """Return the working of one finished call, as JSON data."""
    tree = frame.tree
    assert row.returned is not None
    data = node_data(tree, row.node) or {}
    data["kind"] = tree.turn_at(row.node).value
    if row.node in tree.rules:
        data["rule"] = tree.rules[row.node].text(tree)
    data |= {"alpha": [], "beta": []}
    for name, history in row.variables.items():
        values = [to_json(value) for value in history if value is not None]
        data[_JSON_NAMES.get(name, name)] = values
    data["returns"] = to_json(_returned_value(row))
    data["bound"] = row.returned.bound.name.lower()
    data["sum"] = _call_stack(frame).equation(row.node, _MOST_TERMS)
    data["cut"] = None
    if row.cut:
        data["cut"] = {
            "step": row.cut.step + 1,
            "test": row.cut.test,
            "skipped": [node_data(tree, node) for node in row.cut.skipped],
            "reason": Frame.at(frame.trace, row.cut.step).presenter.narration().why,
        }
    if row.remark:
        data["remark"] = row.remark
    if frame.pass_number:
        data["pass"] = frame.pass_number
    return data
