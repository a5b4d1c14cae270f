import shutil
from itertools import product
from pathlib import Path
from random import Random

import pytest

from tests.support.positions import after_random_moves
from tests.support.samples import few_steps
from tests.support.sampling import sampled, with_quick
from tests.support.screen import Screen
from tests.support.terminal import Terminal, run
from tutor.formats.options import open_source
from tutor.formats.sources import example_heading, example_names
from tutor.formats.writing import write_text
from tutor.games import NAMES
from tutor.render.terminal.glyphs import ASCII, UNICODE
from tutor.render.terminal.large_board import cell_of
from tutor.session.match import Match, resume_match
from tutor.session.opponent import Opponent
from tutor.session.setting_up import BoardEditor
from tutor.system.files import state_folder

# A seed and a number of key presses: one short run, and a long one for each game.
FUZZING = with_quick([(0, 3), *((seed, 90) for seed in range(5))], lambda index, case: index == 0)
GAME_EXAMPLES = [name for name in example_names() if "game" in example_heading(name)]


def game(name, **options):
    return open_source(None, {"game": name, **options})


@pytest.mark.parametrize("glyphs", [UNICODE, ASCII], ids=["unicode", "ascii"])
@pytest.mark.parametrize("name", NAMES)
@pytest.mark.slow
def test_the_board_and_the_words_fit_at_any_step(name, glyphs):
    screen, random = Screen(game(name), glyphs), Random(0)
    count = len(screen.cursor.trace)
    for index in [0, count - 1, *random.sample(range(count), 150)]:
        screen.go(index)
        text = screen.text
        assert "read it all" not in text and (text.isascii() or glyphs is UNICODE)
        assert any(words in text for words in (" to move", " has won", "A draw"))


def test_the_board_marks_the_last_move_and_shows_the_terms():
    screen = Screen(game("chess", moves="e4"), ASCII)
    assert "4   .   .[P].   ." in screen.text and "Black to move" in screen.text
    assert all(term in screen.text for term in ("material", "placement", "king safety"))
    assert "6   .   .   .  [n]" in screen.press("j j").text


def test_folds_open_on_demand_and_say_their_size():
    screen = Screen(game("tictactoe", algorithm="minimax", moves="5 1")).press("G")
    assert "932 below" in screen.text
    assert "2:O2" in screen.press("g j j j enter j").text


@pytest.mark.slow
def test_the_whole_path_of_a_nine_ply_game_is_in_sight():
    screen = Screen(game("tictactoe"), size=(80, 30))
    tree, trace = screen.workspace.tree, screen.cursor.trace
    screen.go(next(n for n, step in enumerate(trace) if tree.depths[step.node] == 9))
    picture = "\n".join(screen.lines[:19])
    assert all(tree.name(node) in picture for node in screen.cursor.frame.stack[:-1])


@pytest.mark.slow
def test_a_long_recording_shows_progress_lets_you_step_and_can_be_stopped():
    with Terminal("--game", "connect4", "--depth", "12") as terminal:
        terminal.expect("Recording, about").send("l").expect("step 2/")
        terminal.send("X").expect("stopped before its end").send("l").expect("step 3/")


def test_the_result_shows_why_quick_wins_matter():
    screen = Screen(game("tictactoe", moves="1 2 5 3")).press("G")
    assert "passes up 9, which wins at once" in screen.words
    assert "Best move 9" in screen.press("s k l enter").text


@pytest.mark.parametrize(("seed", "presses"), FUZZING)
def test_any_keys_at_all_work_in_a_game(seed, presses):
    random, screen = Random(seed), Screen(game(NAMES[seed], depth=2))
    for _ in range(presses):
        screen.press(random.choice([*"llhjjjjkocCGgrzmauUb", "enter", "enter"]))
        screen.resize(*random.choice([(80, 24), (56, 16), (150, 50)]))
        assert "step " in "".join(screen.lines[:2])


class Playing(Screen):
    def __init__(self, name, **options):
        document = game(name, **options)
        position = document.tree.position
        self.match = Match(position, Opponent.for_game(position, document.settings))
        super().__init__(at=("play", self.match))


def test_playing_shows_values_takes_back_and_steps_through_the_search():
    screen = Playing("tictactoe").type("1\n")
    assert screen.match.position.moves == ("1", "5") and "O played 5" in screen.text
    assert "step 1/" in screen.press("s").text and "Best move 5" in screen.press("G").text
    screen.press("q").type("2\n")
    values = {each.label: each.outcome for each in screen.match.turn.appraised}
    assert values == {"4": "loss", "6": "loss", "7": "draw", "8": "loss", "9": "loss"}
    assert "7 draws" in screen.text and "draws" not in screen.press("v").text
    assert "O has won" in screen.type("4\n").text
    assert screen.press("u u").match.position.moves == ("1", "5")
    assert "Best move 5" in screen.press("s G").text and screen.press("q")
    assert "not a legal move" in screen.type("5\n").text


def test_sides_and_depth_can_change_in_a_game():
    screen = Playing("connect4").press("l 1 enter m 1 enter")
    assert "you are O" in screen.text and "depth 1" in screen.text
    assert screen.match.position.moves[:2] == ("4", "1")


@pytest.mark.parametrize(
    ("name", "size"), sampled(list(product(NAMES, [(56, 16), (80, 24), (120, 40)])), every=8)
)
def test_every_game_can_be_played(name, size):
    screen = Playing(name, depth=1)
    screen.resize(*size)
    assert " to move" in screen.press("tab enter").text and len(screen.match.position.moves) == 2


@pytest.mark.slow
def test_a_game_on_a_real_terminal_can_be_resumed():
    with Terminal("play", "--game", "nim", "--position", "1 2 4") as terminal:
        terminal.expect("C1 wins").send("c1\r").expect("So far: C1 A1").hang_up()
        terminal.process.wait()
    output = run("play", "--resume", "--plain", input="u\n")[1]
    assert "C | | | |" in output and "C1 wins in" in output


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
    assert (
        "step 3/" in (output := run("--resume", "--plain")[1])
        and "to move: evaluation = " in output
    )


def cell_at(screen, cell):
    """Where a cell of the large board is on the screen."""
    board = screen.app.screen.query_one("#board")
    assert screen.text
    target = next(each for each in board.canvas.targets if cell_of(each) == cell)
    return board.region.x + target.columns[0], board.region.y + target.y


@pytest.mark.parametrize(
    ("name", "options", "cells", "move"),
    sampled(
        [
            ("tictactoe", {}, [(0, 2)], "3"),
            ("connect4", {}, [(1, 5)], "6"),
            ("nim", {}, [(2, 1)], "C4"),
            ("chess", {}, [(7, 1), (7, 6), (5, 5)], "Nf3"),
            ("chess", {"moves": "e4"}, [(1, 4), (3, 4)], "e5"),
            ("chess", {"position": "7k/P7/8/8/8/8/8/K7 w - - 0 1"}, [(1, 0), (0, 0)], "a8=Q+"),
            ("checkers", {"position": "B:W14,15,22,23,32:B10"}, [(2, 3), (4, 5)], "10x19x26"),
        ],
        every=3,
    ),
)
def test_a_move_can_be_clicked(name, options, cells, move):
    screen = Playing(name, depth=1, **options)
    before = len(screen.match.position.moves)
    for cell in cells:
        screen.click(*cell_at(screen, cell))
    assert screen.match.position.moves[before] == move


def test_moves_are_coloured_from_the_movers_side():
    screen = Playing("tictactoe", position="XX./OO./X..")
    colours = {
        segment.text.strip(): segment.style.color.name
        for line in screen.strips
        for strip in line
        for segment in strip
        if segment.text.strip() in ("wins", "loses")
    }
    assert "you are O" in screen.text and colours == {"wins": "green", "loses": "red"}


@pytest.mark.parametrize(
    ("name", "glyphs"),
    with_quick(
        list(product(GAME_EXAMPLES, [UNICODE, ASCII])),
        lambda index, case: case == ("connect4-endgame", ASCII),
    ),
)
def test_a_small_game_shows_a_board_and_all_its_words_at_every_step(name, glyphs):
    screen = Screen(name, glyphs)
    for index in few_steps(screen.cursor.trace):
        text = screen.go(index).text
        page = screen.app.screen
        assert "read it all" not in text and (text.isascii() or glyphs is UNICODE), text
        has_board = page.view._panel_state.is_board_shown or "[Board]" in text or " to move" in text
        assert has_board or "[Scores]" in text or "[Chart]" in text, text


def test_each_node_of_a_small_tree_is_its_board():
    screen = Screen("tictactoe-endgame", size=(120, 40))
    tree, canvas = screen.workspace.tree, screen.app.screen.view.tree_view.canvas
    for node in range(len(tree)):
        rows = [t for t in canvas.targets if t.number == node][:3]
        drawn = ["".join(canvas.rows[t.y][t.columns.start : t.columns.stop]) for t in rows]
        assert [row.replace(" ", "").replace("·", ".") for row in drawn] == [
            *map("".join, tree.board(node).rows)
        ]


def test_reordering_keeps_the_boards():
    screen = Screen("tictactoe-endgame").press("b")
    assert screen.lines[7].split()[1:4] == ["XX·", "X··", "X·X"]
    assert "game: tictactoe" in write_text(screen.workspace.document)


@pytest.mark.parametrize("name", NAMES)
def test_a_position_that_is_set_up_is_the_one_on_the_board(name):
    for seed in range(8):
        position = after_random_moves(name, "", seed, Random(seed))
        setting = BoardEditor(position)
        again = position.with_start(
            setting.game.position_text(setting.rows, setting.is_first_players_turn)
        )
        assert (
            again.game.editable_rows(again.state) == setting.rows and again.mover == position.mover
        )


def test_a_position_is_set_up_in_explore_and_can_be_undone():
    screen = Screen(game("connect4", depth=2)).press("e up x")
    assert "nothing under it" in screen.press("enter").words
    assert screen.press("down o enter").workspace.tree.position.start.endswith("X....../O......")
    assert screen.press("u").workspace.tree.position.start == ""


@pytest.mark.parametrize(("seed", "presses"), FUZZING)
def test_any_keys_at_all_work_in_play(seed, presses):
    random, screen = Random(seed), Playing(NAMES[seed], depth=2)
    keys = [
        *"uvpmzxc15",
        "up",
        "down",
        "left",
        "right",
        "tab",
        "space",
        "enter",
        "enter",
        "escape",
    ]
    for _ in range(presses):
        screen.press(random.choice(keys)).click(random.randrange(50), random.randrange(2, 13))
        assert "Play" in screen.resize(*random.choice([(80, 24), (56, 16), (150, 50)])).lines[0]


def test_version_2_of_a_saved_game_resumes():
    shutil.copytree(Path(__file__).parents[1] / "stored" / "v2" / "state", state_folder())
    match = resume_match([])
    assert (match.position.name, match.position.moves) == ("checkers", ("11-15", "23-19"))
    assert match.opponent[1:] == (0.5, "sometimes")
