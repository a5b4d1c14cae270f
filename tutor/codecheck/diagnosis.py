"""Naming the mistake behind a function's failures on trees."""

from collections.abc import Callable, Iterator, Sequence

from tutor.codecheck.cases import Case
from tutor.codecheck.judge import Run, Standard, is_answered, is_close, is_right, readings
from tutor.codecheck.protocol import Guess, Mistake
from tutor.model.tree import ROOT
from tutor.model.values import INF
from tutor.search.settings import Settings

Runs = Sequence[tuple[Case, Run]]
Work = Callable[[Case, Settings], Guess]
_MOST_RUNS, _FEWEST_WITHOUT_READS = 30, 8
_RARELY, _NARROWLY = 0.1, 0.65
_STANDS_FOR_INF = 999
LIMIT_RULE = "Return the node's own value when no depth is left, and give each child one ply less."
_ROUNDS = "One unit of depth is a move by every agent. It is used up after the last ghost moves."
OFF_BY_ONE = "a depth that is off by one"
BOUND_AS_EXACT = Mistake(
    "taking a bound for an exact value",
    "A later move that only ties was cut short and may be worse: take a move only if it is better.",
)


def _depths(is_in_rounds: bool) -> Iterator[tuple[Mistake, Callable[[Case], int | None]]]:
    rule = _ROUNDS if is_in_rounds else LIMIT_RULE
    yield Mistake("ignoring the depth limit", rule), lambda case: None
    off = Mistake(OFF_BY_ONE, rule)
    yield off, lambda case: case.depth + 1
    yield off, lambda case: case.depth - 1
    if is_in_rounds:
        yield off, lambda case: case.depth + len(case.turns)
        yield off, lambda case: max(1, case.depth - len(case.turns))
        yield off, lambda case: case.depth - len(case.turns) + 1
        plies = Mistake("counting the depth in moves, not in rounds", rule)
        yield plies, lambda case: case.depth // len(case.turns)
        yield plies, lambda case: case.depth // len(case.turns) + 1
        yield plies, _after_ghost_moves


def _after_ghost_moves(case: Case) -> int:
    moves, ghosts = case.depth // len(case.turns), len(case.turns) - 1
    return moves + -(-moves // ghosts)


def _suspects(
    standard: Standard, has_wrong_answers: bool, is_in_rounds: bool
) -> Iterator[tuple[Mistake, Work]]:
    checker = standard.checker

    def changing(change: Callable[[Case], dict[str, object]]) -> Work:
        return lambda case, rules: checker.faithful(case.tree(), rules._replace(**change(case)))  # type: ignore[arg-type]

    def limited(depth: Callable[[Case], int | None]) -> Work:
        return changing(lambda case: {"depth": (n := depth(case)) and max(0, n)})

    if checker.takes_window and has_wrong_answers:
        yield BOUND_AS_EXACT, changing(lambda case: {})
    elif checker.takes_window:
        asked = "That is another convention; it fails only because one was asked for."
        yield Mistake("the other equality rule", asked), changing(lambda case: {})
        order = "right" if standard.settings.order == "left" else "left"
        yield Mistake(f"searching from the {order}", asked), changing(lambda _: {"order": order})
    yield from ((mistake, limited(depth)) for mistake, depth in _depths(is_in_rounds))
    for mistake, work in checker.suspects():
        yield mistake, lambda case, rules, work=work: work(case.tree(), rules)  # type: ignore[misc]


def misfit(picks: Sequence[tuple[Sequence[int], Sequence[int], int]]) -> float:
    """How badly a suspect accounts for choices that it allows; ∞ if too badly. Each has what was
    chosen, what the suspect finds best, and the number of moves. One that finds all moves equal
    would allow anything, so it must also foretell how ties are broken."""
    rules = (slice(1), slice(-1, None), slice(None))
    misses = min(sum([*chosen] != [*tied][rule] for chosen, tied, _ in picks) for rule in rules)
    if misses <= _RARELY * len(picks):
        return misses / len(picks) if misses else 0
    allowed = sum(len(tied) for _, tied, _ in picks) / sum(count for _, _, count in picks)
    return 1 + allowed if allowed <= _NARROWLY else INF


def _explains(work: Work, rules: Settings, runs: Runs, in_full: bool) -> bool:
    picks = []
    for case, run in runs:
        guess = work(case, rules._replace(depth=case.limit))
        is_endless = (
            abs(run.value or 0) >= _STANDS_FOR_INF and guess.value * (run.value or 0) == INF
        )
        if run.owes_a_value and not (is_close(run.value, guess.value) or is_endless):
            return False
        if in_full and guess.read not in readings(case, run):
            return False
        if run.move is not None and not _has_a_wrong_value(case, run):
            if run.move not in guess.moves:
                return False
            picks.append(([run.move], guess.moves, len(case.shape[1])))
    return misfit(picks) < INF


def _has_a_wrong_value(case: Case, run: Run) -> bool:
    return not is_answered(case, run._replace(owes_a_move=False))


def _about_the_move(wrong: Runs) -> Mistake | None:
    if not wrong or any(_has_a_wrong_value(*each) for each in wrong):
        return None
    rule = "Keep the move whose value was the best, at the moment when the best value changes."
    for word, at in (("last", -1), ("first", 0)):
        if all(run.move == case.tree().children(ROOT)[at] for case, run in wrong):
            return Mistake(f"returning the {word} move, not the best", rule)
    if all(
        not run.owes_a_value and run.move is None and run.said.lstrip("(-")[:1].isdigit()
        for _, run in wrong
    ):
        return Mistake("returning the value, not the move", rule)
    if all(run.move is None and run.owes_a_value for _, run in wrong):
        return Mistake("passing up a child's move, not its own", rule)
    return None


def likely_mistake(standard: Standard, failed: Runs, is_in_rounds: bool) -> Mistake | None:
    """One that matches every failed run; or else one that gives the same wrong answers."""
    # A program that takes the mover for MAX mirrors a one-sided mistake where MIN begins.
    under_max = [each for each in failed if each[0].maximizing]
    failed = under_max if len(under_max) >= _FEWEST_WITHOUT_READS else failed
    wrong = [(case, run) for case, run in failed if not is_answered(case, run)]
    enough = wrong if len(wrong) >= _FEWEST_WITHOUT_READS else []
    has_no_move = bool(wrong) and all(
        r.move is None and not _has_a_wrong_value(c, r) for c, r in wrong
    )
    if has_no_move and (mistake_of_move := _about_the_move(enough)):
        return mistake_of_move
    # With neither a value nor a move to go by, only what it reads can tell anything.
    if has_no_move and all(is_right(standard, case, Run(run.looked)) for case, run in failed):
        return None
    for runs, in_full in ((failed, True), ([] if has_no_move else enough, False)):
        # At depth 0 nothing is decided, so no habit has anything to say.
        sample = [each for each in runs[:: 1 + len(runs) // _MOST_RUNS] if each[0].depth]
        for mistake, work in _suspects(standard, bool(wrong), is_in_rounds):
            for prune in ("equal", "strict") if sample else ():
                if _explains(work, standard.settings._replace(prune=prune), sample, in_full):
                    return mistake
        if in_full and (mistake_of_move := _about_the_move(enough)):
            return mistake_of_move
    return None
