"""The one question that a class is asked about what a search does next."""

from collections.abc import Iterable, Iterator

from tutor.core.frame import Frame
from tutor.core.steps import Event
from tutor.core.trace import Trace
from tutor.core.tree import CHANCE
from tutor.explain import phrases
from tutor.learning.answers.numbers import NUMBER
from tutor.learning.question import MOVE, Question, context_of, fixed_explanation
from tutor.learning.questions import pruning
from tutor.learning.questions.catalogue import generator, generator_for
from tutor.learning.questions.depth_first import step_context
from tutor.learning.questions.generator import WrappingGenerator
from tutor.system.errors import TutorError
from tutor.system.jobs import with_checkpoints

_NO_HINTS = ("", "")


def next_question(trace: Trace, step: int) -> Question:
    """Return the question on the first decision that a finished search makes after this step.

    Practice's own question is used where it has one, since that knows the misconceptions.
    Raise TutorError if the search decides nothing more.
    """
    candidates = [
        _first_after(step, trace, _practice_questions(trace, step)),
        _first_after(step, trace, _basic_questions(trace, step)),
    ]
    questions = [question for question in candidates if question]
    if not questions:
        raise TutorError("The search decides nothing more, so there is nothing to ask.")
    question = min(questions, key=lambda question: context_of(question).before.index)
    context = context_of(question)
    if context.after.event is Event.TEST:  # its answer is shown with any cut that follows
        context = context._replace(after=pruning.frame_after_test(context.after))
    question.context = lambda: context
    return question


def _first_after(step: int, trace: Trace, questions: Iterable[Question]) -> Question | None:
    """Return the first question that a later step of this very search answers, or None.

    The best move is left out, since to judge it may take a search of the whole tree.
    """
    for question in questions:
        if question.context is None or question.slot == MOVE:
            continue
        context = question.context()
        if context.before.trace is trace and step <= context.before.index < context.after.index:
            return question
    return None


def _practice_questions(trace: Trace, step: int) -> Iterable[Question]:
    """Return the questions that practice has on this search, which may be none."""
    if trace.tree.has_unknowns:  # those questions are on every value that a letter could have
        return ()
    try:
        own_generator = generator_for(trace.tree, trace.settings)
    except TutorError:
        return ()
    algorithm = trace.settings.algorithm
    if isinstance(own_generator, WrappingGenerator) and own_generator.algorithm != algorithm:
        return ()  # its questions at a step are worded for one algorithm
    return own_generator.questions_after(trace, step)


def _basic_questions(trace: Trace, step: int) -> Iterator[Question]:
    """Yield the questions that any depth-first search can ask: what v becomes, and if it cuts."""
    tree = trace.tree
    has_numbers = not (tree.utilities or tree.has_unknowns)
    for index in with_checkpoints(range(step + 1, len(trace))):
        frame = Frame.at(trace, index)
        if frame.event not in (Event.TEST, Event.FOLD) or frame.presenter.question() is None:
            continue
        if frame.event is Event.TEST:
            yield _cut_question(frame)
        elif has_numbers and tree.kinds[frame.current] is not CHANCE:
            yield _v_question(frame)


def _cut_question(test: Frame) -> Question:
    """Return the question of whether the current node cuts at this test."""
    question = pruning.cut_question(test)
    here = phrases.node_subject(test.tree, test.current)
    situation = f"{here} has searched {phrases.node_name(test.tree, test.step.child)}."
    question.context = step_context(test, situation, _NO_HINTS)
    return question


def _v_question(fold: Frame) -> Question:
    """Return the question of what v becomes, in the words that the search has for that."""
    asked = fold.presenter.question()
    assert asked is not None
    narration = fold.presenter.narration()
    sign = generator(fold.settings.algorithm).value_sign(fold.tree, fold.current)
    return Question(
        label="v after",
        answer_type=NUMBER,
        answer=sign * fold.step.v,
        node=fold.step.child,
        skill="values",
        prompt=asked.why,
        step=fold.index,
        explain=fixed_explanation(f"{narration.working[-1]}. {narration.why}"),
        context=step_context(fold, "", _NO_HINTS),
    )
