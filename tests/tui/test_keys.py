"""Every key of every action, through the real app. Each row must fail without its action."""

import asyncio
import re

import pytest

from tests.support.pilot import has_ended, run_tutor, screen_text, screen_words
from tests.support.sampling import sampled
from tests.support.terminal import PATIENCE
from tutor.session.actions import table
from tutor.session.lecture import read_lecture
from tutor.tui.screens.base import BaseScreen

WIDE, TALL = " ".join(map(str, range(64))), "[" * 9 + "1, 2" + "]" * 9
PLACES = [
    ("to_learn", "*", "Your course"),
    ("to_practise", "*", "on a new tree"),
    ("to_play", "*", "Which game?"),
    ("to_library", "*", "Search:"),
    ("palette", "*", "Search actions"),
    ("theme", "*", "for a projector"),
]
# An action; keys, in which * stands for each of its own; and what the screen then says.
EXPLORE = [
    ("next", "*", "step 2/37"),
    ("back", "G *", "step 36/37"),
    ("play", "- - *", "playing, 0.25/s"),
    ("faster", "*", "Speed: 2 a second"),
    ("slower", "*", "Speed: 0.5 a second"),
    ("first", "G *", "step 1/37"),
    ("last", "*", "Value 4"),
    ("next_cut", "a *", "-3 ≤ 4 yes: cut"),
    ("previous_cut", "a G *", "-3 ≤ 4 yes: cut"),
    ("over", "l *", "B is worth 4"),
    ("go", "* 1 2 enter", "step 12/37"),
    ("stop", "*", "Nothing is being recorded"),
    ("down", "G * *", "B is worth 4"),
    ("up", "G j j j *", "B is worth 4"),
    ("why", "G * F enter", "F = max(-3, -5)"),
    ("fold", "z j j *", "△E"),
    ("zoom", "*", "6 below"),
    ("pan_right", "WIDE * *", "leaves 39–"),
    ("pan_left", "WIDE ] ] *", "leaves 33–"),
    ("pan_down", "TALL * *", "depth 2–"),
    ("pan_up", "TALL } } *", "depth 1–"),
    ("read", "*", "The panel in full"),
    ("side", "*", "[Working]"),
    ("working", "a *", "as v = -3 ≤ α = 4: skips G"),
    ("log", "a * c j enter", "step 48/53"),
    ("fill", "BLANK * 7 enter", "Value of C"),
    ("type_value", "BLANK j j *", "Value of B"),
    ("change_value", "j j j j *", "New value of H"),
    ("swap_root", "j * g", "MIN moves at A"),
    ("add_children", "j * 9 enter G", "Value 9"),
    ("change_player", "j j * G", "Value 5"),
    ("delete_node", "j j * G", "Value -3"),
    ("edit", "*", "Editing leaf H"),
    ("random", "* u", "Undid the random leaves"),
    ("root", "*", "MIN moves at A"),
    ("algorithm", "*", "cuts on equality (aima4)"),
    ("algorithms", "* down down enter", "Worked example · negamax"),
    ("next_iteration", "MCTS * *", "iteration 2/300"),
    ("previous_iteration", "MCTS > *", "iteration 99/300"),
    ("hundred_on", "MCTS *", "iteration 100/300"),
    ("hundred_back", "MCTS > > *", "iteration 100/300"),
    ("higher", "UNKNOWN *", "x=5"),
    ("lower", "UNKNOWN *", "x=3"),
    ("higher_range", "UNKNOWN *", "x=5.5"),
    ("lower_range", "UNKNOWN > > *", "x=5.5"),
    ("letter", "LETTERS * ,", "A=0"),
    ("prune", "LETTERS / G enter *", "So G cannot matter"),
    ("free", "LETTERS . *", "No letter is fixed now"),
    ("make_letters", "BLANK *", "Made each blank a letter: B and C"),
    ("table", "LETTERS *", "Conditions at A = 1, B = 6"),
    ("random_min", "*", "Minimax plays B. That is worth 4 against best play, and 5 on average"),
    ("let", "UNKNOWN * ctrl+u 6 . 2 enter", "x=6.2"),
    ("set", "a * down right", "(aima3)"),
    ("depth", "* 2 enter", "have no evaluation"),
    ("new", "* tab 3 , 3 ctrl+r enter", "leaves 0/9"),
    ("best_first", "a * G", "read 5 of 8 leaves"),
    ("worst_first", "a * G", "read 8 of 8 leaves"),
    ("undo", "m *", "Undid the swap"),
    ("redo", "m u *", "Redid the swap"),
    ("compare", "*", "Best case, for b = 2 and m = 3"),
    ("paste", "* 1 space 8 ctrl+d G", "Value 8"),
    ("save", "* enter", "Saved worked-example.tree"),
    ("export", "* l enter enter", "Exported worked-example-solved.svg"),
    ("practice", "* enter", "What value does D return?"),
    ("exam", "*", "hand in"),
    ("learn", "* enter enter enter", "How many different games"),
    ("glossary", "*", "MAX: The player who"),
    ("library", "* down down down enter", "AIMA figure 5.2"),
    ("help", "*", "step over this subtree"),
    ("close", "*", "THE END"),
    ("to_explore", "2 *", "step 1/37"),
    *PLACES,
]
EDITOR = [
    ("accept", "e 3 * 1 2 * 8 * e G", "Value 8"),
    ("right", "e up *", "Editing E"),
    ("left", "e l l *", "Editing leaf I"),
    ("previous_leaf", "e l l *", "Editing leaf I"),
    ("parent", "e l *", "Editing D"),
    ("next_node", "e l *", "Editing E"),
    ("previous_node", "e l *", "Editing leaf H"),
    ("add", "e * down", "Editing leaf P = -1"),
    ("delete", "e * *", "Editing leaf D = ?"),
    ("rename", "e * x enter", "Editing leaf x"),
    ("move", "e * z q enter e G", "zq"),
    ("kind", "e up * *", "p=0.5"),
    ("level_kind", "e up * * l", "Editing E, a CHANCE node"),
    ("rule", "e up * enter", "median ◇D"),
    ("level_rule", "e up * enter", "median ◇G"),
    ("probability", "e up K K j * . 2 enter", "p=0.8"),
    ("counts", "e up * 3 / 4 enter", "Editing D: 3/4"),
    ("shift_right", "e * h", "Editing leaf I"),
    ("shift_left", "e l * l", "Editing leaf H"),
    ("undo", "e 9 enter *", "Undid the value of H"),
    ("redo", "e 9 enter u *", "Redid the value of H"),
    ("random", "e * u", "Undid the random leaves"),
    ("root", "e * up", "Editing D, a MIN node"),
    ("help", "e *", "add a child"),
    ("done", "e *", "MAX moves at A"),
    ("close", "e *", "THE END"),
]
LESSON = [
    ("answer", "L enter enter enter 4 *", "Right: 4"),
    ("clear_field", "L enter enter enter 9 * 4 enter", "Right: 4"),
    ("go_on", "L enter *", "2 of 9"),
    ("show", "L enter enter enter *", "The answer is 4"),
    ("previous_screen", "L enter enter *", "1 of 9"),
    ("glossary", "L enter *", "MAX: The player who"),
    ("close", "L enter *", "Worked example"),
]
PRACTICE = [
    ("answer", "p enter 4 *", "score 1/1"),
    ("clear_field", "p enter 9 * 4 enter", "score 1/1"),
    ("help", "p enter 5 enter *", "rule, numbers, then answer"),
    ("hint", "p enter *", "Hint: MAX returns"),
    ("go_on", "p enter 5 enter *", "Question 2"),
    ("look_back", "p enter 5 enter enter *", "Question 1 of 8: not quite"),
    ("again", "v 7 space 8 ctrl+d p up enter 8 enter c enter *", "Question 1"),
    (
        "recommended",
        "v 7 space 8 ctrl+d p up enter 8 enter c enter *",
        "1 of 9",
    ),
    ("glossary", "p enter *", "MAX: The player who"),
    ("read", "p enter *", "The panel in full"),
    ("level", "p enter * down enter", "Practice: cuts"),
    ("close", "p enter *", "step 1/37"),
]
SIT = "a 3 j j j j j j j j enter enter"
MISTAKE = f"{SIT} 9 H y"
EXAM = [
    ("next_empty", f"{SIT} 4 down *", "Type the value of E"),
    ("next_blank", f"{SIT} 4 down *", "The value of D: 4"),
    ("previous_blank", f"{SIT} enter enter *", "Type the value of E"),
    ("explain", f"{MISTAKE} *", "D is worth 4"),
    ("next_slip", f"{MISTAKE} *", "mistake 2 of"),
    ("left", f"{SIT} enter *", "Type the value of D"),
    ("right", f"{SIT} *", "Type the value of E"),
    ("up", f"{SIT} *", "Type the value of B"),
    ("down", f"{SIT} *", "At H"),
    ("erase", f"{SIT} 4 2 *", "{ 4}"),
    ("clear", f"{SIT} 4 2 *", "0 of 7 filled"),
    ("strike", f"{SIT} * enter", "The edge above D is struck out"),
    ("best", f"{SIT} up * enter", "╔═"),
    ("undo", f"{SIT} 4 enter *", "0 of 7 filled"),
    ("redo", f"{SIT} 4 enter u *", "1 of 7 filled"),
    ("hand_in", f"{SIT} *", "Hand it in without 7 answers and the best move?"),
    ("again", f"{MISTAKE} *", "filled"),
    ("recommended", f"{MISTAKE} *", "1 of 10"),
    ("read", f"{SIT} *", "Ties are pruned"),
    ("level", f"{SIT} * down enter", "Exam: everything"),
    ("help", f"{SIT} *", "rub out a character"),
    ("close", f"{SIT} *", "step 1/"),
]
LECTURE = [
    ("next", "LECTURE *", "step 2/"),
    ("back", "LECTURE right right *", "step 2/"),
    ("predict", "LECTURE * right", "Which α and β does B start with?"),
    ("next_slide", "LECTURE *", "2 of 2"),
    ("previous_slide", "LECTURE ] *", "1 of 2"),
    ("first", "LECTURE right *", "step 1/"),
    ("last", "LECTURE *", "Value 3"),
    ("next_cut", "LECTURE *", "yes: cut"),
    ("over", "LECTURE right *", "B is worth 3"),
    ("read", "LECTURE *", "The panel in full"),
    ("working", "LECTURE *", "Pruned: G"),
    ("change_leaf", "LECTURE G * F = 4 enter", "Value 4"),
    ("random_min", "LECTURE * enter G", "Value 5.5"),
    ("algorithm", "LECTURE *", "minimax"),
    ("algorithms", "LECTURE * down enter", "negamax"),
    ("set", "LECTURE * down right", "(aima3)"),
    ("undo", "LECTURE c a *", "yes: cut"),
    ("return", "LECTURE c a right *", "yes: cut"),
    ("show_code", "LECTURE *", "for each child c:"),
    ("restart", "LECTURE ] *", "1 of 2"),
    ("close", "LECTURE *", "THE END"),
]
GAME = [
    ("move", "4 enter *", "You played 5"),
    ("left", "4 enter * enter", "You played 4"),
    ("up", "4 enter * enter", "You played 2"),
    ("down", "4 enter * enter", "You played 8"),
    ("right", "4 enter * enter", "You played 6"),
    ("clear_field", "4 enter 0 y q * 1 enter", "You played 1"),
    ("put_down", "4 j j j enter enter * up up enter", "No move begins there"),
    ("why", "4 enter 1 enter 2 enter 9 enter * G", "Best move 7"),
    ("read", "4 enter *", "The coach"),
    ("set_up", "4 enter *", "setting up a position"),
    ("slips", "4 enter * * 5 enter", "slipped on purpose"),
    ("time", "4 enter * 1 enter", "1 s a move"),
    ("again", "4 enter 1 enter 2 enter 4 enter *", "X to move"),
    ("next_move", "4 enter *", "Your move: 1"),
    ("previous_move", "4 enter *", "Your move: 9"),
    ("take_back", "4 enter 1 enter *", "5 draws"),
    ("search", "4 enter 1 enter * G", "Best move 5"),
    ("depth", "4 enter * 2 enter", "depth 2"),
    ("values", "4 enter * i", "nothing to say"),
    ("algorithm", "4 enter *", "against MCTS"),
    ("swap", "4 enter *", "you are O"),
    ("stop", "4 enter *", "is not thinking"),
    ("help", "4 enter *", "take your move back"),
    ("close", "4 enter *", "step 1/37"),
]
SET_UP = [
    ("left", "4 enter z right * x", ".../.../X.."),
    ("up", "4 enter z * x", ".../X../..."),
    ("down", "4 enter z up * x", ".../.../X.."),
    ("right", "4 enter z * x", ".../.../.X."),
    ("toggle", "4 enter z *", ".../.../X.."),
    ("empty", "4 enter z x up o *", ".../.../X.."),
    ("mover", "4 enter z *", "O to move."),
    ("clear", "4 enter z x * up o", ".../O../..."),
    ("type", "4 enter z *", "Position: .../"),
    ("accept", "4 enter z x *", "you are O"),
    ("help", "4 enter z *", "empty the board"),
    ("close", "4 enter z x *", "you are X"),
]
LISTS = [
    ("next_row", "2 *", "▶ 2 Minimax"),
    ("previous_row", "2 *", "▶ 24 When the odds"),
    ("page_down", "2 *", "▶ 17 MCTS"),
    ("page_up", "2 end *", "▶ 18 MCTS"),
    ("last_row", "2 *", "▶ 24 When the odds"),
    ("first_row", "2 j j *", "▶ 1 Games as trees"),
    ("choose", "2 *", "1 of 9"),
    ("find", "5 * q", "Search: q"),
    ("help", "2 *", "the row above"),
    ("close", "2 *", "step 1/37"),
]
COURSE = [
    ("recommended", "2 j *", "1 of 9"),
    ("syllabus", "2 *", "What does your course cover?"),
    ("progress", "2 *", "Your progress"),
    ("glossary", "2 *", "MAX: The player who"),
]
ROWS = {
    "COURSE": COURSE,
    "EXPLORE": EXPLORE,
    "EDITOR": EDITOR,
    "LESSON": LESSON,
    "PRACTICE": PRACTICE,
    "EXAM": EXAM,
    "LECTURE": LECTURE,
    "GAME": GAME,
    "SET_UP": SET_UP,
    "LIBRARY": LISTS,
}


async def says(script, key, expected, folder, monkeypatch):
    """Return whether the screen says something after a script, with the key for its star."""
    folder.mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setenv("XDG_STATE_HOME", str(folder))
    source, keys = re.fullmatch(r"(?:([A-Z]{4,}) )?(.*)", script).groups()
    lecture = read_lecture(["[[3,5],[2,9]]", "tie"], {}) if source == "LECTURE" else None
    trees = {"WIDE": WIDE, "TALL": TALL, "MCTS": "tictactoe-mcts", "UNKNOWN": "unknown"}
    trees["BLANK"] = "[?, ?]"
    trees["LETTERS"] = "[[5, A], [B, 9]]"
    async with run_tutor(trees.get(source, "worked-example"), at=("explore", lecture)) as pilot:
        await pilot.press(*keys.replace("*", key).split())
        if has_ended(pilot.app):
            return expected == "THE END"
        return expected in screen_words(pilot) + " ".join(screen_text(pilot).split())


def actions_of(place):
    return table.actions_in(getattr(table, place))


@pytest.mark.parametrize(
    ("place", "name", "script", "expected"),
    sampled([(place, *row) for place in ROWS for row in ROWS[place]], every=25),
)
async def test_each_key_does_its_action_and_nothing_else_does(
    place, name, script, expected, tmp_path, monkeypatch
):
    action = next(action for action in actions_of(place) if action.name == name)
    for number, key in enumerate(action.keys.split()):
        assert await says(script, key, expected, tmp_path / str(number), monkeypatch), key
    perform = BaseScreen.perform

    def perform_any_other(screen, asked):
        if (asked.name, asked.keys) == (action.name, action.keys):
            return None
        return perform(screen, asked)

    monkeypatch.setattr(BaseScreen, "perform", perform_any_other)
    assert not await says(script, key, expected, tmp_path / "without", monkeypatch)


def test_no_action_is_left_untested():
    tested = {
        (action.name, action.keys)
        for place, rows in ROWS.items()
        for action in actions_of(place)
        if action.name in (name for name, _, _ in rows)
    }
    for place in ROWS:
        assert {(action.name, action.keys) for action in actions_of(place) if action.keys} <= tested


@pytest.mark.parametrize("place", ROWS)
def test_no_key_has_two_meanings_at_once(place):
    keys = [key for action in actions_of(place) if not action.when for key in action.keys.split()]
    assert len(keys) == len(set(keys))


@pytest.mark.parametrize("keys", ["ctrl+c", "e 3 ctrl+c", "w ctrl+c", "ctrl+p ctrl+c", "v ctrl+c"])
async def test_ctrl_c_quits_from_anywhere(keys):
    async with run_tutor() as pilot:
        await pilot.press(*keys.split())
        assert has_ended(pilot.app)
        assert pilot.app.return_code == 0


async def test_autoplay_runs_to_the_end_and_stops():
    async with run_tutor("[1, 2]", algorithm="minimax") as pilot:
        await pilot.press(*"+++++", "space")
        async with asyncio.timeout(PATIENCE):
            while "Value 2" not in screen_text(pilot):
                await pilot.pause(0.02)
        assert "playing" not in screen_text(pilot)


async def test_any_other_key_pauses_autoplay():
    async with run_tutor() as pilot:
        await pilot.press("-", "-", "space", "j")
        assert "playing" not in screen_text(pilot)


def test_every_line_of_help_fits_its_column():
    actions = [action for place in ROWS for action in actions_of(place)]
    assert max(len(action.help) for action in actions if action.is_on_screen) < 27
