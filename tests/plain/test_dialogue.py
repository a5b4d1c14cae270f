import pytest

from tests.support.terminal import run
from tutor.plain.dialogue import COMMANDS

SCRIPTS = [
    ("next\n\nback", "step 3/37"),
    ("last\nfirst\ngo 9\nover", "E is worth 6"),
    ("algorithm\ncut\nlast\nlastcut\ncode", "if v ≤ α: return v  (now)"),
    ("a\nG\nwhy G\ndown\nup", "No value at N could change the result"),
    ("play 3\ntree B", "step 4/37"),
    ("edit 3 12 8\nG", "Value 8"),
    ("edit\nx\n9\ne\nG", "Value 6"),
    ("add D\nvalue P 30\nG", "Value 6"),
    ("delete B\nrename C only\nmove only go\nG", "Best move go (to only)"),
    ("kind B chance\nprobability D 1/4\nshift B right\nG", "Value 5.5"),
    ("random\nundo\nroot\nundo\nredo\nG", "Value 0"),
    ("a\nset convention cs188\ndepth 3", "alpha-beta (cs188, depth 3)"),
    ("new 1 3 blank", "3 leaves are blank"),
    ("paste\n[1,\n8]\n.\nsave x\nopen tie\nopen x\nG", "Value 8"),
    ("practice\n4\nq", "Score 1/1"),
    ("a\nreorder best\nG\ncompare\nboard", "read 5 of 8 leaves"),
    ("export a.svg\nexport a.svg\ny", "Overwrite it? (y/n) y\nExported a.svg"),
    ("help\nnxt\nquit", "Did you mean next?"),
]


@pytest.mark.parametrize(("script", "expected"), SCRIPTS)
def test_a_dialogue(script, expected):
    status, output, errors = run("--plain", input=script + "\n")
    assert (status, errors) == (0, "")
    assert expected in output and "\x1b" not in output


def test_no_command_is_left_untested():
    typed = {line.split()[0] for script, _ in SCRIPTS for line in script.split("\n") if line}
    assert {command.words.split()[0] for command in COMMANDS} <= typed


def test_a_plain_start_says_that_there_is_something_to_resume():
    run("--plain", "tie", input="\n\n")
    assert "To resume A tie" in run("--plain")[1]
