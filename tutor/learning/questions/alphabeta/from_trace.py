"""The questions on minimax and alpha-beta, with the answers that the trace gives."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from tutor.algorithms.alphabeta.cuts import cut_cause
from tutor.core.frame import Frame
from tutor.core.steps import Bound, Event
from tutor.core.trace import Trace
from tutor.core.tree import CHANCE, MAX, NO_NODE, ROOT, Tree
from tutor.core.values import Value, is_finite, show
from tutor.explain import phrases
from tutor.learning.answers.answer_type import Response
from tutor.learning.answers.numbers import NODE_VALUE, NUMBER, window_type
from tutor.learning.question import ALPHA, BETA, PRUNED, WINDOWS, Question, StepContext
from tutor.learning.questions import depth_first, pruning
from tutor.learning.questions.alphabeta.misconceptions import predictions
from tutor.learning.questions.alphabeta.prompts import context_for, without_windows
from tutor.learning.questions.alphabeta.situation import Decision, FinishedChild, Situation
from tutor.system.jobs import with_checkpoints

# By level, what is asked at each step besides the values that are returned and the best move.
DECISIONS = {"values": (), "cuts": (Decision.CUT,), "everything": tuple(Decision)}

_FEWEST_FAILED_TESTS = 2
_BOUND_WORDS = {ALPHA: "alpha", BETA: "beta"}
_UPDATE_COUNTS_TOO = "Yours counts too: courses differ on whether the update comes before the test."


def situation_at(decision: Decision, before: Frame, node: int, child: int) -> Situation:
    """Return what is known at `node` just before the search makes this decision."""
    tree = before.tree
    *callers, state = filter(None, map(before.state, tree.lineage(node)))
    players = takewhile(lambda step: tree.kinds[step.node] is not CHANCE, reversed(callers))
    returned = []
    for step in before.returned_children(node):
        children = before.move_order.children(step.node)
        is_choice = children and tree.kinds[step.node] is not CHANCE
        first = before.final_state(children[0]).v if is_choice else step.v
        window = (step.alpha, step.beta) if children else None
        returned.append(FinishedChild(step.node, step.v, first, window))
    return Situation(
        decision=decision,
        tree=tree,
        settings=before.settings,
        node=node,
        player=tree.kinds[node],
        child=child,
        v=state.v,
        window=(state.alpha, state.beta),
        returned=tuple(returned),
        callers=tuple((step.node, step.v) for step in players)[::-1],
    )


@dataclass
class _Moment:
    """A decision that is made between two steps.

    Its situation is worked out only when it is needed, since that lists every child so far.
    """

    decision: Decision
    trace: Trace
    before: int
    after: int

    @cached_property
    def situation(self) -> Situation:
        """What is known just before the decision."""
        step = self.trace[self.after]
        if self.decision is Decision.WINDOW:  # the step enters the child
            node = self.trace.tree.parents[step.node]
            child = step.node
        else:
            node = step.node
            child = step.child
        return situation_at(self.decision, Frame.at(self.trace, self.before), node, child)

    def context(self) -> StepContext:
        before = Frame.at(self.trace, self.before)
        after = Frame.at(self.trace, self.after)
        return context_for(self.situation, before, after)


def _with_decision(
    question: Question, decision: Decision, trace: Trace, before: int, after: int
) -> Question:
    """Give a question the misconceptions and the context of its decision, and return it.

    The decision is made between the steps with the indexes `before` and `after`.
    """
    moment = _Moment(decision, trace, before, after)
    shortcuts = question.predict if decision is Decision.RETURN else tuple
    question.predict = lambda: [*predictions(moment.situation), *shortcuts()]
    question.context = moment.context
    if question.skill == "deep cuts":
        question.context = lambda: without_windows(moment.context(), moment.situation)
    return question


def _with_its_working(frame: Frame, is_of_the_node: bool = False) -> str:
    """Return a step's equation and then its sentence; or those of the current node's value."""
    explanation = (
        frame.presenter.inspection(frame.current) if is_of_the_node else frame.presenter.narration()
    )
    return f"{explanation.working[-1 if explanation.continues_working else 0]}. {explanation.why}"


def window_question(frame: Frame) -> Question:
    """Return the question of which window a node is handed, at the step that enters it."""
    step = frame.step
    question = Question(
        label="starting window",
        answer_type=window_type(),
        answer=(step.alpha, step.beta),
        node=step.node,
        skill="windows",
        prompt=f"Which α and β does {phrases.node_name(frame.tree, step.node)} start with?",
        step=frame.index,
        explain=lambda given: frame.presenter.narration().why,
    )
    return _with_decision(question, Decision.WINDOW, frame.trace, frame.index - 1, frame.index)


def _v_question(frame: Frame) -> Question:
    """Return the question of what v becomes, at the step that takes a child's value in."""
    step = frame.step
    question = Question(
        label="v after",
        answer_type=NUMBER,
        answer=step.v,
        node=step.child,
        skill="values",
        prompt=f"What is v at {phrases.node_name(frame.tree, step.node)} now?",
        step=frame.index,
        explain=lambda given: _with_its_working(frame),
    )
    return _with_decision(question, Decision.V, frame.trace, frame.index - 1, frame.index)


def _update_question(frame: Frame) -> Question:
    """Return the question of what α and β become, at the step that updates them.

    An update just before a cut may be left out, as on a sheet.
    """
    step = frame.step
    last = frame.trace[frame.index - 1]
    following = frame.trace[frame.index + 1]
    before = (last.alpha, last.beta)
    after = (step.alpha, step.beta)
    is_last = following.event is Event.TEST and following.test_passed

    def comment(response: Response) -> str:
        if response.value == after:
            return ""
        return f"The search has {phrases.window_text(*after)}. {_UPDATE_COUNTS_TOO}"

    question = Question(
        label="window after",
        answer_type=window_type(before),
        answer=after,
        node=step.child,
        skill="updates",
        prompt=f"What are α and β at {phrases.node_name(frame.tree, step.node)} after the update?",
        step=frame.index,
        explain=lambda given: _with_its_working(frame),
        accepts=lambda given: is_last and given == before,
        comment=comment,
    )
    return _with_decision(question, Decision.BOUNDS, frame.trace, frame.index - 1, frame.index)


def _is_near_a_deep_cut(test: Frame) -> bool:
    """Return whether a test fails, with children left, against a bound from above the parent."""
    if test.step.test_passed or not test.move_order.siblings_after(test.step.child):
        return False
    cause = cut_cause(test)
    if cause is None or cause.via == NO_NODE:
        return False
    return cause.node != test.tree.parents[test.current]


def cut_question(test: Frame) -> Question:
    """Return the question of whether a node cuts at this test, with alpha-beta's misconceptions."""
    question = pruning.cut_question(test)
    assert question.step is not None
    if question.skill == "cuts" and _is_near_a_deep_cut(test):
        question.skill = "deep cuts"
    return _with_decision(question, Decision.CUT, test.trace, test.index - 1, question.step)


def value_question(end: Frame, node: int) -> Question:
    """Return the question of what a node returns, with alpha-beta's misconceptions."""
    question = depth_first.value_question(end, node)
    state = end.state(node)
    if state is None:
        return question
    step = end.return_index(node)
    if state.test_passed and end.move_order.siblings_after(state.child):
        question.skill = "cuts"
    is_clamped = end.settings.fail == "hard"
    question.key_text = state.bound_text.replace("≤", "<= ").replace("≥", ">= ").replace("∞", "inf")
    question.explain = lambda given: _with_its_working(Frame.at(end.trace, step), not is_clamped)
    return _with_decision(question, Decision.RETURN, end.trace, step - 1, step)


def has_false_tie(end: Frame) -> bool:
    """Return whether a child of the root returned the root's value as a mere bound."""
    return any(
        step.v == end.step.v and step.bound is not Bound.EXACT
        for step in end.returned_children(ROOT)
    )


def move_question(end: Frame) -> Question:
    """Return the question of the best move. It comes before the root returns and shows it."""
    question = depth_first.move_question(end)
    if has_false_tie(end):
        question.skill = "ties"
    return _with_decision(question, Decision.MOVE, end.trace, end.index - 2, end.index)


def step_questions(
    trace: Trace, decisions: Sequence[Decision], first_step: int = 0
) -> Iterator[Question]:
    """Yield a question for each of these kinds of decision, in the order of the search."""
    end = Frame.last(trace)
    for index in with_checkpoints(range(first_step, len(trace))):
        step = trace[index]
        match step.event:
            case Event.ENTER if Decision.WINDOW in decisions and step.node != ROOT:
                yield window_question(Frame.at(trace, index))
            case Event.FOLD if Decision.V in decisions:
                if trace.tree.kinds[step.node] is not CHANCE:
                    yield _v_question(Frame.at(trace, index))
            case Event.UPDATE if Decision.BOUNDS in decisions:
                yield _update_question(Frame.at(trace, index))
            # After the last child, only a test that passes is worth asking about.
            case Event.TEST if Decision.CUT in decisions:
                if step.test_passed or trace.move_order.siblings_after(step.child):
                    yield cut_question(Frame.at(trace, index))
            case Event.RETURN:
                yield depth_first.numbers_only(value_question(end, step.node))
            case Event.DONE if step.best != NO_NODE:
                yield move_question(end)


def worth_asking(trace: Trace, questions: Sequence[Question]) -> list[Question]:
    """Return the questions without most of the tests that fail.

    The first failure against an infinite bound is kept. So are the closest other failures, as many
    as there are cuts, so that `y` is no safe guess.
    """
    gaps: dict[Question, Value] = {}
    unbounded = []
    for question in questions:
        if question.part != PRUNED or question.is_a_tie:
            continue
        if question.step is None or trace[question.step].test_passed:
            continue
        test = Frame.at(trace, question.step)
        limit = pruning.cut_limit(test)
        if is_finite(limit):
            gaps[question] = max(test.step.v - limit, limit - test.step.v)
        else:
            unbounded.append(question)
    most = max(_FEWEST_FAILED_TESTS, len(trace.cut_steps))
    dropped = {*sorted(gaps, key=gaps.__getitem__)[most:], *unbounded[1:]}
    return [question for question in questions if question not in dropped]


def last_bounds(end: Frame, node: int, slot: str) -> list[Value]:
    """Return each value that counts as a node's last α or β; none, if it is never visited.

    Courses differ on whether a node's own bound is updated before the test that ends it. This
    convention's value comes first.
    """
    state = end.state(node)
    if state is None:
        return []
    is_alpha = slot == ALPHA
    values = [state.alpha if is_alpha else state.beta]
    if state.test_passed and is_alpha == (end.tree.kinds[node] is MAX):
        handed = end.trace[end.entry_index(state.child)]
        before = handed.alpha if is_alpha else handed.beta
        choose = max if is_alpha else min
        values += [before, choose(before, end.final_state(state.child).v)]
    return values


def _bound_labels(bound: str, node: str) -> tuple[str, ...]:
    """Return the labels that a learner may type for a node's α or β, such as `alpha at B`."""
    return f"{bound} {node}", f"{bound} at {node}", f"{bound} of {node}", f"{bound}({node})"


def bound_question(end: Frame, node: int, slot: str) -> Question:
    """Return the question of a player's node's last α or β."""
    tree = end.tree
    values = last_bounds(end, node, slot)
    word = _BOUND_WORDS[slot]
    name = tree.name(node)
    is_movers_bound = (slot == ALPHA) == (tree.kinds[node] is MAX)
    step = (
        end.entry_index(node)
        if values and not is_movers_bound
        else depth_first.last_step_of(end, node)
    )
    aliases = _bound_labels(word, name) + (_bound_labels(word, "root") if node == ROOT else ())

    def explain(given: Value | None) -> str:
        if not values:
            return depth_first.narration_text(end.trace, step)
        entry = end.trace[end.entry_index(node)]
        start = entry.alpha if slot == ALPHA else entry.beta
        return explain_bound(end.tree, node, slot, start, values[0])

    def comment(response: Response) -> str:
        if not values or response.value == values[0]:
            return ""
        here = phrases.node_name(tree, node)
        return f"The key has {slot} = {show(values[0])} at {here}. {_UPDATE_COUNTS_TOO}"

    return Question(
        label=f"{word} {name}",
        caption=f"{slot} at {name}",
        answer_type=NODE_VALUE,
        answer=values[0] if values else None,
        node=node,
        slot=slot,
        part=WINDOWS,
        skill="updates" if is_movers_bound else "windows",
        aliases=aliases,
        step=step,
        weight=1 if values else 0,
        explain=explain,
        accepts=values.__contains__,
        comment=comment,
    )


def explain_bound(tree: Tree, node: int, slot: str, start: Value, last: Value) -> str:
    """Return why a node's α or β, which began at `start`, ends at `last`."""
    player = tree.kinds[node]
    if (slot == ALPHA) == (player is MAX):
        source = "starts with" if node == ROOT else "is handed"
        return (
            f"{phrases.node_subject(tree, node)} {source} {slot} = {show(start)}. "
            f"{player.name} changes it only for a better v, so it ends at {show(last)}."
        )
    if node == ROOT:
        return f"{player.name} never changes {slot}, which at the root starts at {show(last)}."
    here = phrases.node_name(tree, node)
    return f"{player.name} never changes {slot}, so {here} keeps what it was handed: {show(last)}."
