import re
from random import Random

import pytest
from rich.cells import cell_len

from tests.support.pilot import (
    go_to_step,
    paste,
    run_tutor,
    screen_lines,
    screen_segments,
    screen_text,
    screen_words,
    type_text,
)
from tests.support.samples import few_steps, searches
from tests.support.sampling import sampled
from tests.support.screen import Screen
from tutor.core.editing import blank_tree, with_random_leaves
from tutor.core.options import PRESETS
from tutor.core.tree import MAX, MIN
from tutor.formats.document import Document
from tutor.formats.options import open_source
from tutor.formats.sources import example_names, load
from tutor.render.terminal.glyphs import ASCII, UNICODE
from tutor.session.actions.changing import is_setting_offered
from tutor.session.changes import with_setting
from tutor.tui.terminal.input_parser import KeyPress


def uniform(levels, branching=2):
    return Document(with_random_leaves(blank_tree([branching] * levels), Random(1)))


@pytest.mark.parametrize("glyphs", sampled([UNICODE, ASCII], every=2), ids=["unicode", "ascii"])
@pytest.mark.parametrize("name", sampled(example_names(), every=40))
async def test_every_step_of_every_example_fits(name, glyphs):
    is_usual = load(name).settings.algorithm == "minimax"
    async with run_tutor(name, glyphs, algorithm="alphabeta" if is_usual else None) as pilot:
        workspace = pilot.app.session.workspace
        has_conventions = is_setting_offered("prune", workspace.document)
        for convention in PRESETS if has_conventions else ["aima4"]:
            workspace.apply(with_setting(workspace.document, "convention", convention))
            await go_to_step(pilot, 0)
            for index in few_steps(workspace.cursor.trace):
                await go_to_step(pilot, index)
                text = screen_text(pilot)
                assert f"step {index + 1}/" in text, text
                assert "read it all" not in text, text
                assert text.isascii() or glyphs is UNICODE, text


@pytest.mark.slow
def test_going_to_a_step_gives_the_screen_that_stepping_gives():
    sources = [Document(tree, settings) for _, tree, settings in searches(6)]
    for document in [*sources, uniform(6), uniform(4, 4)]:
        stepped, sought = Screen(document), Screen(document).press("G")
        for index in range(min(150, len(stepped.workspace.cursor.trace))):
            sought.go_to_step(index)
            assert sought.text == stepped.text
            stepped.press("l")


async def test_sixteen_wide_leaves_fit_and_the_pruned_ones_are_marked():
    async with run_tutor(" ".join(["-20"] * 16)) as pilot:
        workspace = pilot.app.session.workspace
        await pilot.press("G")
        assert screen_lines(pilot)[13].split() == ["-20"] * 16
        assert (
            screen_lines(pilot)[14].count("(")
            == 16 - workspace.cursor.trace.outcome.counts.evaluated
        )


@pytest.mark.parametrize("size", [(56, 16), (80, 24), (140, 50)])
@pytest.mark.parametrize("shape", sampled([[6, 2], [3, 5], [7, 3], [1, 300], [30, 1]], every=5))
async def test_the_view_follows_the_current_node(shape, size):
    async with run_tutor(uniform(*shape), size=size) as pilot:
        workspace = pilot.app.session.workspace
        random = Random(0)
        for _ in range(40):
            await go_to_step(pilot, random.randrange(len(workspace.cursor.trace) - 1))
            assert re.search(r"\[[^\]]+\]", screen_text(pilot)), screen_text(pilot)


def test_a_scrolled_view_says_where_it_is():
    assert re.search(r"leaves \d+–64 of 64", Screen(uniform(6)).send(*[KeyPress("j")] * 127).text)


async def test_missing_evaluations_can_be_typed_in_a_row():
    async with run_tutor() as pilot:
        await pilot.press("d", "1", "enter", "e")
        await type_text(pilot, "5\n7\n")
        await pilot.press("e", "G")
        assert "Value 7" in screen_text(pilot)


async def test_a_key_in_a_dialog_leaves_no_repainting_to_be_done():
    async with run_tutor() as pilot:
        await pilot.press("s", "down")
        assert not any(screen._repaint_required for screen in pilot.app.screen_stack)


async def test_a_small_window_says_so():
    async with run_tutor(size=(40, 10)) as pilot:
        assert "too small" in screen_words(pilot)


async def test_a_bad_value_keeps_the_old_one():
    async with run_tutor() as pilot:
        workspace = pilot.app.session.workspace
        await pilot.press("e")
        await type_text(pilot, "1x\n")
        assert "'1x' is not a number" in screen_words(pilot)
        assert workspace.tree.value(7) == -1


async def test_a_blank_tree_says_what_is_missing_and_starts_once_filled():
    async with run_tutor() as pilot:
        await pilot.press("n", "tab", "2", "enter", "e")
        await type_text(pilot, "5\n")
        await pilot.press("e", "l")
        assert "1 leaf needs a value" in screen_words(pilot)
        await pilot.press("e", "l")
        await type_text(pilot, "7\n")
        await pilot.press("e", "G")
        assert "Value 7" in screen_text(pilot)


async def test_random_trees_use_the_whole_range_and_both_players():
    async with run_tutor() as pilot:
        workspace = pilot.app.session.workspace
        values = set()
        players = set()
        workspace.random.seed(0)
        for _ in range(60):
            await pilot.press("r")
            tree = workspace.tree
            values |= set(map(tree.value, tree.leaves()))
            players.add(tree.first_player)
        assert values == set(range(-20, 21))
        assert players == {MAX, MIN}


async def test_undo_and_redo_cover_every_change():
    async with run_tutor() as pilot:
        workspace = pilot.app.session.workspace
        history = [workspace.document]
        for keys in ("r", "m", "a", "s j l enter", "n enter", "e 9 9 e", "e A e", "e D e", "e > e"):
            await pilot.press(*keys.split())
            history.append(workspace.document)
        assert len(set(map(id, history))) == len(history)
        for document in reversed(history[:-1]):
            await pilot.press("u")
            assert workspace.document is document
        for document in history[1:]:
            await pilot.press("U")
            assert workspace.document is document


async def test_saving_asks_before_it_overwrites(tmp_path):
    file = tmp_path / "worked-example.tree"
    file.write_text("mine")
    async with run_tutor() as pilot:
        await pilot.press("w", "enter")
        assert "Overwrite it?" in screen_text(pilot)
        await pilot.press("n")
        assert file.read_text() == "mine"
        await pilot.press("w", "enter", "y")
        assert file.read_text().startswith("minimax-tutor tree 1")


async def test_a_failed_save_says_why_and_keeps_the_question():
    async with run_tutor() as pilot:
        await pilot.press("w", "ctrl+u")
        await type_text(pilot, "no/such/folder\n")
        assert "No such file or directory" in screen_words(pilot)
        assert "Save as: no/such" in screen_text(pilot)


async def test_a_bad_paste_stays_to_be_mended():
    async with run_tutor() as pilot:
        await paste(pilot, "[[3,5],\n[2,9]")
        assert "never closed" in screen_words(pilot)
        await type_text(pilot, "]")
        await pilot.press("ctrl+d", "G")
        assert "Value 3" in screen_text(pilot)


async def test_names_are_only_text_and_wide_ones_keep_the_tree_aligned():
    source = '{"name": "[/]\\u001b[2J", "children": [{"name": "漢字", "children": [1, 2]}, 3]}'
    async with run_tutor(source) as pilot:
        await pilot.press("G")
        assert "[/]?[2J" in screen_text(pilot)
        assert "\x1b" not in screen_text(pilot)
        assert "漢字" in screen_text(pilot)
        assert {cell_len("".join(part.text for part in row)) for row in screen_segments(pilot)} == {
            80
        }


async def test_a_suggested_name_is_replaced_by_typing(tmp_path):
    async with run_tutor() as pilot:
        await pilot.press("w")
        await type_text(pilot, "mine.tree\n")
        assert "Saved mine.tree" in screen_text(pilot)
        assert (tmp_path / "mine.tree").exists()


@pytest.mark.parametrize(
    ("keys", "left"),
    [
        ("ctrl+w", "one"),
        ("home right ctrl+k", "o"),
        ("shift+left shift+left x", "one tx"),
        ("ctrl+left delete", "one wo"),
    ],
)
async def test_a_field_edits_as_textuals_do(keys, left):
    async with run_tutor() as pilot:
        await pilot.press("w")
        await type_text(pilot, "one two")
        await pilot.press(*keys.split())
        assert screen_lines(pilot)[-2] == f" Save as: {left}"


async def test_a_path_completes(tmp_path):
    (tmp_path / "course").mkdir()
    for name in ("week1.tree", "week2.tree"):
        (tmp_path / "course" / name).write_text("[7, 8]")
    async with run_tutor() as pilot:
        await pilot.press("O", "enter", "c", "o", "tab", "tab")
        assert "Open file: course/week" in screen_text(pilot)
        assert "week1.tree or week2.tree" in screen_text(pilot)
        await pilot.press("2", "tab", "enter", "G")
        assert "Value 8" in screen_text(pilot)


async def test_a_paste_shows_how_it_was_read_before_it_is_taken():
    async with run_tutor() as pilot:
        workspace = pilot.app.session.workspace
        await paste(pilot, "1 2\n3 4")
        assert "4 leaves, 2 levels deep" in screen_words(pilot)
        assert "read as one row" in screen_words(pilot)
        assert workspace.document.title == "Worked example"
        await pilot.press("enter", "G")
        assert "Value 3" in screen_text(pilot)


async def test_a_paste_too_long_to_edit_is_still_taken():
    async with run_tutor() as pilot:
        await paste(pilot, " ".join(["7"] * 16384))
        assert "16,384 leaves" in screen_words(pilot)
        await pilot.press("enter", "G")
        assert "Value 7" in screen_text(pilot)


@pytest.mark.parametrize("row", sampled(["2,4,6", "2;4;6", "2 4 6", "2, 4, 6"], every=4))
@pytest.mark.parametrize("is_pasted", [False, True])
async def test_a_row_fills_leaf_after_leaf(row, is_pasted):
    async with run_tutor() as pilot:
        workspace = pilot.app.session.workspace
        await pilot.press("e")
        if is_pasted:
            await paste(pilot, row)
        else:
            await type_text(pilot, f"{row}\n")
        assert [workspace.tree.value(leaf) for leaf in range(7, 11)] == [2, 4, 6, 6]
        assert "Editing leaf K" in screen_text(pilot)


@pytest.mark.parametrize("keys", sampled(["A", "s", "w", "ctrl+p"], every=4))
async def test_a_dialog_keeps_the_terminals_own_background(keys):
    async with run_tutor() as pilot:
        await pilot.press(keys)
        styles = [segment.style for segment in screen_segments(pilot)[0]]
        assert all(style.bgcolor is None or style.bgcolor.is_default for style in styles)


async def test_a_theme_is_remembered():
    async with run_tutor() as pilot:
        assert pilot.app.theme == "terminal"
        await pilot.press("ctrl+t", "down", "enter")
    async with run_tutor() as pilot:
        backgrounds = {
            segment.style.bgcolor.name for row in screen_segments(pilot) for segment in row
        }
        assert pilot.app.theme == "projector"
        assert backgrounds == {"#ffffff"}


@pytest.mark.parametrize(
    ("typed", "expected"),
    sampled(
        [
            ("last step", "Value 4"),
            ("deep-cut", "A deep cut"),
            ("lesson 5", "Alpha-beta: a first cut"),
            ("play nim", "you are Player 1"),
            ("step connect", "Connect Four · alpha-beta"),
            ("add a child", "Editing H, a MIN node"),
            ("open a file", "Open file:"),
            ("tree in words", "A: MAX, open"),
            ("iterative", "Deepening stops at every level"),
            ("order right", "right to left"),
            ("next cut", "Minimax never cuts"),
        ],
        every=6,
    ),
)
@pytest.mark.parametrize("place", ["f12", "2"])
async def test_the_palette_reaches_everything_from_anywhere(typed, expected, place):
    async with run_tutor() as pilot:
        await pilot.press(place, "ctrl+p")
        await type_text(pilot, f"{typed}\n")
        assert expected in screen_words(pilot)


async def test_the_library_searches_and_previews(tmp_path):
    (tmp_path / "homework.tree").write_text("[[31, 5], [2, 9]]")
    async with run_tutor() as pilot:
        await pilot.press("5")
        await type_text(pilot, "homew")
        assert "▶ homework.tree" in screen_text(pilot)
        assert "31" in screen_text(pilot)
        assert "horizon" not in screen_text(pilot)
        await type_text(pilot, "/?1q")
        assert "Search: homew/?1q" in screen_text(pilot)
        await pilot.press("escape")
        assert "horizon" in screen_text(pilot)
        await type_text(pilot, "homew\n")
        await pilot.press("G")
        assert "Value 5" in screen_text(pilot)


async def test_users_text_is_never_markup(tmp_path):
    text = "[/][b]x[@click=app.exit]"
    (tmp_path / "[red]a.tree").write_text(
        f'minimax-tutor tree 1\ntitle: {text}\nabout: {text}\n"[/]" max [1, 2]'
    )
    async with run_tutor() as pilot:
        await pilot.press("5")
        await type_text(pilot, "red]")
        assert "[red]a.tree" in screen_text(pilot)
        assert text in screen_text(pilot)
        for keys in ("enter", "t", "q p", "q w [ / ] / x enter"):
            await pilot.press(*keys.split())
            assert "[/]" in screen_text(pilot), keys
        await pilot.press("escape", "i")
        assert "[/]" in screen_text(pilot)
        await pilot.press("q", "e", "up", "R")
        assert "[/]:" in screen_text(pilot)


async def test_deepening_shows_its_passes_and_its_order():
    async with run_tutor("deepening") as pilot:
        await pilot.press("o", "l", "l")
        assert re.search("▽C.*▽B.*▽D", screen_text(pilot))
        assert "Moved to the front: C at A" in screen_words(pilot)
        assert re.search("1 +7 +C +3 +0", screen_text(pilot))
        assert "was 7" in screen_text(pilot)
        await pilot.press("j", "j")
        assert "{▽C}" in screen_text(pilot)
        await pilot.press("h")
        assert re.search("▼B.*▼C.*▼D", screen_text(pilot))
        assert "Pass 1: value 7" in screen_text(pilot)


async def test_evaluations_for_deepening_are_typed_in_one_go():
    async with run_tutor() as pilot:
        await pilot.press("s", "k", "k", "l", "enter", "e")
        await type_text(pilot, "1,2,3,4,5,6\n")
        await pilot.press("e", "G")
        assert "in 3 passes" in screen_words(pilot)


async def test_a_wish_for_folds_is_about_one_tree():
    async with run_tutor() as pilot:
        await pilot.press("z", "n", "enter")
        assert "below" not in screen_text(pilot)


async def test_the_table_of_passes_is_beside_the_result():
    game = open_source(None, {"game": "tictactoe", "moves": "1", "deepen": True})
    async with run_tutor(game) as pilot:
        await pilot.press("G")
        assert "depth value best" in screen_text(pilot)


async def test_27_leaves_are_all_in_sight_at_80_by_24():
    values = [str(value) for value in range(-20, -10)] * 3
    async with run_tutor(Document(load(" ".join(values[:27]), (3, 3, 3)).tree)) as pilot:
        tree_rows = "\n".join(screen_lines(pilot)[2:]).partition("╭─")[0]
        assert sorted(re.findall(r"-\d\d", tree_rows)) == sorted(values[:27])


async def test_a_node_keeps_its_window_and_the_result_names_what_was_pruned():
    async with run_tutor(algorithm="alphabeta") as pilot:
        await pilot.press("G")
        for window in ("α=4 β=∞", "α=-∞ β=4", "α=6 β=4", "α=4 β=-3"):
            assert window in screen_text(pilot)
        assert "G (with N and O)" in screen_words(pilot)


@pytest.mark.parametrize("size", [(120, 36), (200, 55)])
async def test_a_large_window_has_cards_more_panes_and_no_blank_band(size):
    async with run_tutor(algorithm="alphabeta", size=size) as pilot:
        await pilot.press("G")
        assert "∞ → 4" in screen_text(pilot)
        assert "Code" in screen_text(pilot)
        assert "Working" in screen_text(pilot)
        assert "\n\n\n\n" not in screen_text(pilot)


def test_a_row_of_the_working_leads_to_its_step():
    screen = Screen(algorithm="alphabeta", size=(200, 55)).press("G").click_on("skips G")
    assert screen.workspace.cursor.index == screen.workspace.cursor.trace.cut_steps[0]
