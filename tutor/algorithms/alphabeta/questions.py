"""The questions that a trace can ask, with the trace's own answers."""

from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile

from tutor.algorithms.alphabeta.cuts import is_deep_cut
from tutor.algorithms.alphabeta.prompts import Prompts
from tutor.algorithms.alphabeta.situation import Answer, Ask, Returned, Situation
from tutor.model.tree import CHANCE, MAX, NO_NODE, ROOT
from tutor.model.values import Value, is_finite
from tutor.search.frame import Frame
from tutor.search.steps import Bound, Event
from tutor.search.trace import Trace
from tutor.system.jobs import tracked

VALUE_SKILLS = ("values", "best move")
CUT_SKILLS = (*VALUE_SKILLS, "cuts", "deep cuts", "ties")
ALL_SKILLS = (*CUT_SKILLS, "windows", "updates")
ASKS = {
    "values": (Ask.RETURN, Ask.MOVE),
    "cuts": (Ask.CUT, Ask.RETURN, Ask.MOVE),
    "everything": (*Ask,),
}
_SKILL_OF = {Ask.WINDOW: "windows", Ask.BOUNDS: "updates", Ask.MOVE: "best move"}
_FEWEST_FAILURES = 2


class Question:
    def __init__(self, ask: Ask, before: Frame, after: Frame, answer: Answer) -> None:
        self.ask, self.before, self.after, self.answer = ask, before, after, answer
        self.node, self.child = after.current, after.step.child
        if ask is Ask.WINDOW:
            self.node, self.child = after.tree.parents[after.current], after.current
        self.skill = cut_skill(after) if ask is Ask.CUT else _SKILL_OF.get(ask, "values")

    @property
    def key(self) -> tuple[Ask, int, int]:
        """What makes it the same question in another search of the same tree."""
        return self.ask, self.node, NO_NODE if self.ask in (Ask.RETURN, Ask.MOVE) else self.child

    @cached_property
    def situation(self) -> Situation:
        """Worked out only when it is asked: it lists every child that has returned."""
        before, tree = self.before, self.before.tree
        *callers, state = filter(None, map(before.state, tree.lineage(self.node)))
        players = takewhile(lambda step: tree.kinds[step.node] is not CHANCE, reversed(callers))
        returned = []
        for step in before.returned(self.node):
            children = before.route.children(step.node)
            is_choice = children and tree.kinds[step.node] is not CHANCE
            first = before.final(children[0]).v if is_choice else step.v
            window = (step.alpha, step.beta) if children else None
            returned.append(Returned(step.node, step.v, first, window))
        return Situation(
            self.ask,
            tree,
            before.settings,
            self.node,
            tree.kinds[self.node],
            self.child,
            state.v,
            (state.alpha, state.beta),
            tuple(returned),
            tuple((step.node, step.v) for step in players)[::-1],
        )

    @property
    def wording(self) -> Prompts:
        return Prompts(self.situation, self.answer, self.before, self.after)


def questions(trace: Trace, asks: tuple[Ask, ...] = (*Ask,)) -> list[Question]:
    return [
        Question(ask, Frame.at(trace, before), Frame.at(trace, after), answer)
        for ask, before, after, answer in tracked(_moments(trace))
        if ask in asks
    ]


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
            case Event.TEST if step.passed or trace.route.after(step.child):
                is_cut = trace[index + 1].event is Event.CUT
                yield Ask.CUT, index - 1, index + is_cut, is_cut
            case Event.RETURN:
                yield Ask.RETURN, index - 1, index, step.v
            # Asked before the root returns, because that marks its chosen child.
            case Event.DONE if step.best != NO_NODE:
                yield Ask.MOVE, index - 2, index, step.best


def has_false_tie(frame: Frame) -> bool:
    """Whether a child of the finished root returned the root's value as a mere bound."""
    value = frame.step.v
    return any(step.v == value and step.bound is not Bound.EXACT for step in frame.returned(ROOT))


def cut_skill(after: Frame) -> str:
    """Of a test, or of the cut that it led to."""
    if is_deep_cut(after):
        return "deep cuts"
    is_tie = after.step.v == _limit(after) and after.route.after(after.step.child)
    return "ties" if is_tie else "cuts"


def _limit(frame: Frame) -> Value:
    return frame.step.beta if frame.tree.kinds[frame.current] is MAX else frame.step.alpha


def worth_asking(asked: list[Question]) -> list[Question]:
    """Most tests fail, and many against a bound that is still infinite. The first of those is
    kept, and as many of the closest other failures as there are cuts, so that `y` is no safe
    guess."""
    tests = [each for each in asked if each.ask is Ask.CUT]
    plain = [q for q in tests if not q.after.step.passed and q.skill == "cuts"]
    bounded = [each for each in plain if is_finite(_limit(each.after))]
    bounded.sort(key=lambda each: max(gap := each.after.step.v - _limit(each.after), -gap))
    unbounded = [each for each in plain if not is_finite(_limit(each.after))]
    most = max(_FEWEST_FAILURES, sum(bool(each.answer) for each in tests))
    dropped = {*bounded[most:], *unbounded[1:]}
    return [each for each in asked if each not in dropped]
