import shutil
from itertools import product
from pathlib import Path
from random import Random

import pytest

from tests.support.pilot import (
    go_to_step,
    run_tutor,
    screen_lines,
    screen_segments,
    screen_text,
    screen_words,
    type_text,
)
from tests.support.positions import after_random_moves
from tests.support.samples import few_steps
from tests.support.sampling import sampled, with_quick
from tests.support.screen import Screen
from tests.support.terminal import Terminal, run
from tutor.formats.options import open_source
from tutor.formats.sources import example_heading, example_names
from tutor.formats.writing import write_text
from tutor.games import NAMES
from tutor.render.terminal.board import solid_ink, square_style, symbol_ink
from tutor.render.terminal.canvas import Style
from tutor.render.terminal.glyphs import ASCII, UNICODE
from tutor.render.terminal.large_board import cell_of
from tutor.session.match import Match, resume_match
from tutor.session.opponent import Opponent
from tutor.session.setting_up import BoardEditor
from tutor.system.files import state_folder
from tutor.tui.screens.explore import ExploreScreen
from tutor.tui.themes import rich_styles

# A seed and a number of key presses: one short run, and a long one for each game.
FUZZING = with_quick([(0, 3), *((seed, 90) for seed in range(5))], lambda index, case: index == 0)
GAME_EXAMPLES = [name for name in example_names() if "game" in example_heading(name)]


def game(name, **options):
    return open_source(None, {"game": name, **options})


@pytest.mark.parametrize("glyphs", [UNICODE, ASCII], ids=["unicode", "ascii"])
@pytest.mark.parametrize("name", NAMES)
@pytest.mark.slow
async def test_the_board_and_the_words_fit_at_any_step(name, glyphs):
    async with run_tutor(game(name), glyphs) as pilot:
        workspace = pilot.app.session.workspace
        random = Random(0)
        count = len(workspace.cursor.trace)
        for index in [0, count - 1, *random.sample(range(count), 150)]:
            await go_to_step(pilot, index)
            text = screen_text(pilot)
            assert "read it all" not in text
            assert text.isascii() or glyphs is UNICODE
            assert any(words in text for words in (" to move", " has won", "A draw"))


async def test_the_board_marks_the_last_move_and_shows_the_terms():
    async with run_tutor(game("chess", moves="e4"), ASCII) as pilot:
        assert "4   .   .[P].   ." in screen_text(pilot)
        assert "Black to move" in screen_text(pilot)
        assert all(term in screen_text(pilot) for term in ("material", "placement", "king safety"))
        await pilot.press("j", "j")
        assert "6   .   .   .  [n]" in screen_text(pilot)


async def test_folds_open_on_demand_and_say_their_size():
    async with run_tutor(game("tictactoe", algorithm="minimax", moves="5 1")) as pilot:
        await pilot.press("G")
        assert "932 below" in screen_text(pilot)
        await pilot.press("g", "j", "j", "j", "enter", "j")
        assert "O's top middle" in screen_text(pilot)


@pytest.mark.slow
async def test_the_whole_path_of_a_nine_ply_game_is_in_sight():
    async with run_tutor(game("tictactoe"), size=(80, 30)) as pilot:
        workspace = pilot.app.session.workspace
        tree = workspace.tree
        trace = workspace.cursor.trace
        await go_to_step(
            pilot, next((n for n, step in enumerate(trace) if tree.depths[step.node] == 9))
        )
        picture = "\n".join(screen_lines(pilot)[:19])
        assert all(tree.name(node) in picture for node in workspace.cursor.frame.stack[:-1])


@pytest.mark.slow
def test_a_long_recording_shows_progress_lets_you_step_and_can_be_stopped():
    with Terminal("--game", "connect4", "--depth", "12") as terminal:
        terminal.expect("Recording, about").send("l").expect("step 2/")
        terminal.send("X").expect("stopped before its end").send("l").expect("step 3/")


async def test_the_result_shows_why_quick_wins_matter():
    async with run_tutor(game("tictactoe", moves="1 2 5 3")) as pilot:
        await pilot.press("G")
        assert "passes up 9, which wins at once" in screen_words(pilot)
        await pilot.press("s", "k", "l", "enter")
        assert "Best move 9" in screen_text(pilot)


@pytest.mark.parametrize(("seed", "presses"), FUZZING)
def test_any_keys_at_all_work_in_a_game(seed, presses):
    random, screen = Random(seed), Screen(game(NAMES[seed], depth=2))
    for _ in range(presses):
        screen.press(random.choice([*"llhjjjjkocCGgrzmauUb", "enter", "enter"]))
        screen.resize(*random.choice([(80, 24), (56, 16), (150, 50)]))
        assert "step " in "".join(screen.lines[:2])


def match_of(name, **options):
    document = game(name, **options)
    position = document.tree.position
    return Match(position, Opponent.for_game(position, document.settings))


async def test_playing_shows_values_takes_back_and_steps_through_the_search():
    match = match_of("tictactoe")
    async with run_tutor(at=("play", match)) as pilot:
        await type_text(pilot, "1\n")
        assert match.position.moves == ("1", "5")
        assert "O played 5" in screen_text(pilot)
        await pilot.press("s")
        assert "step 1/" in screen_text(pilot)
        await pilot.press("G")
        assert "Best move 5" in screen_text(pilot)
        await pilot.press("q")
        await type_text(pilot, "2\n")
        values = {move.label: move.outcome for move in match.turn.appraised}
        assert values == {"4": "loss", "6": "loss", "7": "draw", "8": "loss", "9": "loss"}
        assert "Only the bottom left holds it." in screen_text(pilot)
        assert screen_text(pilot).count("draws") == 2  # on its cell, and for O's best move
        await pilot.press("v")
        assert "draws" not in screen_text(pilot)
        await type_text(pilot, "4\n")
        assert "O has won" in screen_text(pilot)
        await pilot.press("u", "u")
        assert match.position.moves == ("1", "5")
        await pilot.press("s", "G")
        assert "Best move 5" in screen_text(pilot)
        await pilot.press("q")
        await type_text(pilot, "5\n")
        assert "not a legal move" in screen_text(pilot)


async def test_sides_and_depth_can_change_in_a_game():
    match = match_of("connect4")
    async with run_tutor(at=("play", match)) as pilot:
        await pilot.press("l", "1", "enter", "m", "1", "enter")
        assert "you are O" in screen_text(pilot)
        assert "depth 1" in screen_text(pilot)
        assert match.position.moves[:2] == ("4", "1")


@pytest.mark.parametrize(
    ("name", "size"), sampled(list(product(NAMES, [(56, 16), (80, 24), (120, 40)])), every=8)
)
async def test_every_game_can_be_played(name, size):
    match = match_of(name, depth=1)
    async with run_tutor(at=("play", match), size=size) as pilot:
        await pilot.press("tab", "enter")
        assert " to move" in screen_text(pilot)
        assert len(match.position.moves) == 2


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
    target = next(target for target in board.canvas.targets if cell_of(target) == cell)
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
    match = match_of(name, depth=1, **options)
    screen = Screen(at=("play", match))
    before = len(match.position.moves)
    for cell in cells:
        screen.click(*cell_at(screen, cell))
    assert match.position.moves[before] == move


async def test_moves_are_coloured_from_the_movers_side():
    match = match_of("tictactoe", position="XX./OO./X..")
    async with run_tutor(at=("play", match)) as pilot:
        colours = {
            segment.text.strip(): segment.style.color.name
            for row in screen_segments(pilot)
            for segment in row
            if segment.text.strip() in ("wins", "loses")
        }
        assert "you are O" in screen_text(pilot)
        assert colours == {"wins": "green", "loses": "red"}


@pytest.mark.parametrize(
    ("name", "glyphs"),
    with_quick(
        list(product(GAME_EXAMPLES, [UNICODE, ASCII])),
        lambda index, case: case == ("connect4-endgame", ASCII),
    ),
)
async def test_a_small_game_shows_a_board_and_all_its_words_at_every_step(name, glyphs):
    async with run_tutor(name, glyphs) as pilot:
        workspace = pilot.app.session.workspace
        for index in few_steps(workspace.cursor.trace):
            await go_to_step(pilot, index)
            text = screen_text(pilot)
            page = pilot.app.screen
            assert "read it all" not in text, text
            assert text.isascii() or glyphs is UNICODE, text
            has_board = (
                page.view._panel_state.is_board_shown or "[Board]" in text or " to move" in text
            )
            assert has_board or "[Scores]" in text or "[Chart]" in text, text


async def test_each_node_of_a_small_tree_is_its_board():
    async with run_tutor("tictactoe-endgame", size=(120, 40)) as pilot:
        workspace = pilot.app.session.workspace
        tree = workspace.tree
        canvas = pilot.app.screen.view.tree_view.canvas
        for node in range(len(tree)):
            rows = [t for t in canvas.targets if t.number == node][:3]
            drawn = ["".join(canvas.rows[t.y][t.columns.start : t.columns.stop]) for t in rows]
            assert [row.replace(" ", "").replace("·", ".") for row in drawn] == [
                *map("".join, tree.board(node).rows)
            ]


async def test_reordering_keeps_the_boards():
    async with run_tutor("tictactoe-endgame") as pilot:
        workspace = pilot.app.session.workspace
        await pilot.press("b")
        assert screen_lines(pilot)[7].split()[1:4] == ["XX·", "X··", "X·X"]
        assert "game: tictactoe" in write_text(workspace.document)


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


async def test_a_position_is_set_up_in_explore_and_can_be_undone():
    async with run_tutor(game("connect4", depth=2)) as pilot:
        workspace = pilot.app.session.workspace
        await pilot.press("e", "up", "x", "enter")
        assert "nothing under it" in screen_words(pilot)
        await pilot.press("down", "o", "enter")
        assert workspace.tree.position.start.endswith("X....../O......")
        await pilot.press("u")
        assert workspace.tree.position.start == ""


@pytest.mark.parametrize(("seed", "presses"), FUZZING)
def test_any_keys_at_all_work_in_play(seed, presses):
    random = Random(seed)
    match = match_of(NAMES[seed], depth=2)
    screen = Screen(at=("play", match))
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
        if isinstance(screen.app.screen, ExploreScreen):  # the click was on the coach's button
            screen.press("q")
        assert "Play" in screen.resize(*random.choice([(80, 24), (56, 16), (150, 50)])).lines[0]


def test_version_2_of_a_saved_game_resumes():
    shutil.copytree(Path(__file__).parents[1] / "stored" / "v2" / "state", state_folder())
    match = resume_match([])
    assert (match.position.name, match.position.moves) == ("checkers", ("11-15", "23-19"))
    assert match.opponent[1:] == (0.5, "sometimes")


@pytest.mark.parametrize(("name", "heading"), [("tictactoe", "Best"), ("connect4", "Likely")])
async def test_the_coach_calls_its_line_best_only_if_that_is_proved(name, heading):
    async with run_tutor(at=("play", match_of(name))) as pilot:
        await pilot.press("left")
        assert f"{heading} play: " in screen_text(pilot)
        assert "number, then Enter." in screen_text(pilot)


async def test_a_new_opponent_that_errs_is_announced_in_a_sentence():
    async with run_tutor(at=("play", match_of("tictactoe"))) as pilot:
        await pilot.press("p", "o")
        assert "MCTS (C=1.4, seed 1), which sometimes errs on purpose." in screen_text(pilot)


@pytest.mark.parametrize(
    ("name", "size"), sampled(list(product(NAMES, [(80, 24), (120, 36), (200, 55)])), every=9)
)
def test_the_coachs_buttons_open_a_whole_small_tree_and_take_a_move_back(name, size):
    match = match_of(name, depth=2)
    screen = Screen(at=("play", match)).resize(*size).press("tab").press("enter")
    listed = match.turn.alternatives.appraisals
    assert "'s best" in screen.text and len(listed) == 3
    screen.click_on("[Step through these")
    view = screen.app.screen.view
    assert "step 1/2" in screen.text and len(view.workspace.cursor.trace) <= 24
    assert {target.number for target in view.tree_view.canvas.targets} >= set(
        range(len(view.workspace.tree))
    )
    for _ in range(24):
        assert "read it all" not in screen.text, screen.text
        screen.press("right")
    assert f"Best move {listed[0].label}" in screen.text
    screen.press("q").click_on("[Take back]")
    assert match.position.moves == () and "[Take back]" not in screen.text


@pytest.mark.parametrize("size", [(80, 24), (120, 36)])
def test_each_chess_piece_is_drawn_once(size):
    screen = Screen(at=("play", match_of("chess", depth=1))).resize(*size)
    assert screen.text
    *squares, _files = [
        line[3:] for line in screen.app.screen.query_one("#board").canvas.lines()[:-1] if line
    ]
    drawn = "".join(squares)
    assert not any(character.isalpha() for character in drawn)
    assert sum(map(drawn.count, "♔♕♖♗♘♙♚♛♜♝♞♟")) == (0 if "█" in drawn else 32)


@pytest.mark.parametrize("name", ["chess", "checkers"])
@pytest.mark.parametrize("theme", ["terminal", "projector", "textual-dark"])
def test_white_is_white_and_black_is_black(name, theme):
    position = game(name).tree.position
    board = position.game.board(position.state, None)
    styles = rich_styles(theme, True)
    for cell, shade in (((7, 0), 255), ((0, 1), 0)):  # White is at the bottom in both games
        for ink in (solid_ink(board, cell), symbol_ink(board, cell, UNICODE)):
            assert styles[square_style(cell, False, ink)].color.get_truecolor() == (shade,) * 3


@pytest.mark.parametrize(("colours", "is_dark"), [("15;0", True), ("0;15", False), ("", True)])
def test_without_colour_the_body_of_a_white_piece_is_light(colours, is_dark, monkeypatch):
    monkeypatch.setenv("COLORFGBG", colours)
    styles = rich_styles.__wrapped__("terminal", False)

    def has_light_ink(style):
        return is_dark != bool(styles[style].reverse)

    assert has_light_ink(Style.DARK_WHITE) and not has_light_ink(Style.DARK_BLACK)
    assert not has_light_ink(Style.DARK_HOLLOW)  # a dark outline, round a light body


@pytest.mark.parametrize("name", sampled(NAMES, every=5))
def test_the_opponents_best_moves_are_in_sight_throughout_a_game_in_a_small_window(name):
    match = match_of(name, **({} if name in ("tictactoe", "nim") else {"depth": 2}))
    screen = Screen(at=("play", match))
    random = Random(0)
    while not match.is_over and len(match.position.moves) < 16:
        screen.type(random.choice(list(match.turn.moves)) + "\n")
        if match.reply_to_explain:
            assert "'s best" in screen.text and "[Take back]" in screen.text, screen.text


def test_a_queens_move_in_small_letters_does_not_leave_the_game():
    screen = Screen(at=("play", match_of("chess", moves="e4 Nf6", depth=1))).press("q")
    assert "A move is typed with a capital Q" in screen.words
    assert "Your move:" in screen.type("h5\n").text
    assert not screen.is_over
    assert screen.press("q y").is_over


def test_the_coachs_hints_can_be_clicked_and_its_small_tree_cannot_be_changed():
    screen = Screen(at=("play", match_of("tictactoe"))).type("1\n").click_on("y steps through why")
    assert "O's best moves" in screen.lines[1] and "[Random]" not in screen.text
    for key in "rme":
        assert "cannot be changed" in screen.press(key).words
