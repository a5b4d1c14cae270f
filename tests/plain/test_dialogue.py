import io
import re

import pytest

from tests.support.sampling import sampled
from tests.support.terminal import run
from tutor.formats.options import open_source
from tutor.learning.lessons.loader import find_lesson
from tutor.learning.practice.step_practice import StepPractice
from tutor.plain.console import Console
from tutor.plain.dialogue import Dialogue
from tutor.plain.explore import ExploreDialogue, new_match_dialogue, run_lesson
from tutor.plain.practice import PracticeDialogue
from tutor.session.actions import table
from tutor.session.lesson import LessonProgress
from tutor.session.match import new_match
from tutor.session.session import Session
from tutor.session.workspace import Workspace

# An action, a script in which * stands for each of its words, and what is then said.
EXPLORE = [
    ("next", "*", "step 2/37"),
    ("back", "last\n*", "step 36/37"),
    ("first", "go 9\n*\nnext", "step 2/37"),
    ("last", "*", "Value 4"),
    ("next_cut", "a\n*", "yes: cut"),
    ("previous_cut", "a\nG\n*", "yes: cut"),
    ("over", "go 9\n*", "E is worth 6"),
    ("go", "* 12", "step 12/37"),
    ("next_iteration", "open aima-mcts\n*", "I 27/35 → 28/36"),
    ("previous_iteration", "open tictactoe-mcts\nG\n*\n*", r"start \S+/298 → .*/299"),
    ("hundred_on", "open tictactoe-mcts\n*", r"start \S+/99 → .*/100"),
    (
        "hundred_back",
        "open tictactoe-mcts\nhundred\nhundred\nhundred\n*",
        r"/299 → .*/199 → \S+/200\n[^/]*\Z",
    ),
    ("lower", "open unknown\n*", "x=3.*Pruned H"),
    ("higher", "open unknown\n*", "x=5.*Pruned H"),
    ("higher_range", "open unknown\n*", "x=5.5.*read 6 of 6"),
    ("lower_range", "open unknown\nlet 9\n*", "x=6.*Best move C"),
    ("let", "open unknown\n* x=6.5\nG", "Value 6.5"),
    ("letter", "open letters\n* A\nlower", "A=0"),
    ("prune", "open letters\n* G", "So G cannot matter"),
    ("free", "open letters\nlet A=3\n*", "No letter is fixed now"),
    ("make_letters", "a\nnew 2 2 blank\n*", "G=4 (sometimes pruned)"),
    ("rule", "* B fixed=E\nG", "Value 6"),
    ("level_rule", "* B median\nG", "Value 5"),
    ("random_min", "*", "Minimax plays B. That is worth 4 against best play, and 5 on average"),
    ("make_min_random", "*\nG", "Value 5"),
    ("counts", "open aima-mcts\n* D 9/11\nnext", "D = 9/11"),
    ("play", "* 3", "step 4/37"),
    ("tree", "G\n* B", "B: MIN, worth 4"),
    ("why", "a\nG\n* N", "No value at N could change"),
    ("down", "G\n*", "A = max(4, -3)"),
    ("up", "G\nwhy D\n*", "B = min(4, 6)"),
    ("working", "a\n*", "Pruned: G (with N and O)"),
    ("log", "G\n*", "36 "),
    ("code", "*", "v = -∞  (now)"),
    ("table", "open deepening\nG\n*", "2     5    D    6    0"),
    ("board", "open nim-endgame\nwhy 1:A2\n*", "[. .]"),
    ("edit", "* 3;12;8\nG", "Value 8"),
    ("edit", "*\no\n9,9\n9\ne\nG", "Value 9"),
    ("value", "* H 7,7,8\nG", "Value 7"),
    ("add", "* D", "P = ?"),
    ("children", "* B 9,X(7,8)\nG", "Value 8"),
    ("level_kind", "* B chance\nG", "Value 0.5"),
    ("delete", "* B\nG", "Value -3"),
    ("rename", "* B only\nG", "Best move only"),
    ("move", "* B go\nG", "Best move go (to B)"),
    ("kind", "* B chance\nG", "Value 5"),
    ("probability", "kind B chance\n* D 1/4\nG", "Value 5.5"),
    ("shift", "* B right", "children: C and B"),
    ("random", "*\nundo", "Undid the random leaves"),
    ("root", "*\nG", "Value 0"),
    ("algorithm", "*", "alpha-beta, cuts on equality (aima4)"),
    ("algorithm", "* negamax\ngo 4", "H = -(-1) = 1"),
    ("set", "a\n* convention cs188", "no cuts on equality (cs188)"),
    ("depth", "* 3", "minimax (depth 3)"),
    ("switch_table", "*\nG", "0 table hits"),
    ("switch_quiet_leaves", "open checkers-exchange\n*\nG", "Best move 11x20"),
    ("switch_deepen", "open horizon\n*", "Pass 1: search to depth 1"),
    ("new", "* 1 3 blank", "3 leaves are blank"),
    ("new", "* S(X(3,12,8),Y(2,4))\nG", "Best move X"),
    ("best_first", "a\n*\nG", "read 5 of 8 leaves"),
    ("worst_first", "a\n*\nG", "read 8 of 8 leaves"),
    ("reorder", "a\n* best\nG", "read 5 of 8 leaves"),
    ("undo", "m\n*", "Undid the swap"),
    ("redo", "m\nu\n*", "Redid the swap"),
    ("compare", "*", "Best case, for b = 2"),
    ("open", "* tie", "A tie, alpha-beta"),
    ("paste", "*\n[1,\n8]\n.\nG", "Value 8"),
    ("save", "m\n* WORD.tree\nopen tie\nopen WORD.tree\nG", "Value 0"),
    ("export_steps", "* 2-3 WORD.png\n* 2-3 WORD.png\nn", "2 pictures exist"),
    ("export", "* WORD.svg\n* WORD.svg\ny", "Overwrite it? (y/n) y\nExported"),
    ("practice", "*\n4\nq", "Score 1/1"),
    ("learn", "* cut\nq", "Alpha-beta: a first cut"),
    ("glossary", "* leaves", "leaf: A node with no children"),
    ("progress", "*", "Next: lesson 1.*values: new"),
    ("recommended", "*\nq", "Games as trees"),
    ("units", "* mcts, minimax", "covers “Minimax” and “Monte"),
    ("library", "* textbook", "aima-5-2: The textbook's"),
    ("game", "*\nnim\nq", "You are Player 1"),
    ("help", "*", "rename NODE NAME: rename the node"),
    ("close", "*\nnext", r"\A(?!.*step 2/)"),
]
PRACTICE = [
    ("hint", "*", "Hint: MIN keeps|Hint: MIN returns"),
    ("tree", "*", "A: MAX.*A: MAX"),
    ("glossary", "* leaf", "leaf: "),
    ("progress", "*", "values: new"),
    ("close", "*\n1", "Score 0/0"),
]
LESSON = [("show", "\n*", "3 of 13"), ("previous_screen", "\n*", "2 of 13.*1 of 13")]
GAME = [
    ("take_back", "1\n*", "O plays 5.* 4 5 6"),
    ("search", "1\n*\nG\nq", "Best move 5"),
    ("depth", "* 1", "5 +4"),
    ("swap", "*", "X plays 1"),
    ("why", "1\n2\n4\nu\n9\n*", "O's best moves, minimax"),
    ("set_up", "* XX./OO./...", "You can win now"),
    ("slips", "* always\n5", "slipped on purpose"),
    ("time", "* 0.1\n5", "It reached depth"),
    ("algorithm", "*\n5\ns", "against MCTS.*O plays.*1,000 iterations to go"),
    ("again", "1\n2\n4\n*", "O has won.*X to move"),
    ("help", "*", "take your move back"),
    ("close", "*\n1", r"\A(?!.*O plays)"),
]


def explore(console, session):
    ExploreDialogue(console, session, Workspace(open_source("worked-example", {}))).run()


def practise(console, session):
    practice = StepPractice()
    practice.start(open_source("tie", {}), "values")
    PracticeDialogue(console, session, practice).run()


def learn(console, session):
    run_lesson(console, session, LessonProgress(find_lesson("cut"), from_start=True))


def play(console, session):
    new_match_dialogue(console, session, new_match("tictactoe")).run()


PLACES = {
    explore: (table.PLAIN, EXPLORE),
    practise: (table.PRACTICE, PRACTICE),
    learn: ({"": table.IN_A_LESSON}, LESSON),
    play: (table.GAME, GAME),
}


@pytest.mark.parametrize(
    ("place", "name", "script", "expected"),
    sampled([(place, *row) for place, (_, rows) in PLACES.items() for row in rows], every=3),
)
def test_each_word_does_its_action_and_nothing_else_does(
    place, name, script, expected, capsys, monkeypatch
):
    def is_said(word):
        lines = script.replace("*", word).replace("WORD", f"{word}-{id(word)}")
        session = Session()
        place(Console(io.BytesIO(f"{lines}\n".encode()), False), session)
        session.save()
        output = capsys.readouterr().out
        is_pattern = ".*" in expected or "|" in expected
        return bool(re.search(expected if is_pattern else re.escape(expected), output, re.S))

    sections, _rows = PLACES[place]
    action = next(action for action in table.actions_in(sections) if action.name == name)
    commands = action.plain_commands.split()
    assert all(map(is_said, commands))

    run_action = Dialogue.run_action

    def run_any_other_action(dialogue, action, text):
        if action.name != name:
            run_action(dialogue, action, text)

    monkeypatch.setattr(Dialogue, "run_action", run_any_other_action)
    assert not is_said(commands[0].upper() if name == "save" else commands[0])


@pytest.mark.parametrize("place", PLACES)
def test_no_action_is_left_untested(place):
    sections, rows = PLACES[place]
    offered = {action.name for action in table.actions_in(sections) if action.plain_commands}
    assert offered == {name for name, _script, _expected in rows}


def test_every_released_word_keeps_its_meaning():
    released = (
        "next l,back h previous prev,first g,last G end,cut c,lastcut C,over o,go step :,play,"
        "tree t,why i,down j,up k,board,code,edit e,value,add,delete,rename,move,kind,probability,"
        "shift,random r,root m,algorithm a,set s,depth d,new n,reorder,compare,undo u,redo U,"
        "practice p practise,open O,paste v,save w,export x,help ?,quit q exit"
    )
    assert set(released.split(",")) <= {
        action.plain_commands for action in table.actions_in(table.PLAIN)
    }


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("nxt", "Did you mean next?"),
        ("cut", "Minimax never cuts. Type algorithm to"),
        ("rename B", "Type: rename NODE NAME"),
        ("\n\n12", "step 12/37"),
        ('rename B "a b\nrename C two words\ndelete two words\nG', "Value 4"),
    ],
)
def test_a_dialogue(script, expected):
    status, output, errors = run("--plain", input=script + "\n")
    assert (status, errors) == (0, "")
    assert expected in output and "\x1b" not in output


def test_an_export_in_ascii_is_ascii(tmp_path):
    run("--plain", "--ascii", input="a\nG\nexport a.txt\n")
    assert (figure := (tmp_path / "a.txt").read_text()).isascii() and "Value 4" in figure


def test_a_plain_start_says_that_there_is_something_to_resume():
    run("--plain", "tie", input="\n\n")
    assert re.search("To resume A tie.*: type library", run("--plain")[1])


def test_a_bare_play_asks_which_game():
    assert (
        "Connect Four, alpha-beta, cuts on equality (aima4, depth 2)"
        in run("play", "--plain", "--depth=2", input="3\n")[1]
    )
    assert run("play", "--plain")[0] == 2
