import json
import re

import pytest

from tests.support.samples import frames
from tutor.core.frame import Frame
from tutor.core.run import record_trace
from tutor.core.settings import Settings
from tutor.formats.reading import read_text
from tutor.formats.sources import load


def narrate(frame):
    return frame.presenter.narration()


def inspect(frame, node):
    return frame.presenter.inspection(node)


@pytest.mark.parametrize(
    ("source", "step", "words"),
    [
        ("[2,[[[1,0],1]]]", 19, "The 1 from E was a bound, so this need not be a tie"),
        ("[2,[2,2]]", 13, "A bound need not be a tie"),
        ("[2,2]", 7, "On a tie the earlier child keeps its place"),
    ],
)
def test_only_two_exact_values_are_called_a_tie(source, step, words):
    assert words in narrate(Frame(record_trace(load(source).tree, Settings()), step - 1)).why


@pytest.mark.parametrize("name", ["I", "it", "You", "WE"])
def test_no_name_reads_as_a_pronoun(name):
    shape = json.dumps(
        {"children": [{"children": [3, 5]}, {"children": [2, {"children": [1, 9]}]}]}
    )
    tree = read_text(shape).tree
    for node in range(len(tree)):
        drafts = tree.drafts()
        for number, draft in enumerate(drafts):
            draft.name = name if number == node else f"n{number}"
        trace = record_trace(type(tree)(drafts[0]), Settings())
        sentences = [
            explanation.why for f in frames(trace) for explanation in (narrate(f), inspect(f, node))
        ]
        text = (
            " ".join(sentences)
            .replace("it is", "")
            .replace("skip it", "")
            .replace(f"ode {name}", "")
        )
        assert f"ode {name}" in " ".join(sentences)
        assert not re.search(rf"(?:\. |(?:at|to|from|So|skips) ){name}\b", text)


def first_cut(source, **options):
    document = load(source).with_overrides({"algorithm": "alphabeta", **options})
    trace = record_trace(document.tree, document.settings)
    return Frame(trace, trace.cut_steps[0])


def test_a_cut_shows_its_working_and_names_its_cause():
    explanation = narrate(first_cut("worked-example"))
    assert explanation.working == [
        "v = min(∞, -3) = -3",
        "β = min(∞, -3) = -3",
        "v ≤ α ?  -3 ≤ 4  yes: cut",
    ]
    assert "MAX is already sure of 4 at A, by moving to B" in explanation.why


def test_a_deep_cut_names_the_far_ancestor():
    why = narrate(first_cut("deep-cut")).why
    assert "sure of 10 at A, 3 levels up" in why and "deep cut" in why


def test_a_cut_that_the_parent_alone_would_make_is_not_called_deep():
    assert "deep" not in narrate(first_cut("[10, [20, [5, [4, 2]]]]")).why


def test_a_pruned_node_says_that_no_value_there_matters():
    frame = first_cut("worked-example")
    assert "No value at N could change the result" in inspect(frame, 13).why
    assert "not been reached" in inspect(Frame(frame.trace, frame.index - 1), 13).why


def test_a_fail_hard_value_says_where_it_came_from():
    trace = first_cut("[[3,5],[2,9]]", convention="fail-hard").trace
    assert "edge in place of v = 2" in inspect(Frame(trace, len(trace) - 1), 2).why


def test_the_listing_follows_the_convention():
    def body(convention):
        code = first_cut("worked-example", convention=convention).presenter.listing()
        assert code.lines[code.current].strip().startswith("if")
        return [line.strip() for line in code.lines[3:]]

    assert body("aima4") == ["β = min(β, v)", "if v ≤ α: return v", "return v"]
    assert body("aima3") == ["if v ≤ α: return v", "β = min(β, v)", "return v"]
    assert body("cs188") == ["if v < α: return v", "β = min(β, v)", "return v"]
    assert body("fail-hard") == ["if v ≤ α: return α", "β = min(β, v)", "return β"]


def whole_story(source):
    return " ".join(
        narrate(frame).why for frame in frames(record_trace(load(source).tree, Settings()))
    )


def test_a_test_passed_after_the_last_child_is_not_called_a_cut():
    assert "Nothing is left to skip, so this is not a cut" in whole_story("[[[1,4],[2,6]]]")


def test_the_last_step_says_when_the_other_equality_rule_differs():
    assert "Strict pruning would read different leaves" in whole_story("[[10],[10,0]]")
    assert "different leaves" not in whole_story("[[3,5],[2,9]]")


def test_a_chance_node_says_why_it_does_not_cut():
    assert "Any child can move an average, so there is no cut here" in whole_story("chance")
