"""Course rules, and the checks on a board besides its best move."""

import shlex
from pathlib import Path

import pytest

from tests.support.checking import faults, findings_for, sample_program, verdict
from tests.support.planted import changed, host
from tests.support.sampling import sampled
from tests.support.terminal import run

NEVER_PRUNES = sample_program("board_alphabeta_never_prunes")
CUT = "            if alpha >= beta:"
RAISES_ALPHA = "            if is_max: alpha = max(alpha, best)\n"
LOWERS_BETA = "            if not is_max: beta = min(beta, best)\n"
PRUNES = changed(NEVER_PRUNES, CUT, RAISES_ALPHA + LOWERS_BETA + CUT)
CS50 = changed(host("cs50"), "def minimax(board):", "def minimax(board):  # top")
RIGHT_SCORE = changed(
    sample_program("board_right_move_wrong_score"), "cell, score ", "cell, sign * best "
)

RIGHT = {
    "None for a leaf's children": sample_program("leaf_children_none"),
    "agent -1": sample_program("pacman_last_ghost_minus_one"),
    "None in a dict": sample_program("leaf_children_none")
    .replace("node.children", "node['children']")
    .replace("node.value", "node['value']"),
    "prunes a board": PRUNES,
    "prunes a board strictly": changed(PRUNES, "alpha >= beta", "alpha > beta"),
    "a score from X's side": RIGHT_SCORE,
    "a score from the mover's side": changed(RIGHT_SCORE, "cell, sign * best ", "cell, best "),
    "a score from 0 to 1": changed(RIGHT_SCORE, "cell, sign * best ", "cell, (best + 1) / 2 "),
    "a count beside the move": changed(RIGHT_SCORE, "sign * best ", "board.count(' ') "),
    "CS50 need not prune": changed(CS50, "break", "pass"),
}
# Each has the first line of the rubric that it fails, and words from its report.
FAULTY = {
    "a small infinity": (sample_program("pacman_small_infinity"), "ANSWERS", "too small"),
    "equality": (sample_program("pacman_cuts_on_equality"), "PRUNING", "cutting on equality"),
    "eager": (sample_program("pacman_generates_all_children"), "PRUNING", "generates E"),
    "another order": (
        changed(host("berkeley"), "getLegalActions(agent)", "getLegalActions(agent)[::-1]"),
        "PRUNING",
        "from the right",
    ),
    "agent -2 for Pacman": (
        changed(host("berkeley"), "Successor(agent", "Successor(agent - state.getNumAgents()"),
        "RUNS",
        "wrong agent",
    ),
    "resigns": (sample_program("board_no_move_when_lost"), "ANSWERS", "not a legal move"),
    "a wrong score": (sample_program("board_right_move_wrong_score"), "ANSWERS", "its score of -1"),
    "never prunes": (NEVER_PRUNES, "PRUNING", "never seen to cut."),
    "prunes for one": (
        changed(PRUNES, "alpha >= beta", "is_max and alpha >= beta"),
        "PRUNING",
        "on O's turn",
    ),
    "a list": (sample_program("cs50_list_and_no_terminal_test"), "COURSE_RULES", "a tuple"),
    "moves when it is over": (
        changed(CS50, "# top", "\n    if terminal(board): return (0, 0)"),
        "COURSE_RULES",
        "asks for None",
    ),
}


@pytest.mark.parametrize("name", sampled(RIGHT, every=6))
def test_a_right_program_passes(name):
    assert verdict(RIGHT[name]) == "right"


@pytest.mark.parametrize("name", sampled(FAULTY, every=6))
def test_a_faulty_program_fails_for_its_own_reason(name):
    source, criterion, words = FAULTY[name]
    (finding,) = [finding for finding in findings_for(source) if finding.fault]
    fault = finding.fault
    assert finding.failed_criterion.name == criterion
    assert words in f"{fault.message} {fault.mistake and fault.mistake.name}"


@pytest.mark.slow
@pytest.mark.parametrize("name", ["never prunes", "moves when it is over", "eager"])
def test_the_printed_command_opens(name):
    Path("mine.py").write_text(FAULTY[name][0])
    command = shlex.split(run("check", "mine.py")[1].splitlines()[-1])
    assert run(*command[1:], "--plain", input="q\n")[0] == 0


@pytest.mark.slow
@pytest.mark.parametrize("name", ["equality", "eager"])
def test_berkeleys_rules_give_way_to_one_that_is_asked_for(name):
    source = FAULTY[name][0]
    if name == "eager":
        source = changed(source, "v > b", "v >= b", "v < a", "v <= a")
    assert verdict(source, prune="equal") == "right"


def test_a_leaf_has_a_list_if_the_programs_own_class_gives_it_one():
    assert faults(changed(RIGHT["None for a leaf's children"], "= children", "= children or []"))
