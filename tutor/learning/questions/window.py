"""The questions on a starting window: the cuts that it adds, and what the result proves."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import ClassVar

from tutor.algorithms.alphabeta.cuts import cut_cause
from tutor.core.editing import filled_tree
from tutor.core.frame import Frame
from tutor.core.node_rules import player_rule
from tutor.core.options import WINDOW
from tutor.core.run import record_trace, true_values
from tutor.core.settings import Settings
from tutor.core.steps import Bound, Event
from tutor.core.trace import Trace
from tutor.core.tree import NO_NODE, ROOT, Kind, Tree
from tutor.core.values import INF, Value, is_finite, show
from tutor.explain import phrases
from tutor.formats.document import Document
from tutor.learning.answers.numbers import CLAIM, Claim
from tutor.learning.question import (
    PRUNED,
    VALUES,
    Answers,
    Key,
    Misconception,
    Prediction,
    Question,
    fixed_predictions,
)
from tutor.learning.questions import depth_first, pruning
from tutor.learning.questions.alphabeta import from_trace
from tutor.learning.questions.depth_first import step_context
from tutor.learning.questions.generator import Level, WrappingGenerator
from tutor.render.terminal.highlights import VALUE
from tutor.system.text import listed

ROOT_BOUND = "bound"  # a part of a sheet

_LESSON = "aspiration"
_WINDOW_SKILL = "given windows"
_RESULT_SKILL = "root bounds"

IGNORED = Misconception(
    "ignoring the starting window",
    "The root's α and β are handed down like any others, and cut like any others.",
    _LESSON,
)
TAKEN_AS_EXACT = Misconception(
    "taking the root's bound for its value",
    "A result outside the window only says which side the true value is on.",
    _LESSON,
)
REVERSED = Misconception(
    "reversing the root's bound",
    "At or below α it is an upper bound; at or above β, a lower.",
    _LESSON,
)
UNREAD = Misconception(
    "giving the true value",
    "The search returns what it found, and may have skipped the true value.",
    _LESSON,
)


def _is_by_the_window(frame: Frame) -> bool:
    """Return whether the current node's cut test is against a bound of the starting window."""
    cause = cut_cause(frame)
    return cause is not None and cause.node == NO_NODE


def _has_a_cut_by_the_window(tree: Tree, settings: Settings) -> bool:
    """Return whether the search of a tree makes a cut against its starting α or β."""
    trace = record_trace(tree, settings)
    return any(_is_by_the_window(Frame.at(trace, index)) for index in trace.cut_steps)


def _starting_window(frame: Frame) -> str:
    """Return the root's starting window as text, such as `α = 2, β = 6`."""
    return phrases.window_text(*frame.settings.option_range(WINDOW))


def _window_question(frame: Frame) -> Question:
    """Return the question of which window a child of the root is handed, as it is entered."""
    step = frame.step
    parent = frame.trace[frame.index - 1]
    alpha, beta = frame.settings.option_range(WINDOW)
    unaided = (-INF if step.alpha == alpha else step.alpha, INF if step.beta == beta else step.beta)
    hints = (
        "A player's node hands down its window as it stands.",
        f"The root now holds {phrases.window_text(parent.alpha, parent.beta)}.",
    )
    return replace(
        from_trace.window_question(frame),
        skill=_WINDOW_SKILL,
        predict=fixed_predictions((IGNORED, unaided)),
        context=step_context(frame, f"The root was given {_starting_window(frame)}.", hints),
    )


def _cut_question(test: Frame) -> Question:
    """Return the question of whether the current node cuts at this test, with its hints."""
    question = pruning.cut_question(test)
    step = test.step
    plain = question.predictions
    ignored = [Prediction(IGNORED, False, habit=IGNORED)] if _is_by_the_window(test) else []
    player = player_rule(test.tree.kinds[step.node])
    sign = player.relation(test.settings.prune)
    hints = (
        "MAX cuts when v reaches β, and MIN when v falls to α, wherever they came from.",
        f"Is {show(step.v)} {sign} {show(pruning.cut_limit(test))}?",
    )
    here = phrases.node_name(test.tree, step.node)
    return replace(
        question,
        skill=_WINDOW_SKILL,
        predict=lambda: [*ignored, *plain],
        context=step_context(
            test,
            f"{player.name} moves at {here}, where v = {show(step.v)}.",
            hints,
            spoken=f"It holds {phrases.window_text(step.alpha, step.beta)}.",
        ),
    )


def _result_question(frame: Frame) -> Question:
    """Return the question of what the root returns, at the step where it does."""
    values = [child.bound_text for child in frame.returned_children(ROOT)]
    returned = f"Its children returned {listed(values)}."
    rule = "It returns its v, even from outside the window."
    if frame.settings.fail == "hard":
        rule = "Fail-hard keeps it within the window."
    situation = f"The root was given {_starting_window(frame)}."
    return replace(
        depth_first.numbers_only(depth_first.value_question(frame, ROOT)),
        skill=_RESULT_SKILL,
        prompt="What number does the root return?",
        predict=fixed_predictions((UNREAD, true_values(frame.tree, frame.settings)(ROOT))),
        context=step_context(frame, situation, (rule, returned), spoken=returned, hides=True),
    )


def _bound_question(frame: Frame, sign: int = 1) -> Question:
    """Return the question of what the result proves, at the step where the root returns.

    `sign` is -1 if a learner writes the root's value from MIN's side.
    """
    result = frame.trace.result
    alpha, beta = frame.settings.option_range(WINDOW)
    value = show(result.value)
    window = _starting_window(frame)

    def by_the_window(value: Value) -> Bound:
        if value <= alpha:
            return Bound.UPPER
        return Bound.LOWER if value >= beta else Bound.EXACT

    def follows(claim: Claim, answers: Answers) -> bool:
        written = answers.get((ROOT, VALUE))
        if written is None:
            return False
        for_max = sign * written
        return claim.agrees_with(Claim(by_the_window(for_max), for_max))

    usual = by_the_window(result.value)
    remark = f"The search finds {value}. {frame.trace.report.remarks()[0]}"
    proved = result.bound or usual  # the cuts may happen to prove more than the window does
    opposite = {Bound.LOWER: Bound.UPPER, Bound.UPPER: Bound.LOWER}.get(usual, usual)
    hints = (
        "Only a result inside the window is sure to be exact.",
        f"Compare {value} with {window}.",
    )
    return Question(
        label="true value",
        answer_type=CLAIM,
        answer=Claim(usual, result.value),
        part=ROOT_BOUND,
        skill=_RESULT_SKILL,
        prompt="What does the search prove about the true value, for MAX: that it is exactly what "
        "was found, at least that, or at most that?",
        aliases=("bound",),
        step=frame.index,
        explain=lambda given: remark,
        accepts=lambda claim: claim.agrees_with(Claim(proved, result.value)),
        comment=lambda response: remark if proved is not usual else "",
        predict=fixed_predictions(
            (TAKEN_AS_EXACT, Claim(Bound.EXACT)), (REVERSED, Claim(opposite))
        ),
        follows=follows,
        context=step_context(
            frame, f"The root was given {window}, and returns {value}.", hints, hides=True
        ),
    )


class WindowQuestions(WrappingGenerator):
    """Asks about the cuts that a starting window adds, and what the result then proves."""

    option = "window"
    lesson = _LESSON
    misconceptions: ClassVar[Sequence[Misconception]] = (IGNORED, TAKEN_AS_EXACT, REVERSED, UNREAD)
    levels: ClassVar[Mapping[str, Level]] = {
        "window": Level(
            about="A starting window: its cuts, and the root's bound.",
            skills=(_WINDOW_SKILL, _RESULT_SKILL),
            exam_about="A starting window, and the root's bound.",
            exam_parts=(VALUES, PRUNED, ROOT_BOUND),
        )
    }
    parts: ClassVar[Mapping[str, int]] = {VALUES: 4, PRUNED: 4, ROOT_BOUND: 1}
    instructions: ClassVar[Mapping[str, str]] = {ROOT_BOUND: "Say what the result proves."}

    def prepare_practice(self, document: Document) -> Document:
        """Return the document with a window. If it has none, one is chosen that makes a cut."""
        tree = document.tree
        settings = document.settings
        value = true_values(tree, settings)(ROOT)
        if WINDOW in settings.active_options:
            return document
        near = value if is_finite(value) else 0
        choices = [
            settings.with_changes(window=(near + low, near + low + 3)) for low in (1, -4, 2, -5, -1)
        ]
        Random(str([tree.value(leaf) for leaf in tree.leaves()])).shuffle(choices)
        cutting = (choice for choice in choices if _has_a_cut_by_the_window(tree, choice))
        return document._replace(settings=next(cutting, choices[0]))

    def step_questions(self, trace: Trace, level: str, is_thorough: bool) -> Iterator[Question]:
        for frame in depth_first.frames_of(trace):
            step = frame.step
            if frame.event is Event.ENTER and trace.tree.depths[step.node] == 1:
                yield _window_question(frame)
            elif frame.event is Event.TEST and frame.move_order.siblings_after(step.child):
                yield _cut_question(frame)
            elif frame.event is Event.RETURN and step.node == ROOT:
                yield _result_question(frame)
                prompt = (
                    f"What does the search prove: that the true value is exactly {show(step.v)}, "
                    "at least that, or at most that?"
                )
                yield replace(_bound_question(frame), prompt=prompt)

    def rules(self, document: Document) -> list[str]:
        sentences = document.settings.implementation.question_premises(document.settings)
        if self.inner.value_sign(document.tree, ROOT) < 0:
            sentences.append("That window is from MAX's side.")
        return [*sentences, *super().rules(document)]

    def part_questions(self, end: Frame, part: str) -> Iterable[Question]:
        if part == ROOT_BOUND:
            returning = Frame.at(end.trace, end.return_index(ROOT))
            return [_bound_question(returning, self.inner.value_sign(end.tree, ROOT))]
        return self.inner.part_questions(end, part)

    def rework(self, end: Frame, parts: Sequence[str], answers: Answers) -> Mapping[Key, Question]:
        return self.inner.rework(end, parts, answers)

    def random_practice_tree(self, random: Random, root: Kind) -> Tree:
        return filled_tree((2, 2, 2), random.sample(range(-3, 13), 8), root)

    def is_worth_practising(self, document: Document) -> bool:
        document = self.prepare_practice(document)
        return _has_a_cut_by_the_window(document.tree, document.settings)
