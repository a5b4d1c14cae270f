"""Every planted mistake is caught, on a tree or a board that shows it."""

import re

import pytest

from tests.support.checking import faults, findings_for, verdict
from tests.support.planted import HOSTS, PLANTED, changed, host
from tests.support.sampling import sampled
from tutor.api import solve

# Caught, but not named: no model of a mistake gives the same answers.
UNNAMED = {
    ("aima", "updating the wrong one"),
    ("berkeley", "swapping α and β"),
    ("negamax", "not negating"),
    ("nine_cells", "not changing player"),
    ("nine_cells", "depth outweigh"),
    ("nodes", "swapping α and β"),
    ("row", "child's index"),
    ("row", "where the value belongs"),
}
# Named by what the mistake makes the program do.
EFFECTS = {
    ("berkeley", "one ghost"): "moving the wrong agent",
    ("negamax", "wrong window"): "never cutting",
    ("row", "swapping α and β"): "a wrong window",
}
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def move_outcome(cells, move):
    """Return 1, 0 or -1 as this move wins, draws or loses, worked out without the tutor."""
    mark = "X" if cells.count("X") == cells.count("O") else "O"
    cells = cells[:move] + mark + cells[move + 1 :]
    if any(cells[a] == cells[b] == cells[c] == mark for a, b, c in LINES):
        return 1
    return -max((move_outcome(cells, cell) for cell in range(9) if cells[cell] == "."), default=0)


@pytest.mark.parametrize("name", sampled(sorted(path.stem for path in HOSTS.iterdir()), every=12))
def test_each_host_is_right(name):
    assert verdict(host(name)) == "right"


@pytest.mark.parametrize(
    "planted", sampled(PLANTED, every=50), ids=lambda p: f"{p.host}: {p.mistake}"
)
def test_a_planted_mistake_is_caught_truly_and_named(planted):
    (fault,) = faults(planted.source)
    key = planted.host, planted.mistake
    if fault.mistake:
        names = planted.mistake, EFFECTS.get(key, planted.mistake)
        assert any(name in fault.mistake.name for name in names)
    else:
        assert key in UNNAMED
    if fault.board and (move := re.search(r"move=(\d)", fault.tutor_arguments[-1])):
        empty_cells = [cell for cell in range(9) if fault.board[cell] == "."]
        best = max(move_outcome(fault.board, cell) for cell in empty_cells)
        assert move_outcome(fault.board, int(move[1]) - 1) < best
        assert ("miss" in fault.message) == (best == 1)
    elif said := re.search(r"(?:right value is|; .* is worth) (-?[\d.]+)\.", fault.message):
        options = {
            "root": "max" if fault.case.maximizing else "min",
            "depth": fault.case.depth_limit,
        }
        assert solve(fault.case.text(), **options)["value"] == float(said[1])


@pytest.mark.slow
def test_the_board_shown_is_a_smallest_one():
    (fault,) = faults(changed(host("cs50"), " + DIAGONALS", ""))
    assert fault.board.count(".") == 2  # with one empty cell there is no choice


@pytest.mark.slow
def test_a_program_that_wins_slowly_is_right_with_a_remark():
    slow = changed(host("nine_cells"), "10 - depth", "10", "depth - 10", "-10")
    (slow_winner,) = findings_for(slow)
    (quick_winner,) = findings_for(host("nine_cells"))
    assert slow_winner.verdict.value == "right" and "as soon as it can" in slow_winner.remarks[0]
    assert quick_winner.remarks == ()


@pytest.mark.slow
@pytest.mark.parametrize(
    "source",
    sampled(
        [
            changed(host("berkeley_chance"), "max(actions", "max(actions[::-1]"),
            changed(host("nine_cells"), "range(9)", "(4, 8, 0, 2, 6, 1, 3, 5, 7)"),
        ],
        every=2,
    ),
)
def test_any_of_the_tied_best_moves_is_right(source):
    assert verdict(source) == "right"


@pytest.mark.slow
def test_berkeleys_equality_rule_holds_for_each_player():
    source = changed(host("berkeley"), "best > beta", "best >= beta")
    assert verdict(source) == verdict(source, convention="cs188") == "fault"
    assert verdict(host("berkeley"), convention="cs188") == "right"


@pytest.mark.parametrize(
    ("name", "old", "new", "mistake"),
    sampled(
        [
            ("berkeley", "getLegalActions(agent)", "getLegalActions(0)", "wrong moves"),
            ("nodes", "node.evaluate(), None", "node.evaluate()", "mixing pairs"),
            ("cs50", "best = -math.inf", "best = -1", "every move loses"),
        ],
        every=5,
    ),
)
def test_more_mistakes(name, old, new, mistake):
    assert mistake in faults(changed(host(name), old, new))[0].mistake.name


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "old", "new"),
    [("nodes", "value, _ = ", "value, child = "), ("row", "* 2 + side", "* 2 + 2 - side")],
)
def test_more_faults_that_have_no_name(name, old, new):
    assert faults(changed(host(name), old, new))[0].mistake is None


CHOOSER = """
def best_move(board):
    top, choice = -math.inf, None
    for cell in range(9):
        if board[cell] == " ":
            board[cell] = "O"
            value = minimax(board, 0, False)
            board[cell] = " "
            if value > top:
                top, choice = value, cell
    return choice
"""


@pytest.mark.parametrize(
    ("old", "new", "expected", "words"),
    sampled(
        [
            ("value > top", "value > top", "right", ""),
            ("value > top", "value < top", "fault", "returns None"),
            ("return choice", "return cell", "fault", "returns 8, which is not a legal move"),
            ("value > top", "valeu > top", "fault", "NameError"),
            ("    return choice\n", "", "unchecked", "returns nothing"),
            ("0, False", "0", "unchecked", "missing 1 required"),
        ],
        every=6,
    ),
)
def test_a_right_score_does_not_excuse_what_picks_the_move(old, new, expected, words):
    chooser = findings_for(host("nine_cells") + changed(CHOOSER, old, new))[-1]
    assert chooser.verdict.value == expected
    assert words in (chooser.fault.message if chooser.fault else chooser.reason)


def test_a_crash_is_not_hidden_by_a_form_of_board_that_nearly_works():
    (fault,) = faults(changed(host("nine_cells"), "max(best, value)", "max(best, valeu)"))
    assert "NameError" in fault.message


def test_a_larger_game_is_not_taken_for_tic_tac_toe():
    four = changed(host("nine_cells"), "range(9)", "range(min(SIZE * SIZE, len(board)))")
    assert verdict("SIZE = 4\n" + changed(four, "ROWS + COLUMNS + DIAGONALS", "[]")) != "fault"
