"""Which known mistake would behave as a learner's function does."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from tutor.algorithms.alphabeta.habits import Habit, never_changes_player
from tutor.algorithms.alphabeta.imitation import imitate
from tutor.algorithms.alphabeta.mistakes import MISTAKES
from tutor.algorithms.alphabeta.situation import Answer, Ask, Situation
from tutor.codecheck.candidate import Run
from tutor.codecheck.cases import Case
from tutor.codecheck.judge import nodes_read
from tutor.model.tree import MAX, MIN, Kind
from tutor.search.settings import Settings

_MOST_RUNS = 30


class Suspect(NamedTuple):
    name: str
    rule: str
    habit: Habit = lambda situation: None
    change: Callable[[Settings, Case], Settings] = lambda settings, case: settings


def _shift_depth(by: int, settings: Settings, case: Case) -> Settings:
    return settings._replace(depth=max(0, case.depth + by))


def _stops_at_once(players: tuple[Kind, ...], situation: Situation) -> Answer | None:
    return (situation.ask is Ask.CUT and situation.player in players) or None


def _suspects(settings: Settings) -> Iterator[Suspect]:
    def changing(**changes: object) -> Callable[[Settings, Case], Settings]:
        return lambda settings, case: settings.changed(**changes)

    limit = "Return node.value when depth is 0, and give each child depth - 1."
    yield Suspect("ignoring the depth limit", limit, change=changing(depth=None))
    for by in (1, -1):
        yield Suspect("a depth that is off by one", limit, change=partial(_shift_depth, by))
    if settings.prunes:
        rule = "MAX must raise α and MIN lower β, and each must leave its loop when α ≥ β."
        yield Suspect("never cutting", rule, change=changing(algorithm="minimax"))
        order = "right" if settings.order == "left" else "left"
        rule = f"That is no fault if you add --order {order}."
        yield Suspect(f"searching from the {order}", rule, change=changing(order=order))
        rule = "That is another convention; it fails only because one was asked for."
        yield Suspect("the other equality rule", rule)
    name = "stopping after the first child"
    rule = "Look for a return inside the loop."
    if settings.prunes:  # these make the test pass at once, so from outside they look the same
        name += ", by a stray return, by cutting in the wrong direction, "
        name += "or by updating the wrong one of α and β"
        rule = "MAX raises only α and cuts when v ≥ β; MIN lowers only β and cuts when v ≤ α."
    for players in ((MAX, MIN), (MAX,), (MIN,)):
        yield Suspect(name, rule, partial(_stops_at_once, players))
    rule = "Give each child `not maximizing`: the opponent chooses too."
    yield Suspect("chasing the best leaf", rule, never_changes_player)
    for mistake in MISTAKES:
        for habit in mistake.habits:
            yield Suspect(mistake.name, mistake.rule, habit)


def _explains(suspect: Suspect, rules: Settings, case: Case, run: Run, in_full: bool) -> bool:
    def answer(situation: Situation) -> Answer:
        given = suspect.habit(situation)
        return situation.by_the_rules() if given is None else given

    tree = case.tree()
    guess = imitate(tree, suspect.change(rules._replace(depth=case.limit), case), answer)
    return guess.value == run.value and (not in_full or guess.read == nodes_read(tree, case, run))


def likely_mistake(
    settings: Settings, failed: list[tuple[Case, Run]], wrong_values: list[tuple[Case, Run]]
) -> Suspect | None:
    """One that matches every failed run; or else one that at least gives the same wrong values."""
    for runs, in_full in ((failed, True), (wrong_values * (len(wrong_values) >= 10), False)):
        # At depth 0 nothing is decided, so no habit has anything to say.
        sample = [each for each in runs[:: 1 + len(runs) // _MOST_RUNS] if each[0].depth]
        for suspect in _suspects(settings) if sample else ():
            for prune in ("equal", "strict"):
                rules = settings._replace(prune=prune)
                if all(_explains(suspect, rules, case, run, in_full) for case, run in sample):
                    return suspect
    return None
