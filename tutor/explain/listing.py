"""The pseudo-code for a node under the chosen rules, and which line a step is on."""

from typing import NamedTuple

from tutor.model.tree import CHANCE, MAX, ROOT, Kind
from tutor.search.frame import Frame
from tutor.search.steps import Event


class Listing(NamedTuple):
    heading: str
    lines: list[str]
    current: int | None


class Role(NamedTuple):
    """The words that differ between MAX and MIN."""

    name: str
    pick: str  # max
    worst: str  # -∞
    own: str  # α
    other: str  # β
    test: str  # ≥
    strict_test: str
    best: str  # largest
    at_least: str
    or_better: str  # or more

    def relation(self, prune: str) -> str:
        return self.test if prune == "equal" else self.strict_test


_MAX = Role("MAX", "max", "-∞", "α", "β", "≥", ">", "largest", "at least", "or more")
_MIN = Role("MIN", "min", "∞", "β", "α", "≤", "<", "smallest", "at most", "or less")


def role(kind: Kind) -> Role:
    return _MAX if kind is MAX else _MIN


def listing(frame: Frame) -> Listing:
    """The function that is running. A leaf is read on its caller's line."""
    tree, settings = frame.tree, frame.settings
    node = frame.current if frame.started else ROOT
    event = frame.step.event if frame.started else None
    passed = frame.started and frame.step.passed
    window = ", α, β" if settings.prunes else ""
    if not settings.children(tree, node):
        if node == ROOT:
            return Listing(f"value({tree.name(node)}{window})", ["return the leaf's value"], 0)
        node, event = tree.parents[node], Event.FOLD
    kind = tree.kinds[node]
    lines = _chance_lines(frame) if kind is CHANCE else _player_lines(frame, kind, window)
    if event is Event.CUT or (event is Event.RETURN and passed):
        event = Event.TEST
    events = [on_line for on_line, _ in lines]
    current = events.index(event) if event and event in events else None
    if event is Event.ENTER:
        current = 0
    return Listing(
        f"{kind.value}_value({tree.name(node)}{window})", [text for _, text in lines], current
    )


def _loop(frame: Frame) -> tuple[None, str]:
    return None, "for each child c" + (":" if frame.settings.order == "left" else ", right first:")


def _chance_lines(frame: Frame) -> list[tuple[Event | None, str]]:
    window = ", -∞, ∞" if frame.settings.prunes else ""
    return [
        (Event.ENTER, "v = 0"),
        _loop(frame),
        (Event.FOLD, f"  v = v + p(c)×value(c{window})"),
        (Event.RETURN, "return v"),
    ]


def _player_lines(frame: Frame, kind: Kind, window: str) -> list[tuple[Event | None, str]]:
    settings, words = frame.settings, role(kind)
    callee = f"{kind.opponent.value}_value" if frame.tree.alternates else "value"
    lines: list[tuple[Event | None, str]] = [
        (Event.ENTER, f"v = {words.worst}"),
        _loop(frame),
        (Event.FOLD, f"  v = {words.pick}(v, {callee}(c{window}))"),
    ]
    is_hard = settings.prunes and settings.fail == "hard"
    if settings.prunes:
        update = (Event.UPDATE, f"  {words.own} = {words.pick}({words.own}, v)")
        condition = f"v {words.relation(settings.prune)} {words.other}"
        test = (Event.TEST, f"  if {condition}: return {words.other if is_hard else 'v'}")
        lines += [update, test] if settings.update == "before" else [test, update]
    return [*lines, (Event.RETURN, f"return {words.own if is_hard else 'v'}")]
