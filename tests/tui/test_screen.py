import re
from pathlib import Path
from random import Random

import pytest
from rich.cells import cell_len

from tests.support.samples import searches
from tests.support.screen import Screen
from tutor.drawing.glyphs import ASCII, UNICODE
from tutor.formats.document import Document
from tutor.formats.sources import example_names
from tutor.model.editing import blank_tree, with_random_leaves
from tutor.model.tree import MAX, MIN
from tutor.search.settings import PRESETS
from tutor.tui.play import PLAY_KEYS
from tutor.tui.shell import GLOBAL_KEYS
from tutor.tui.workbench import SECTIONS


def uniform(levels, branching=2):
    return Document(with_random_leaves(blank_tree(levels, branching), Random(1)))


def test_the_screen_at_a_cut():
    expected = Path(__file__).with_name("at-a-cut.txt").read_text(encoding="utf-8")
    assert Screen().press("a c").text + "\n" == expected


@pytest.mark.parametrize("glyphs", [UNICODE, ASCII], ids=["unicode", "ascii"])
@pytest.mark.parametrize("name", example_names())
def test_every_step_of_every_example_fits(name, glyphs):
    for convention in PRESETS:
        screen = Screen(name, glyphs, algorithm="alphabeta", convention=convention)
        for number in range(1, len(screen.study.trace) + 1):
            text = screen.text
            assert f"step {number}/" in text and "read it all" not in text
            assert text.isascii() or glyphs is UNICODE
            screen.press("l")


def test_going_to_a_step_gives_the_screen_that_stepping_gives():
    sources = [Document(tree, settings) for _, tree, settings in searches(6)]
    for document in [*sources, uniform(6), uniform(4, 4)]:
        stepped, sought = Screen(document), Screen(document).press("G")
        for index in range(min(150, len(stepped.study.trace))):
            sought.study.go(index)
            assert sought.text == stepped.text
            stepped.press("l")


def test_sixteen_wide_leaves_fit_and_the_pruned_ones_are_marked():
    screen = Screen(" ".join(["-20"] * 16)).press("G")
    assert screen.lines[12].split() == ["-20"] * 16
    assert screen.lines[13].count("(") == 16 - screen.study.trace.outcome.counts.evaluated


@pytest.mark.parametrize("size", [(56, 16), (80, 24), (140, 50)])
@pytest.mark.parametrize("shape", [(6, 2), (3, 5), (7, 3), (1, 300), (30, 1)])
def test_the_view_follows_the_current_node(shape, size):
    screen, random = Screen(uniform(*shape), size=size), Random(0)
    for _ in range(40):
        screen.study.go(random.randrange(len(screen.study.trace) - 1))
        assert re.search(r"\[[^\]]+\]", screen.text), screen.text


def test_a_scrolled_view_says_where_it_is():
    assert re.search(r"leaves \d+–64 of 64", Screen(uniform(6)).press("j " * 127).text)


def test_a_click_in_a_burst_of_keys_lands_on_the_new_screen():
    screen = Screen().press("s")
    y, line = next((y, line) for y, line in enumerate(screen.lines) if "strict" in line)
    screen.press("q").shell.click(line.index("strict"), y)
    assert screen.study.settings.prune == "equal"


def test_a_click_on_the_bar_goes_to_that_step():
    screen = Screen()
    for x, step in ((78, 37), (40, 19), (1, 1)):
        assert screen.text and not screen.shell.click(x, 22)
        assert f"step {step}/37" in screen.text


def test_missing_evaluations_can_be_typed_in_a_row():
    screen = Screen().press("d 1 enter e").type("5\n7\n").press("e G")
    assert "Value 7" in screen.text


def test_every_line_of_help_fits_its_column():
    keys = [key for section in SECTIONS.values() for key in section]
    assert max(len(key.help) for key in [*keys, *PLAY_KEYS, *GLOBAL_KEYS]) < 28


def test_a_small_window_says_so():
    assert "too small" in Screen(size=(40, 10)).words


def test_a_bad_value_keeps_the_old_one():
    screen = Screen().press("e").type("1x\n")
    assert "'1x' is not a number" in screen.words and screen.study.tree.value(7) == -1


def test_a_blank_tree_says_what_is_missing_and_starts_once_filled():
    screen = Screen().press("n 1 down down b enter").type("5\n").press("e l")
    assert "1 leaf is blank: C" in screen.words
    assert "Value 7" in screen.press("e l").type("7\n").press("e G").text


def test_random_trees_use_the_whole_range_and_both_players():
    screen, values, players = Screen(), set(), set()
    screen.study.random.seed(0)
    for _ in range(60):
        tree = screen.press("r").study.tree
        values |= set(map(tree.value, tree.leaves()))
        players.add(tree.first_player)
    assert values == set(range(-20, 21)) and players == {MAX, MIN}


def test_undo_and_redo_cover_every_change():
    screen = Screen()
    history = [screen.study.document]
    for keys in ("r", "m", "a", "s j l enter", "n enter", "e 9 9 e", "e A e", "e D e", "e > e"):
        history.append(screen.press(keys).study.document)
    assert len(set(map(id, history))) == len(history)
    for document in reversed(history[:-1]):
        assert screen.press("u").study.document is document
    for document in history[1:]:
        assert screen.press("U").study.document is document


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
    screen.shell.paste("[[3,5],\n[2,9]")
    assert "never closed" in screen.words
    assert "Value 3" in screen.type("]").press("ctrl+d G").text


def test_names_are_only_text_and_wide_ones_keep_the_tree_aligned():
    source = r'{"name": "[/]\u001b[2J", "children": [{"name": "漢字", "children": [1, 2]}, 3]}'
    screen = Screen(source).press("G")
    assert "[/]?[2J" in screen.text and "\x1b" not in screen.text and "漢字" in screen.text
    rows = screen.shell.draw(80, 24).rows
    assert {cell_len("".join(row)) for row in rows} == {80}


@pytest.mark.parametrize("seed", range(12))
def test_any_keys_at_all_leave_a_screen_that_can_be_drawn(seed):
    random = Random(seed)
    glyphs = random.choice([UNICODE, ASCII])
    screen = Screen(random.choice(example_names()), glyphs)
    screen.study.random.seed(seed)
    for _ in range(400):
        page = screen.shell.pages[-1]
        keys = [key for binding in page.keys() for key in binding.keys.split()]  # noqa: SIM118
        key = random.choice([*keys, "1", "2", "enter"])
        if not (key == "q" and type(page).__name__ in ("Workbench", "Editor")) and key != "n":
            screen.press(key)
        if random.random() < 0.1:
            screen.shell.click(random.randrange(80), random.randrange(22))
        screen.size = random.choice([(80, 24), (80, 24), (56, 16), (131, 43)])
        assert screen.text.isascii() or glyphs is UNICODE
        assert screen.lines[0] and screen.lines[-1]
