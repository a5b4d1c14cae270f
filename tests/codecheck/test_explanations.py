"""What a report says about a wrong value, and about a program that could not be checked."""

import ast
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.checking import ALPHABETA, MINIMAX, faults, findings_for, sample_program, verdict
from tests.support.planted import changed, host
from tests.support.sampling import sampled
from tutor.codecheck.harness.call_graph import recursive_names

FIRST_WRONG = re.compile(
    r"is at (\w+), where line (\d+) returns (\S+) and the right value is ([^ ,]+)\b"
)


def true_value(case, node, level):
    """Return the node's minimax value, worked out without the tutor's own searches."""
    tree = case.tree()
    if tree.is_leaf(node) or level == case.depth:
        return tree.value(node)
    values = [true_value(case, child, level + 1) for child in tree.children(node)]
    return max(values) if case.kind_at(level).value == "max" else min(values)


@pytest.mark.parametrize(
    ("source", "code"),
    sampled(
        [
            (
                changed(
                    MINIMAX, "return node.value", "return abs(node.value) if depth else node.value"
                ),
                "abs",
            ),
            (changed(host("nodes"), "value < best", "value > best"), "return best, move"),
            (changed(host("berkeley"), "value < best", "value > best"), "return best, move"),
            (changed(host("aima"), "best = min(best", "best = max(best"), "return best"),
            (changed(host("row"), "nodeIndex * 2 + side", "nodeIndex + side"), "values[nodeIndex]"),
            (changed(host("negamax"), "color * node.value", "abs(node.value)"), "abs"),
        ],
        every=3,
    ),
)
def test_the_first_wrong_value_is_shown_with_its_line(source, code):
    (fault,) = faults(source)
    assert code in source.split("\n")[fault.line - 1]
    tree = fault.case.tree()
    if found := FIRST_WRONG.search(fault.message):
        name, line, own, right = found.groups()
        node = next(node for node in range(len(tree)) if tree.name(node) == name)
        assert float(right) == true_value(fault.case, node, tree.depths[node])
        assert int(line) == fault.line and own != right
    else:  # it is the root's
        assert len(tree) == 1 or not fault.case.depth or "It returns" in fault.message


def test_a_bound_is_not_taken_for_the_first_wrong_value():
    source = changed(
        ALPHABETA, "    return v", "    return v + (depth == 3 and len(node.children) == 3)"
    )
    (fault,) = faults(source)
    assert fault.mistake is None and "return v +" in source.split("\n")[fault.line - 1]


@pytest.mark.slow
def test_on_a_board_the_first_wrong_score_is_shown():
    source = changed(host("nine_cells"), "10 - depth", "1 - depth", "depth - 10", "depth - 1")
    (fault,) = faults(source)
    assert "returns 0, which means a draw" in fault.message
    assert "depth" in source.split("\n")[fault.line - 1]


@pytest.mark.parametrize(
    ("name", "old", "new"),
    sampled(
        [
            ("lists", "return tree", "return tree if tree != -7 else 7"),
            ("berkeley", "depth == self.depth", "depth != self.depth"),
            ("aima", "max(alpha, best)", "max(beta, best)"),
            ("row", "return best", "return alpha"),
            ("row", "best = max(best", "best = min(best"),
            ("nodes", "node.evaluate(), None", "node.evaluate() or 1, None"),
            ("nine_cells", "(0, 3, 6)", "(1, 3, 6)"),
        ],
        every=4,
    ),
)
def test_a_mistake_that_no_model_reproduces_is_not_named(name, old, new):
    (fault,) = faults(changed(host(name), old, new))
    assert fault.mistake is None


@pytest.mark.parametrize(
    ("name", "words"),
    sampled(
        [
            ("counter_object_parameter", "does not know what to pass as `tally`"),
            ("connect_four_grid", "rules are in four, open_columns and landing"),
            ("board_made_in_later_method", "set only in new_round()"),
            ("board_search_by_another_name", "--function getBestMove"),
            ("board_with_number_codes", "cannot build the kind of board"),
            ("mit_6034_state", "asks for `snapshot`"),
        ],
        every=6,
    ),
)
def test_the_reason_for_no_verdict_is_the_true_one(name, words):
    finding = findings_for(sample_program(name))[0]
    assert finding.verdict.value == "unchecked" and words in finding.reason
    assert not re.search("3×3|Fix|misspelt", finding.reason)
    ast.parse("\n".join(finding.adapter_lines))


def with_adapter(source, *blanks):
    """Return the program with the lines that its report suggests, and each `...` filled in."""
    lines = "\n".join(findings_for(source)[0].adapter_lines)
    for blank in blanks:
        lines = lines.replace("...", blank, 1)
    return f"{source}\n{lines}\n"


@pytest.mark.parametrize(
    ("name", "blanks", "old", "new"),
    sampled(
        [
            ("counter_object_parameter", ["Tally()"], "max(pair)", "pair[0]"),
            (
                "mit_6034_state",
                ["self.node.value", "self.node", "map(Position, self.node.children)", "_[0].value"],
                "not maximize",
                "maximize",
            ),
        ],
        every=2,
    ),
)
def test_the_printed_lines_get_a_program_its_verdict(name, blanks, old, new):
    source = with_adapter(sample_program(name), *blanks)
    assert (verdict(source), verdict(changed(source, old, new))) == ("right", "fault")


IN_PLACE = """
def search(game_state, is_max):
    if game_state.game_over():
        return game_state.tally()[0]
    values = []
    for move in game_state.legal_moves():
        game_state.push(move)
        values.append(search(game_state, not is_max))
        game_state.undo()
    return max(values) if is_max else min(values)
"""


@pytest.mark.slow
def test_the_printed_lines_suit_a_search_that_takes_its_moves_back():
    assert verdict(with_adapter(IN_PLACE, "[self.node.value]")) == "right"


def test_a_move_that_the_search_makes_up_is_given_as_the_reason():
    source = changed(host("aima"), "game.result(state, move)", "game.result(state, (0, 0))")
    finding = findings_for(source)[0]
    assert finding.verdict.value == "unchecked" and "makes up its own moves" in finding.reason


def test_a_caller_that_was_not_checked_is_named():
    finding = findings_for(f"{MINIMAX}\ndef solve(root):\n    return minimax(root, 3, False)")[0]
    assert finding.remarks == ("It is also called from solve. That was not checked.",)


@pytest.mark.slow
def test_no_mistake_is_named_where_two_would_allow_the_same_moves():
    source = changed(
        sample_program("cs50_list_and_no_terminal_test"),
        "def value(b):",
        "def value(b, flip):",
        "(max if player(b)==X else min)(value(result(b,a))",
        "(max if (player(b)==X) != flip else min)(value(result(b,a), flip)",
        "value(result(board,a))",
        "value(result(board,a), player(board)==O)",
    )
    fault = faults(source, functions=["minimax"])[0]
    assert fault.mistake is None or "swapping" in fault.mistake.name


def test_a_wrapper_is_not_told_to_take_the_form_that_it_has():
    wrapper = (
        "def minimax(node, depth, maximizing):\n    return search(node.top(), depth, maximizing)"
    )
    helper, outer = findings_for(MINIMAX.replace("minimax", "search") + wrapper)
    assert helper.verdict.value == "right" and not outer.adapter_lines
    assert "It calls search, which is right" in outer.reason and "template" not in outer.reason


@given(st.lists(st.sets(st.sampled_from("abcdef"), max_size=2), min_size=6, max_size=6))
def test_recursive_functions_are_those_that_reach_themselves(callees):
    graph = dict(zip("abcdef", callees, strict=True))
    reached = graph
    for _ in graph:
        reached = {name: own.union(*map(graph.get, own)) for name, own in reached.items()}
    assert recursive_names(graph) == {name for name in graph if name in reached[name]}
