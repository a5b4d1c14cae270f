"""Naming the mistake behind a function's failures on trees, where one can be proved.

Each suspect is a model of a search with one mistake. It is named only if it gives the program's
own answer on every tree that was tried: those that the program failed, and those that it passed.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from tutor.codecheck.cases.trees import Case
from tutor.codecheck.protocol import Guess, Mistake
from tutor.codecheck.trees.judging import (
    Run,
    Standard,
    is_answered,
    is_close,
    own_move_order,
    readings,
    reads_rightly,
    true_value,
)
from tutor.core.settings import Settings
from tutor.core.tree import ROOT
from tutor.core.values import INF

Runs = Sequence[tuple[Case, Run]]
Work = Callable[[Case, Settings], Guess]
FEWEST_FAILURES = 8  # for a proof that rests on answers alone, and not on what was read too
_NARROWLY = 0.65
_STANDS_FOR_INF = 999
_LIMIT_RULE = "Return the node's own value when no depth is left, and give each child one ply less."
_ROUNDS = "One unit of depth is a move by every agent. It is used up after the last ghost moves."
OFF_BY_ONE = "a depth that is off by one"
BOUND_AS_EXACT = Mistake(
    "taking a bound for an exact value",
    "A later move that only ties was cut short and may be worse: take a move only if it is better.",
)
_EAGER = Mistake(
    "generating successors that are not searched",
    "Generate each one inside the loop, just before it is searched.",
)
_OTHER_RULE = {
    "strict": Mistake(
        "cutting on equality",
        "Some books do, but the rule in force here cuts only when v > β or v < α.",
    ),
    "equal": Mistake(
        "not cutting on equality",
        "Some books do not, but the rule in force here cuts when v ≥ β or v ≤ α.",
    ),
}


class Pick(NamedTuple):
    """A program's choice of move, beside a suspect's."""

    chosen: Sequence[int]
    tied: Sequence[int]  # the moves that the suspect finds best
    move_count: int


def misfit(picks: Sequence[Pick]) -> float:
    """Return how badly a suspect accounts for choices that it allows: 0 at best, ∞ if too badly.

    One that finds all moves equal would allow anything. So it must foretell how each tie is
    broken, or else rule out many moves.
    """
    for rule in (slice(1), slice(-1, None), slice(None)):
        if all([*pick.chosen] == [*pick.tied][rule] for pick in picks):
            return 0
    allowed = sum(len(pick.tied) for pick in picks) / sum(pick.move_count for pick in picks)
    return allowed if allowed <= _NARROWLY else INF


def _depths(is_in_rounds: bool) -> Iterator[tuple[Mistake, Callable[[Case], int | None]]]:
    rule = _ROUNDS if is_in_rounds else _LIMIT_RULE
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


def _from_the_movers_side(work: Work) -> Work:
    """A program that takes whoever moves first for MAX mirrors its mistake where MIN begins."""

    def mirrored(case: Case, rules: Settings) -> Guess:
        if case.maximizing:
            return work(case, rules)
        guess = work(case.mirrored(), rules)
        return guess._replace(value=-guess.value)

    return mirrored


def _has_a_wrong_value(case: Case, run: Run) -> bool:
    return not is_answered(case, run._replace(owes_a_move=False))


class Diagnosis:
    def __init__(
        self, standard: Standard, runs: Runs, failed: Runs, numbers: Sequence[float]
    ) -> None:
        """`numbers` are those in the program's source that a value may start from."""
        self._standard, self._failed, self._numbers = standard, failed, numbers
        self._wrong = [(case, run) for case, run in failed if not is_answered(case, run)]
        # Failures come first, as they soon refute most suspects. At depth 0 nothing is decided.
        self._runs = [pair for pair in dict([*failed, *runs]).items() if pair[0].depth]

    def proved_mistake(self, is_in_rounds: bool) -> Mistake | None:
        if any(run.crash for _, run in self._failed) or not any(c.depth for c, _ in self._failed):
            return None
        # No model has successors, so none can account for a run that fails by those alone.
        by_successors = [
            is_answered(case, run) and reads_rightly(self._standard, case, run)
            for case, run in self._failed
        ]
        if any(by_successors):
            return _EAGER if all(by_successors) else None
        if len(self._wrong) < FEWEST_FAILURES:
            return self._reproducing(is_in_rounds, with_reads=True)
        # Many mistakes give the same answers, and only their reads tell them apart. So those are
        # compared too, unless the program takes children in an order that no model has.
        has_own_order = any(
            own_move_order(case.tree(), Settings(), run.looked).reordered
            for case, run in self._runs
        )
        return self._about_the_move() or self._reproducing(is_in_rounds, not has_own_order)

    def _reproducing(self, is_in_rounds: bool, with_reads: bool) -> Mistake | None:
        has_min_roots = not all(case.maximizing for case, _ in self._runs)
        for mistake, work in self._suspects(is_in_rounds):
            versions = [work, _from_the_movers_side(work)] if has_min_roots else [work]
            for version, prune in product(versions, ("equal", "strict")):
                rules = self._standard.settings._replace(prune=prune)
                if self._reproduces(version, rules, with_reads):
                    return mistake
        return None

    def _suspects(self, is_in_rounds: bool) -> Iterator[tuple[Mistake, Work]]:
        checker, settings = self._standard.checker, self._standard.settings

        def faithful(case: Case, rules: Settings) -> Guess:
            return checker.faithful(case.tree(), rules)

        def limited(depth_of: Callable[[Case], int | None]) -> Work:
            def work(case: Case, rules: Settings) -> Guess:
                depth = depth_of(case)
                return faithful(case, rules._replace(depth=depth and max(0, depth)))

            return work

        if checker.takes_window and self._wrong:
            yield BOUND_AS_EXACT, faithful
        elif checker.takes_window:
            if self._standard.demands_rule:
                yield _OTHER_RULE[settings.prune], faithful
            order = "right" if settings.order == "left" else "left"
            rule = f"The rule in force here takes children from the {settings.order}."
            yield (
                Mistake(f"searching from the {order}", rule),
                lambda case, rules: faithful(case, rules._replace(order=order)),
            )
        yield from ((mistake, limited(depth)) for mistake, depth in _depths(is_in_rounds))
        for mistake, work in checker.suspects(self._numbers):
            yield mistake, lambda case, rules, work=work: work(case.tree(), rules)  # type: ignore[misc]

    def _reproduces(self, work: Work, rules: Settings, with_reads: bool) -> bool:
        picks = []
        lacks_a_move = changes_a_value = False
        for case, run in self._runs:
            guess = work(case, rules._replace(depth=case.depth))
            if not guess.moves and run.move is not None:
                return False
            changes_a_value |= guess.value != true_value(case)
            value = run.value or 0
            is_endless = abs(value) >= _STANDS_FOR_INF and guess.value * value == INF
            if run.owes_a_value and not (is_close(run.value, guess.value) or is_endless):
                return False
            if with_reads and guess.read not in (run.looked, *readings(case, run)):
                return False
            if not (run.owes_a_move and guess.moves) or _has_a_wrong_value(case, run):
                continue
            if run.move is None:  # as happens when no child improves on where v started
                lacks_a_move = True
                if abs(guess.value) not in (0, INF, *map(abs, self._numbers)):
                    return False
            elif run.move in guess.moves:
                picks.append(Pick([run.move], guess.moves, len(case.shape[1])))
            else:
                return False
        return misfit(picks) < INF and (changes_a_value or not lacks_a_move)

    def _about_the_move(self) -> Mistake | None:
        if any(_has_a_wrong_value(case, run) for case, run in self._wrong):
            return None
        asked = [(case, run) for case, run in self._runs if run.owes_a_move]
        rule = "Keep the move whose value was the best, at the moment when the best value changes."
        for word, index in (("last", -1), ("first", 0)):
            if all(run.move == case.tree().children(ROOT)[index] for case, run in asked):
                return Mistake(f"returning the {word} move, not the best", rule)
        if all(_returns_the_value(case, run) for case, run in asked):
            return Mistake("returning the value, not the move", rule)
        return None


def _returns_the_value(case: Case, run: Run) -> bool:
    value = true_value(case)
    try:
        return is_close(float(run.said), value) or is_close(-float(run.said), value)
    except ValueError:
        return False
