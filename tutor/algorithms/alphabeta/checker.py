"""Which rules a learner's function may follow, and which known mistake behaves as it does."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from tutor.algorithms.alphabeta.habits import Habit, never_changes_player
from tutor.algorithms.alphabeta.imitation import imitate
from tutor.algorithms.alphabeta.mistakes import MISTAKES
from tutor.algorithms.alphabeta.situation import Answer, Ask, Situation, uses_window
from tutor.codecheck.candidate import Run
from tutor.codecheck.cases import Case
from tutor.codecheck.judge import nodes_read
from tutor.codecheck.protocol import Failures, LikelyMistake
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
    if uses_window(settings):
        rule = "MAX must raise α and MIN lower β, and each must leave its loop when α ≥ β."
        yield Suspect("never cutting", rule, change=changing(algorithm="minimax"))
        order = "right" if settings.order == "left" else "left"
        rule = f"That is no fault if you add --order {order}."
        yield Suspect(f"searching from the {order}", rule, change=changing(order=order))
        rule = "That is another convention; it fails only because one was asked for."
        yield Suspect("the other equality rule", rule)
    name = "stopping after the first child"
    rule = "Look for a return inside the loop."
    if uses_window(
        settings
    ):  # these make the test pass at once, so from outside they look the same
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


class AlphaBetaChecker:
    takes_window = True

    def accepted(
        self, settings: Settings, demands_rule: bool, demands_style: bool
    ) -> list[Settings]:
        rules = [settings.prune] if demands_rule else ["equal", "strict"]
        styles = [settings.fail] if demands_style else ["soft", "hard"]
        allowed = [settings._replace(prune=rule, fail=style) for rule in rules for style in styles]
        # Cutting on equality reads the same leaves in either style.
        return [each for each in allowed if each.prune == "strict" or each.fail == styles[0]]

    def likely_mistake(
        self, settings: Settings, failed: Failures, wrong_values: Failures
    ) -> LikelyMistake | None:
        """One that matches every failed run; or else one that gives the same wrong values."""
        enough_values = wrong_values if len(wrong_values) >= 10 else []
        for runs, in_full in ((failed, True), (enough_values, False)):
            # At depth 0 nothing is decided, so no habit has anything to say.
            sample = [each for each in runs[:: 1 + len(runs) // _MOST_RUNS] if each[0].depth]
            for suspect in _suspects(settings) if sample else ():
                for prune in ("equal", "strict"):
                    rules = settings._replace(prune=prune)
                    if all(_explains(suspect, rules, case, run, in_full) for case, run in sample):
                        return LikelyMistake(suspect.name, suspect.rule)
        return None
