"""A learner's run beside the right one."""

from pathlib import Path

import pytest

from tests.support.checking import faults
from tests.support.planted import PLANTED
from tests.support.sampling import sampled
from tests.support.terminal import Terminal, run

TREE = "[[3,5],[2,9]]"


def planted(host, mistake):
    """Return the text of the first program that has this mistake planted in this host."""
    matches = (
        program for program in PLANTED if program.host == host and program.mistake == mistake
    )
    return next(matches).source


def run_plain(*arguments):
    return run(*arguments, "--plain", input="q\n")


@pytest.mark.parametrize(
    ("own", "words"),
    [
        ("read=D,E,F,G value=3", "After reading D, E and F, it reads G, which should be pruned."),
        ("read=D,F value=3", "After reading D, it reads F without reading E."),
        ("read=D,E,F value=2 move=B", "It returns 2; the right value is 3."),
        ("move=C", "It chooses C, which is worth 2; B is worth 3."),
        ("read=D,E,F value=3 move=B", "There is no difference."),
    ],
)
def test_the_first_difference_is_said(own, words):
    assert words in " ".join(run_plain(TREE, "--beside", own)[1].split())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((TREE, "--beside", "D,E"), "takes a run such as"),
        ((TREE, "--beside", "read=Z"), "no node is called 'Z'"),
        ((TREE, "--beside", "move=D"), "no move from the root is called 'D'"),
        ((TREE, "--beside", "value=many"), "many"),
        ((TREE, "--table", "--beside", "value=1"), "plain minimax or alpha-beta"),
        (("--game", "tictactoe", "--beside", "read=1"), "stored tree"),
    ],
)
def test_a_run_that_does_not_fit_is_refused(arguments, cause):
    status, _, errors = run_plain(*arguments)
    assert status == 2 and cause in errors


@pytest.mark.parametrize(
    ("host", "name"),
    sampled(
        [
            ("nodes", "ignoring the depth limit"),
            ("nodes", "off by one"),
            ("berkeley", "deep cut"),
            ("expectimax", "ignoring the probabilities"),
            ("negamax", "not negating"),
            ("row", "wrong direction"),
        ],
        every=6,
    ),
)
def test_the_printed_command_says_what_the_report_says(host, name):
    (fault,) = faults(planted(host, name))
    status, output, _ = run_plain(*fault.tutor_arguments)
    sentences = fault.message.removeprefix("It reads the right leaves. ").split(". ")
    assert status == 0 and sentences[0] in " ".join(output.split())


@pytest.mark.slow
def test_show_opens_the_whole_tree_with_the_reads_marked_and_the_difference_selected():
    Path("mine.py").write_text(planted("nodes", "deep cut"))
    with Terminal("check", "mine.py", "--show") as terminal:
        terminal.expect("quit")
        for words in ("Your run *   reads B F G", "Right run    reads B F ·", "{2}", "G*", "▲A"):
            terminal.expect(words)
        terminal.send("r")  # another tree, of which that was no run
        terminal.until(lambda: "Your run" not in terminal.text)
        terminal.send("u")
        terminal.expect("Your run")
        terminal.send("q")
        assert terminal.status() == 1


@pytest.mark.slow
def test_a_boards_command_steps_through_that_board():
    (fault,) = faults(planted("cs50", "misses the diagonals"))
    output = run_plain(*fault.tutor_arguments)[1]
    assert "Your run: chooses 1." in output and "The right run: chooses 3." in output
