"""The questions that a trace can ask, with the trace's own answers."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from tutor.algorithms.alphabeta.situation import Answer, Ask, Returned, Situation
from tutor.model.tree import CHANCE, NO_NODE, ROOT
from tutor.search.frame import Frame
from tutor.search.settings import Settings
from tutor.search.steps import Bound, Event
from tutor.search.trace import Trace
from tutor.system.errors import TutorError
from tutor.system.text import listed, quoted


class Level(NamedTuple):
    about: str
    algorithm: str
    asks: tuple[Ask, ...]
    skills: tuple[str, ...]


_VALUE_SKILLS = ("values", "best move")
_CUT_SKILLS = (*_VALUE_SKILLS, "cuts", "deep cuts", "ties")
SKILLS = (*_CUT_SKILLS, "windows", "updates")
LEVELS = {
    "values": Level(
        "Minimax: each node's value, and the best move.",
        "minimax",
        (Ask.RETURN, Ask.MOVE),
        _VALUE_SKILLS,
    ),
    "cuts": Level(
        "Alpha-beta: the same, and cut or no cut.",
        "alphabeta",
        (Ask.CUT, Ask.RETURN, Ask.MOVE),
        _CUT_SKILLS,
    ),
    "everything": Level("Alpha-beta: every window, v, α and β too.", "alphabeta", (*Ask,), SKILLS),
}
_SKILL_OF = {Ask.WINDOW: "windows", Ask.BOUNDS: "updates", Ask.CUT: "cuts", Ask.MOVE: "best move"}


def level_for(word: str | None, settings: Settings) -> str:
    """A level by its name or number; with no word, the first that suits the algorithm."""
    if word is None:
        return "cuts" if settings.prunes else "values"
    known = {str(number): name for number, name in enumerate(LEVELS, 1)}
    known |= {"minimax": "values", "all": "everything"}
    if (level := known.get(word.lower(), word.lower())) not in LEVELS:
        raise TutorError(f"The level is {listed([*LEVELS], joiner='or')}, not {quoted(word)}.")
    return level


class Question(NamedTuple):
    situation: Situation
    answer: Answer
    skill: str
    before: Frame  # what the learner sees when asked
    after: Frame  # the step that gives the answer

    @property
    def key(self) -> tuple[Ask, int, int]:
        """What makes it the same question in another search of the same tree."""
        ask, node = self.situation.ask, self.situation.node
        return ask, node, NO_NODE if ask in (Ask.RETURN, Ask.MOVE) else self.situation.child


def questions(trace: Trace, asks: tuple[Ask, ...] = (*Ask,)) -> list[Question]:
    found = []
    for ask, before, after, answer in _moments(trace):
        if ask in asks:
            frames = Frame(trace, before), Frame(trace, after)
            situation = _situation(ask, *frames)
            found.append(Question(situation, answer, _skill(situation, frames[1]), *frames))
    return found


def _moments(trace: Trace) -> Iterator[tuple[Ask, int, int, Answer]]:
    tree = trace.tree
    for index, step in enumerate(trace):
        match step.event:
            case Event.ENTER if step.node != ROOT:
                yield Ask.WINDOW, index - 1, index, (step.alpha, step.beta)
            case Event.FOLD if tree.kinds[step.node] is not CHANCE:
                yield Ask.V, index - 1, index, step.v
            case Event.UPDATE:
                yield Ask.BOUNDS, index - 1, index, (step.alpha, step.beta)
            # After the last child, only a test that passes is worth asking about.
            case Event.TEST if step.passed or trace.settings.after(tree, step.child):
                is_cut = trace[index + 1].event is Event.CUT
                yield Ask.CUT, index - 1, index + is_cut, is_cut
            case Event.RETURN:
                yield Ask.RETURN, index - 1, index, step.v
            # Asked before the root returns, because that marks its chosen child.
            case Event.DONE if step.best != NO_NODE:
                yield Ask.MOVE, index - 2, index, step.best


def _situation(ask: Ask, before: Frame, after: Frame) -> Situation:
    trace, tree = before.trace, before.tree
    node = tree.parents[after.current] if ask is Ask.WINDOW else after.current
    states = [before.state(caller) for caller in tree.lineage(node)]
    *callers, state = filter(None, states)
    players = takewhile(lambda step: tree.kinds[step.node] is not CHANCE, reversed(callers))
    returned = []
    for step in before.returned(node):
        children = trace.settings.children(tree, step.node)
        is_choice = children and tree.kinds[step.node] is not CHANCE
        first = trace[trace.left(children[0])].v if is_choice else step.v
        window = (step.alpha, step.beta) if children else None
        returned.append(Returned(step.node, step.v, first, window))
    return Situation(
        ask,
        tree,
        trace.settings,
        node,
        tree.kinds[node],
        after.current if ask is Ask.WINDOW else after.step.child,
        state.v,
        (state.alpha, state.beta),
        tuple(returned),
        tuple((step.node, step.v) for step in players)[::-1],
    )


def has_false_tie(frame: Frame) -> bool:
    """Whether a child of the finished root returned the root's value as a mere bound."""
    value = frame.step.v
    return any(step.v == value and step.bound is not Bound.EXACT for step in frame.returned(ROOT))


def _skill(situation: Situation, after: Frame) -> str:
    if situation.ask is Ask.CUT and after.is_deep_cut():
        return "deep cuts"
    if situation.ask is Ask.CUT and situation.v == situation.limit and situation.remaining:
        return "ties"
    return _SKILL_OF.get(situation.ask, "values")
