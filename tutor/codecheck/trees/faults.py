"""A failure on a tree, in words, with the command line that opens the tutor at it."""

from tutor.codecheck.cases.trees import TreeCase
from tutor.codecheck.findings import Fault
from tutor.codecheck.own_run import format_run
from tutor.codecheck.trees.differences import (
    Difference,
    describe_wrong_answer,
    difference_in_answer,
    first_difference_in_reads,
    first_mismatch_index,
    format_number,
)
from tutor.codecheck.trees.judging import (
    JudgingRules,
    ObservedRun,
    TreeSolution,
    needless_successors,
    observed_move_order,
    possible_read_sequences,
    solve_exactly,
)
from tutor.core.frame import Frame
from tutor.core.run import record_trace, solve
from tutor.core.settings import Settings
from tutor.core.values import show


def _tutor_arguments(case: TreeCase, settings: Settings, step: int, run: str = "") -> list[str]:
    """Return the arguments that open the case at this step, beside the learner's run if given."""
    arguments = [case.text()]
    if not case.maximizing:
        arguments += ["--root", "min"]
    defaults = Settings()._asdict()
    for key, value in settings._asdict().items():
        if value != defaults[key]:
            arguments += [f"--{key}", str(value)]
    arguments += ["--step", str(step + 1)]
    if run:
        arguments += ["--beside", run]
    return arguments


def _closest_settings(
    rules: JudgingRules, case: TreeCase, run: ObservedRun
) -> tuple[Settings, list[int]]:
    """Return the accepted settings that the run follows for longest, and its reads under them."""
    accepted = rules.accepted_settings(case)
    if not rules.requires_order:
        accepted += [settings._replace(order="right") for settings in accepted]

    def agreement(pair: tuple[Settings, list[int]]) -> int:
        settings, read = pair
        return first_mismatch_index(read, solve(case.tree(), settings).evaluated)

    sequences = filter(None, possible_read_sequences(case, run))
    pairs = [(settings, read) for read in sequences for settings in accepted]
    return max(pairs, key=agreement, default=(accepted[0], []))


def _describe_answer(
    case: TreeCase, solution: TreeSolution, run: ObservedRun, perspective: str
) -> str:
    """Return what is wrong with the run's answer, with any caveats, or "" if it is right."""
    tree = case.tree()
    description = describe_wrong_answer(tree, solution, run)
    if not description:
        return ""
    if run.value is not None and perspective == "mover" and not case.maximizing:
        description += " Both values are given from MAX's side."
    inner_reads = [n for n in run.read if tree.depths[n] < case.depth and not tree.is_leaf(n)]
    if inner_reads:
        name = tree.name(inner_reads[0])
        description += f" It also reads the static value of {name}, which the figure does not show."
    return description


def _describe_failure(
    rules: JudgingRules,
    case: TreeCase,
    run: ObservedRun,
    difference: Difference | None,
    answer: str,
) -> str:
    """Return a fault's message, from the first difference in reads and the wrong answer, if any."""
    if difference is None:
        needless = needless_successors(case, run) if rules.counts_successors else []
        if needless and not answer:
            name = case.tree().name(needless[0])
            return f"It reads the right leaves, but generates {name}, which is not searched."
        return f"It reads the right leaves. {answer}".strip()
    sentences = [difference.sentence, difference.why]
    if answer:
        sentences.append(answer)
    elif difference.is_missed_cut:
        sentences.append("What it returns is right, but it prunes too little.")
    else:
        sentences.append("What it returns is right.")
    if difference.node in run.read and not answer:
        sentences.append("A node counts as read once the code looks at its value.")
    return " ".join(filter(None, sentences))


def describe_fault(
    rules: JudgingRules, case: TreeCase, run: ObservedRun, perspective: str
) -> Fault:
    """Return the fault that a failed run shows. `perspective` is whose side its value was from."""
    tree = case.tree()
    settings, read = _closest_settings(rules, case, run)
    if run.crash:
        arguments = _tutor_arguments(case, settings, step=0)
        line = run.crash.line
        return Fault(run.crash.sentence, arguments, line=line, case=case, settings=settings)
    solution = solve_exactly(tree, settings)
    answer = _describe_answer(case, solution, run, perspective)

    run = run._replace(read=read)
    move_order = observed_move_order(tree, settings, read)
    has_own_order = bool(move_order.reordered) and not rules.requires_order
    # The tutor cannot be opened with a program's own order of moves.
    can_show_reads = not has_own_order or read == sorted(read, key=[*tree.walk()].index)
    difference = first_difference_in_reads(
        tree, settings, run, None if can_show_reads else move_order
    )
    if difference and can_show_reads:
        step = difference.step
    else:
        step = difference_in_answer(tree, settings, solution, run).step
    run_text = format_run(tree, run, include_reads=can_show_reads)
    return Fault(
        message=_describe_failure(rules, case, run, difference, answer),
        tutor_arguments=_tutor_arguments(case, settings, step, run_text),
        case=case,
        settings=settings,
    )


def fail_style_fault(settings: Settings, case: TreeCase, run: ObservedRun) -> Fault | None:
    """Return a fault if a call with a narrow window is not fail-soft or fail-hard as required.

    The case is shown inside a larger tree, whose search would give it that window.
    """
    outer_case = case.inside_larger_tree(settings.order)
    trace = record_trace(outer_case.tree(), settings)
    inner_root = trace.tree.node_at([1, 1] if settings.order == "left" else [0, 0])
    step = Frame.last(trace).return_index(inner_root)
    if run.value == trace[step].v:
        return None
    if run.crash:
        message = run.crash.sentence
    else:
        alpha, beta = map(show, case.window)
        given = run.result_text if run.value is None else format_number(run.value)
        message = (
            f"Called on {case.text()} with α = {alpha} and β = {beta}, it returns {given}; "
            f"fail-{settings.fail} returns {show(trace[step].v)}."
        )
    return Fault(
        message=message,
        tutor_arguments=_tutor_arguments(outer_case, settings, step),
        line=run.crash.line if run.crash else None,
        case=outer_case,
        settings=settings,
    )
