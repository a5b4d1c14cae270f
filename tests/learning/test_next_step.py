"""The question that a class is asked about a lecture's next step."""

import pytest

from tests.support.learners import Careful, kind_of
from tests.support.reference import AlphaBeta
from tests.support.samples import searches
from tests.support.sampling import sampled
from tutor.core.frame import Frame
from tutor.core.run import record_trace
from tutor.core.steps import Event
from tutor.formats.sources import example, example_names
from tutor.learning.questions.next_step import next_question
from tutor.system.errors import TutorError

OPTIONS = [
    {},
    {"algorithm": "minimax"},
    {"algorithm": "negamax"},
    {"algorithm": "alphabeta", "table": "yes"},
    {"algorithm": "negamax", "window": "2,5"},
    {"algorithm": "alphabeta", "transform": "2*u"},
    {"algorithm": "mcts", "iterations": 8},
]


def every_question(trace, most=60):
    """Yield the questions of a teacher who asks, reveals, and asks again."""
    step = 0
    for _ in range(most):
        try:
            question = next_question(trace, step)
        except TutorError:
            return
        context = question.context()
        assert step <= context.before.index < context.after.index
        yield question
        step = context.after.index


@pytest.mark.parametrize("count", [12, pytest.param(200, marks=pytest.mark.slow)])
def test_values_windows_and_cuts_are_the_references(count):
    asked = 0
    for reference, tree, settings in searches(count):
        rules = settings._asdict()
        prune = None if rules.pop("algorithm") == "minimax" else rules["prune"]
        del rules["extras"]
        expected = AlphaBeta(reference, **{**rules, "prune": prune})
        for question in every_question(record_trace(tree, settings)):
            context = question.context()
            path = tuple(tree.path(context.node))
            asked += 1
            match kind_of(question):
                case "return":
                    assert question.answer == expected.returned[path]
                case "window":
                    assert question.answer == expected.handed[tuple(tree.path(question.node))]
                case "cut":
                    searched = len(context.before.returned_children(context.node))
                    skipped = len(expected.skipped.get(path, ()))
                    is_last_searched = searched + skipped == len(expected.tried[path])
                    assert question.answer == (skipped > 0 and is_last_searched)
                case _:
                    assert question.is_right(question.answer_type.parse(Careful(question).typed()))
    assert asked > 5 * count


@pytest.mark.parametrize(
    ("name", "options"),
    sampled([(name, options) for name in example_names() for options in OPTIONS], every=23),
)
def test_any_search_asks_only_what_its_next_steps_then_show(name, options):
    try:
        document = example(name).with_overrides({**options, "depth": example(name).settings.depth})
        trace = record_trace(document.tree, document.settings)
    except TutorError:
        return  # the lecture could not have been given either
    for question in every_question(trace):
        answer_type = question.answer_type
        after = question.context().after
        assert question.is_right(answer_type.parse(answer_type.show(question.answer)))
        assert question.explain(question.answer)
        if question.prompt.startswith("Does"):
            assert question.answer == (after.event is Event.CUT)
        elif "What is v" in question.prompt:
            shown = after.presenter.narration().working[-1].rpartition("= ")[2]
            assert answer_type.same(
                answer_type.read(shown.partition(" ")[0]).value, question.answer
            )


def test_steps_that_decide_nothing_are_passed_over():
    document = example("deep-cut")
    trace = record_trace(document.tree, document.settings)
    question = next_question(trace, 0)
    assert Frame.at(trace, 1).event is Event.LEAF
    assert (question.prompt, question.answer) == ("What is v at A now?", 10)
    with pytest.raises(TutorError, match="decides nothing more"):
        next_question(trace, len(trace) - 1)
