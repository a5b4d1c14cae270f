"""A failure on a tree, in words, with what opens the tutor at it."""

from tutor.codecheck.cases.trees import Case
from tutor.codecheck.findings import Fault
from tutor.codecheck.own_run import written
from tutor.codecheck.trees.differences import (
    agreement,
    at_the_root,
    first_difference,
    shown,
    wrong_answer,
)
from tutor.codecheck.trees.judging import (
    Run,
    Standard,
    needless_successors,
    own_move_order,
    readings,
    truth_of,
)
from tutor.core.frame import Frame
from tutor.core.run import record_trace, solve
from tutor.core.settings import Settings
from tutor.core.values import show

_ANY_LOOK = "Any look at a value counts as reading it."


def _arguments(case: Case, settings: Settings, step: int, beside: str = "") -> list[str]:
    chosen, usual = settings._asdict(), Settings()._asdict()
    words = [case.text(), *([] if case.maximizing else ["--root", "min"])]
    for key in chosen:
        if chosen[key] != usual[key]:
            words += [f"--{key}", str(chosen[key])]
    return [*words, "--step", str(step + 1), *(["--beside", beside] if beside else [])]


def _closest(standard: Standard, case: Case, run: Run) -> tuple[Settings, list[int]]:
    """Of the rules that count as right, those which the run follows for longest."""
    orders = [] if standard.demands_order else ["right"]
    references = standard.references(case)
    references += [each._replace(order=order) for order in orders for each in references]
    pairs = [(each, read) for read in readings(case, run) if read for each in references]
    return max(
        pairs or [(references[0], [])],
        key=lambda pair: agreement(pair[1], solve(case.tree(), pair[0]).evaluated),
    )


def fault_of(standard: Standard, case: Case, run: Run, side: str) -> Fault:
    tree = case.tree()
    settings, read = _closest(standard, case, run)
    if run.crash:
        arguments = _arguments(case, settings, 0)
        return Fault(run.crash.sentence, arguments, None, run.crash.line, case, settings)
    glances = [
        tree.name(node)
        for node in run.looked
        if tree.depths[node] < case.depth and not tree.is_leaf(node)
    ]
    run, move_order = run._replace(looked=read), own_move_order(tree, settings, read)
    has_own_order = bool(move_order.reordered) and not standard.demands_order
    is_orderly = not has_own_order or read == sorted(read, key=[*tree.walk()].index)
    truth = truth_of(tree, settings)
    answer = wrong_answer(tree, truth, run)
    if answer and run.value is not None and side == "mover" and not case.maximizing:
        answer += " Both are given from MAX's side."
    if answer and glances:
        answer += f" It also reads the static value at {glances[0]}, which is not drawn."
    found = first_difference(tree, settings, run, None if is_orderly else move_order)
    needless = needless_successors(case, run) if standard.counts_successors else []
    if found is None and needless and not answer:
        name = tree.name(needless[0])
        words = [f"It reads the right leaves, but generates {name}, which is not searched."]
    elif found is None:
        words = ["It reads the right leaves.", answer]
    else:
        words = [found.deed, found.why, answer or "The answer is right."]
        if found.node in read and not answer:
            words.append(_ANY_LOOK)
    step = (found if found and is_orderly else at_the_root(tree, settings, truth, run)).step
    arguments = _arguments(case, settings, step, written(tree, run, is_orderly))
    return Fault(" ".join(filter(None, words)).strip(), arguments, case=case, settings=settings)


def wrong_style(settings: Settings, case: Case, run: Run) -> Fault | None:
    """For a call with a narrow window, which is shown inside a tree that would make it."""
    whole = case.embedded(settings.order)
    trace = record_trace(whole.tree(), settings)
    step = Frame.last(trace).return_index(
        trace.tree.node_at([1, 1] if settings.order == "left" else [0, 0])
    )
    if run.value == trace[step].v:
        return None
    alpha, beta = map(show, case.window)
    words = run.crash.sentence if run.crash else (
        f"Called on {case.text()} with α = {alpha} and β = {beta}, it returns "
        f"{run.said if run.value is None else shown(run.value)}; "
        f"fail-{settings.fail} returns {show(trace[step].v)}."
    )  # fmt: skip
    line = run.crash.line if run.crash else None
    return Fault(words, _arguments(whole, settings, step), None, line, whole, settings)
