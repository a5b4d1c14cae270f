import re
from random import Random

import pytest
from rich.cells import cell_len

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
def test_every_step_of_every_example_fits(name, glyphs):
    is_usual = load(name).settings.algorithm == "minimax"
    screen = Screen(name, glyphs, **({"algorithm": "alphabeta"} if is_usual else {}))
    has_conventions = is_setting_offered("prune", screen.workspace.document)
    for convention in PRESETS if has_conventions else ["aima4"]:
        screen.workspace.apply(with_setting(screen.workspace.document, "convention", convention))
        for index in few_steps(screen.go(0).cursor.trace):
            text = screen.go(index).text
            assert f"step {index + 1}/" in text and "read it all" not in text, text
            assert text.isascii() or glyphs is UNICODE, text


@pytest.mark.slow
def test_going_to_a_step_gives_the_screen_that_stepping_gives():
    sources = [Document(tree, settings) for _, tree, settings in searches(6)]
    for document in [*sources, uniform(6), uniform(4, 4)]:
        stepped, sought = Screen(document), Screen(document).press("G")
        for index in range(min(150, len(stepped.cursor.trace))):
            sought.go(index)
            assert sought.text == stepped.text
            stepped.press("l")


def test_sixteen_wide_leaves_fit_and_the_pruned_ones_are_marked():
    screen = Screen(" ".join(["-20"] * 16)).press("G")
    assert screen.lines[13].split() == ["-20"] * 16
    assert screen.lines[14].count("(") == 16 - screen.cursor.trace.outcome.counts.evaluated


@pytest.mark.parametrize("size", [(56, 16), (80, 24), (140, 50)])
@pytest.mark.parametrize("shape", sampled([[6, 2], [3, 5], [7, 3], [1, 300], [30, 1]], every=5))
def test_the_view_follows_the_current_node(shape, size):
    screen, random = Screen(uniform(*shape), size=size), Random(0)
    for _ in range(40):
        screen.go(random.randrange(len(screen.cursor.trace) - 1))
        assert re.search(r"\[[^\]]+\]", screen.text), screen.text


def test_a_scrolled_view_says_where_it_is():
    assert re.search(r"leaves \d+–64 of 64", Screen(uniform(6)).send(*[KeyPress("j")] * 127).text)


def test_missing_evaluations_can_be_typed_in_a_row():
    screen = Screen().press("d 1 enter e").type("5\n7\n").press("e G")
    assert "Value 7" in screen.text


def test_a_small_window_says_so():
    assert "too small" in Screen(size=(40, 10)).words


def test_a_bad_value_keeps_the_old_one():
    screen = Screen().press("e").type("1x\n")
    assert "'1x' is not a number" in screen.words and screen.workspace.tree.value(7) == -1


def test_a_blank_tree_says_what_is_missing_and_starts_once_filled():
    screen = Screen().press("n 1 down down b enter").type("5\n").press("e l")
    assert "1 leaf is blank: C" in screen.words
    assert "Value 7" in screen.press("e l").type("7\n").press("e G").text


def test_random_trees_use_the_whole_range_and_both_players():
    screen, values, players = Screen(), set(), set()
    screen.workspace.random.seed(0)
    for _ in range(60):
        tree = screen.press("r").workspace.tree
        values |= set(map(tree.value, tree.leaves()))
        players.add(tree.first_player)
    assert values == set(range(-20, 21)) and players == {MAX, MIN}


def test_undo_and_redo_cover_every_change():
    screen = Screen()
    history = [screen.workspace.document]
    for keys in ("r", "m", "a", "s j l enter", "n enter", "e 9 9 e", "e A e", "e D e", "e > e"):
        history.append(screen.press(keys).workspace.document)
    assert len(set(map(id, history))) == len(history)
    for document in reversed(history[:-1]):
        assert screen.press("u").workspace.document is document
    for document in history[1:]:
        assert screen.press("U").workspace.document is document


def test_saving_asks_before_it_overwrites(tmp_path):
    file = tmp_path / "worked-example.tree"
    file.write_text("mine")
    screen = Screen().press("w enter")
    assert "Overwrite it?" in screen.text
    screen.press("n")
    assert file.read_text() == "mine"
    screen.press("w enter y")
    assert file.read_text().startswith("minimax-tutor tree 1")


def test_a_failed_save_says_why_and_keeps_the_question():
    screen = Screen().press("w ctrl+u").type("no/such/folder\n")
    assert "No such file or directory" in screen.words and "Save as: no/such" in screen.text


def test_a_bad_paste_stays_to_be_mended():
    screen = Screen()
    screen.paste("[[3,5],\n[2,9]")
    assert "never closed" in screen.words
    assert "Value 3" in screen.type("]").press("ctrl+d G").text


def test_names_are_only_text_and_wide_ones_keep_the_tree_aligned():
    source = r'{"name": "[/]\u001b[2J", "children": [{"name": "漢字", "children": [1, 2]}, 3]}'
    screen = Screen(source).press("G")
    assert "[/]?[2J" in screen.text and "\x1b" not in screen.text and "漢字" in screen.text
    assert {cell_len("".join(strip.text for strip in row)) for row in screen.strips} == {80}


def test_a_suggested_name_is_replaced_by_typing(tmp_path):
    assert "Saved mine.tree" in Screen().press("w").type("mine.tree\n").text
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
def test_a_field_edits_as_textuals_do(keys, left):
    assert Screen().press("w").type("one two").press(keys).lines[-2] == f" Save as: {left}"


def test_a_path_completes(tmp_path):
    (tmp_path / "course").mkdir()
    for name in ("week1.tree", "week2.tree"):
        (tmp_path / "course" / name).write_text("[7, 8]")
    screen = Screen().press("O enter c o tab tab")
    assert "Open file: course/week" in screen.text and "week1.tree or week2.tree" in screen.text
    assert "Value 8" in screen.press("2 tab enter G").text


def test_a_paste_shows_how_it_was_read_before_it_is_taken():
    screen = Screen().paste("1 2\n3 4")
    assert "4 leaves, 2 levels deep" in screen.words and "read as one row" in screen.words
    assert screen.workspace.document.title == "Worked example"
    assert "Value 3" in screen.press("enter G").text


def test_a_paste_too_long_to_edit_is_still_taken():
    screen = Screen().paste(" ".join(["7"] * 16_384))
    assert "16,384 leaves" in screen.words and "Value 7" in screen.press("enter G").settle().text


@pytest.mark.parametrize("row", sampled(["2,4,6", "2;4;6", "2 4 6", "2, 4, 6"], every=4))
@pytest.mark.parametrize("is_pasted", [False, True])
def test_a_row_fills_leaf_after_leaf(row, is_pasted):
    screen = Screen().press("e")
    screen.paste(row) if is_pasted else screen.type(f"{row}\n")
    assert [screen.workspace.tree.value(leaf) for leaf in range(7, 11)] == [2, 4, 6, 6]
    assert "Editing leaf K" in screen.text


def test_a_theme_is_remembered():
    screen = Screen()
    assert screen.app.theme == "terminal"
    screen.press("ctrl+t down enter").close()
    again = Screen()
    backgrounds = {
        segment.style.bgcolor.name for row in again.strips for strip in row for segment in strip
    }
    assert again.app.theme == "projector" and backgrounds == {"#ffffff"}


@pytest.mark.parametrize(
    ("typed", "expected"),
    sampled(
        [
            ("last step", "Value 4"),
            ("deep-cut", "A deep cut"),
            ("lesson 5", "A first cut"),
            ("play nim", "you are Player 1"),
            ("step connect", "Connect Four · alpha-beta"),
            ("add a child", "Editing leaf P"),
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
def test_the_palette_reaches_everything_from_anywhere(typed, expected, place):
    assert expected in Screen().press(f"{place} ctrl+p").type(f"{typed}\n").words


def test_the_library_searches_and_previews(tmp_path):
    (tmp_path / "homework.tree").write_text("[[31, 5], [2, 9]]")
    screen = Screen().press("5").type("homew")
    assert "▶ homework.tree" in screen.text and "31" in screen.text and "ragged" not in screen.text
    assert "Search: homew/?1q" in screen.type("/?1q").text
    assert "ragged" in screen.press("escape").text
    assert "Value 5" in screen.type("homew\n").press("G").text


def test_users_text_is_never_markup(tmp_path):
    text = "[/][b]x[@click=app.exit]"
    (tmp_path / "[red]a.tree").write_text(
        f'minimax-tutor tree 1\ntitle: {text}\nabout: {text}\n"[/]" max [1, 2]'
    )
    screen = Screen().press("5").type("red]")
    assert "[red]a.tree" in screen.text and text in screen.text
    for keys in ("enter", "t", "q p", "q w [ / ] / x enter"):
        assert "[/]" in screen.press(keys).text, keys
    assert "[/]" in screen.press("escape i").text and "[/]:" in screen.press("q e up R").text


def test_deepening_shows_its_passes_and_its_order():
    screen = Screen("deepening").press("o l l")
    assert re.search("▽C.*▽B.*▽D", screen.text) and "Moved to the front: C at A" in screen.words
    assert re.search(r"1 +7 +C +3 +0", screen.text) and "was 7" in screen.text
    assert "{▽C}" in screen.press("j j").text
    assert re.search("▼B.*▼C.*▼D", screen.press("h").text) and "Pass 1: value 7" in screen.text


def test_evaluations_for_deepening_are_typed_in_one_go():
    screen = Screen().press("s k k l enter e").type("1,2,3,4,5,6\n").press("e G")
    assert "in 3 passes" in screen.words


def test_a_wish_for_folds_is_about_one_tree():
    assert "below" not in Screen().press("z n enter").text


def test_the_table_of_passes_is_beside_the_result():
    game = open_source(None, {"game": "tictactoe", "moves": "1", "deepen": True})
    assert "depth value best" in Screen(game).press("G").text


def test_27_leaves_are_all_in_sight_at_80_by_24():
    values = [str(value) for value in range(-20, -10)] * 3
    screen = Screen(Document(load(" ".join(values[:27]), (3, 3, 3)).tree))
    tree_rows = "\n".join(screen.lines[2 : screen.find("╭─")[1]])
    assert sorted(re.findall(r"-\d\d", tree_rows)) == sorted(values[:27])


def test_a_node_keeps_its_window_and_the_result_names_what_was_pruned():
    screen = Screen(algorithm="alphabeta").press("G")
    for window in ("α=4 β=∞", "α=-∞ β=4", "α=6 β=4", "α=4 β=-3"):
        assert window in screen.text
    assert "G (with N and O)" in screen.words


@pytest.mark.parametrize("size", [(120, 36), (200, 55)])
def test_a_large_window_has_cards_more_panes_and_no_blank_band(size):
    screen = Screen(algorithm="alphabeta", size=size).press("G")
    assert "∞ → 4" in screen.text and "Code" in screen.text and "Working" in screen.text
    assert "\n\n\n\n" not in screen.text


def test_a_row_of_the_working_leads_to_its_step():
    screen = Screen(algorithm="alphabeta", size=(200, 55)).press("G").click_on("skips G")
    assert screen.cursor.index == screen.cursor.trace.cut_steps[0]
