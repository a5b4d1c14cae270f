import shutil
from pathlib import Path
from random import Random

import pytest

from tests.support.screen import Screen
from tests.support.terminal import Terminal, run
from tutor.drawing.glyphs import ASCII, UNICODE
from tutor.formats.options import open_source
from tutor.games import NAMES
from tutor.session.match import Match, resume_match
from tutor.session.opponent import Opponent
from tutor.system.files import state_folder


def game(name, **options):
    return open_source(None, {"game": name, **options})


@pytest.mark.parametrize("glyphs", [UNICODE, ASCII], ids=["unicode", "ascii"])
@pytest.mark.parametrize("name", NAMES)
def test_the_board_and_the_words_fit_at_any_step(name, glyphs):
    screen, random = Screen(game(name), glyphs), Random(0)
    count = len(screen.cursor.trace)
    for index in [0, count - 1, *random.sample(range(count), 150)]:
        screen.go(index)
        text = screen.text
        assert "read it all" not in text and (text.isascii() or glyphs is UNICODE)
        assert any(words in text for words in (" to move", " has won", "A draw"))


def test_the_board_marks_the_last_move_and_shows_the_terms():
    screen = Screen(game("chess", moves="e4"))
    assert "4 . . . .[P]. . ." in screen.text and "Black to move" in screen.text
    assert all(term in screen.text for term in ("material", "placement", "king safety"))
    assert "6 . . . . . . .[n]" in screen.press("j j").text


def test_folds_open_on_demand_and_say_their_size():
    screen = Screen(game("tictactoe", algorithm="minimax", moves="5 1")).press("G")
    assert "932 below" in screen.text
    assert "2:O2" in screen.press("g j j j enter j").text


def test_the_whole_path_of_a_nine_ply_game_is_in_sight():
    screen = Screen(game("tictactoe"))
    tree, trace = screen.workspace.tree, screen.cursor.trace
    screen.go(next(n for n, step in enumerate(trace) if tree.depths[step.node] == 9))
    picture = "\n".join(screen.lines[:15])
    assert all(tree.name(node) in picture for node in screen.cursor.frame.stack[:-1])


def test_a_long_recording_shows_progress_lets_you_step_and_can_be_stopped():
    with Terminal("--game", "connect4", "--depth", "12") as terminal:
        terminal.expect("Recording, about").send("l").expect("step 2/")
        terminal.send("X").expect("stopped before its end").send("l").expect("step 3/")


def test_the_result_shows_why_quick_wins_matter():
    screen = Screen(game("tictactoe", moves="1 2 5 3")).press("G")
    assert "passes up 9, which wins at once" in screen.words
    assert "Best move 9" in screen.press("s k l enter").text


@pytest.mark.parametrize("seed", range(4))
def test_any_keys_at_all_work_in_a_game(seed):
    random, screen = Random(seed), Screen(game(NAMES[seed], depth=2))
    for _ in range(80):
        screen.press(random.choice([*"llhjjjjkocCGgerzmauUb", "enter", "enter"]))
        screen.resize(*random.choice([(80, 24), (56, 16), (150, 50)]))
        assert "step " in "".join(screen.lines[:2])


class Playing(Screen):
    def __init__(self, name, **options):
        document = game(name, **options)
        self.match = Match(document.tree.position, Opponent(document.settings))
        super().__init__(at=("play", self.match))


def test_playing_shows_values_takes_back_and_steps_through_the_search():
    screen = Playing("tictactoe").type("1\n")
    assert screen.match.position.moves == ("1", "5") and "[O]" in screen.text
    assert "step 1/" in screen.press("s").text and "Best move 5" in screen.press("G").text
    screen.press("q").type("2\n")
    values = {screen.match.tree.move(n): v for n, v in screen.match.values.items()}
    assert values == {"4": -100, "6": -100, "7": 0, "8": -100, "9": -100} and "0*" in screen.text
    assert "0*" not in screen.press("v").text
    assert "O has won" in screen.type("4\n").text
    assert screen.press("u u").match.position.moves == ("1", "5")
    assert "Best move 5" in screen.press("s G").text and screen.press("q")
    assert "not a legal move" in screen.type("5\n").text


def test_sides_depth_and_quick_wins_can_change_in_a_game():
    screen = Playing("connect4").press("l 1 enter m w down enter")
    assert "you are O" in screen.text and "depth 1" in screen.text and "Quicker" in screen.text
    assert screen.match.position.moves[:2] == ("4", "1")


@pytest.mark.parametrize("size", [(56, 16), (80, 24), (120, 40)])
@pytest.mark.parametrize("name", NAMES)
def test_every_game_can_be_played(name, size):
    screen = Playing(name, depth=1)
    screen.resize(*size)
    assert " to move" in screen.press("up enter").text and len(screen.match.position.moves) == 2


def test_a_game_on_a_real_terminal_can_be_resumed():
    with Terminal("play", "--game", "nim", "--position", "1 2 4") as terminal:
        terminal.expect("200*").send("c1\r").expect("C1 A1").hang_up()
        terminal.process.wait()
    output = run("play", "--resume", "--plain", input="u\n")[1]
    assert "C | | | |" in output and "C1 = 200" in output


def test_version_1_of_a_saved_game_still_resumes():
    shutil.copytree(Path(__file__).parents[1] / "stored" / "v1" / "state", state_folder())
    match = resume_match([])
    assert (match.position.moves, match.position.quick_wins) == (("5", "1"), True)
    assert (match.position.start, match.settings.depth, match.is_your_turn) == (
        ".../.../...",
        4,
        True,
    )


def test_a_game_is_stepped_saved_and_resumed_in_plain():
    run("--game", "chess", "--moves", "e4", "--plain", input="\n\n")
    assert "step 3/" in (output := run("--resume", "--plain")[1]) and "to move: material" in output
