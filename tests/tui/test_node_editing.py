"""Changing a tree in Explore: a selected node's offers, double clicks, and blank leaves."""

import re
from random import Random

import pytest

from tests.support.sampling import sampled
from tests.support.screen import Screen
from tutor.core.tree import MAX, MIN, NO_NODE
from tutor.render.terminal.glyphs import ASCII
from tutor.tui.screens.explore import ExploreScreen
from tutor.tui.terminal.input_parser import KeyPress, MouseReport

BLANK = "[[?,?],[?,?]]"


def leaves(screen):
    tree = screen.workspace.tree
    return [tree.value(leaf) for leaf in tree.leaves()]


def offers(screen):
    """Return the labels of the buttons in the panel."""
    rows = [line.split("││")[0] for line in screen.lines if line.startswith(("│", "╰"))]
    return re.findall(r"\[([A-Z][\w ]+)]", "\n".join(rows))


# Offers


@pytest.mark.parametrize(
    ("source", "keys", "expected"),
    [
        ("worked-example", "", []),
        ("worked-example", "j", ["Swap MAX and MIN", "Add children"]),
        ("worked-example", "j j", ["Add children", "Change player", "Delete"]),
        ("worked-example", "j j j j", ["Change value", "Add children", "Delete"]),
        ("deepening", "j j", ["Change value", "Add children", "Change player", "Delete"]),
        ("three-players", "j", ["Add children"]),
        ("[7]", "j j D j", ["Give a value", "Add children"]),
        ("nim-endgame", "j j", []),
        ("tictactoe-mcts", "G j j", []),
    ],
)
def test_a_node_offers_what_can_be_done_to_it(source, keys, expected):
    assert offers(Screen(source).press(keys)) == expected


@pytest.mark.parametrize("size", [(80, 24), (56, 16)])
def test_the_offers_hide_none_of_a_long_explanation(size):
    screen = Screen("[[3,5],[2,9]]", size=size).press("G / G enter")
    assert offers(screen) == ["Change value", "Add children", "Delete"]
    assert screen.app.screen.view.explanation().why in screen.words


def test_each_offer_does_what_it_says_and_says_how_to_undo_it():
    screen = Screen("[[3,55],[2,9]]")
    screen.click_on("55").click_on("Change value").type("1\n")
    assert leaves(screen) == [3, 1, 2, 9] and "Press u to undo" in screen.text
    screen.click_on("Add children").type("3,12,8\n")
    assert leaves(screen) == [3, 3, 12, 8, 2, 9] and "Press u to undo" in screen.text
    assert "E is now a MIN node. Press u" in screen.click_on("Change player").text
    assert "Deleted E. Press u to undo" in screen.double_click_on("[Delete]").press("u D").text
    assert leaves(screen) == [3, 2, 9]


# Double clicks


def test_a_double_click_on_a_leaf_edits_it_and_stays_in_explore():
    screen = Screen().double_click_on("-5")
    x, y = screen.find("{-5}")
    assert (
        "New value of M" in screen.lines[y - 3][x - 12 : x + 12] and "│ -5" in screen.lines[y - 2]
    )
    screen.press("1 2").click_on("Enter OK")
    assert isinstance(screen.app.screen, ExploreScreen) and leaves(screen)[5] == 12
    assert "Changed the value of M. Press u to undo." in screen.text
    assert leaves(screen.press("u"))[5] == -5


def test_a_double_click_on_the_root_swaps_the_players():
    screen = Screen().double_click_on("▲A")
    assert screen.workspace.tree.first_player is MIN and "Press u to undo" in screen.text
    assert screen.click_on("[Undo]").workspace.tree.first_player is MAX


def test_a_refused_value_stays_to_be_mended_and_escape_changes_nothing():
    screen = Screen()
    document = screen.workspace.document
    screen.double_click_on("-5").type("1q").click_on("▲A")
    assert "is not a number" in screen.text and "│ 1q" in screen.text
    assert screen.press("escape").workspace.document is document


def test_quick_clicks_on_two_nodes_are_not_a_double_click():
    screen = Screen()
    clicks = [MouseReport(0, *screen.find(text)) for text in ("-5", "▲A")]
    screen.send(*(click._replace(is_release=up) for click in clicks for up in (False, True)))
    assert "selected A" in screen.text and not screen.workspace.can_undo


def test_a_double_click_changes_nothing_in_a_game_or_while_a_lesson_asks():
    game = Screen("tictactoe-endgame").double_click_on("▲")
    assert not game.workspace.can_undo
    lesson = Screen().press("L enter enter enter").double_click_on("-5")
    assert "New value" not in lesson.text
    assert "New value of E" in lesson.press("tab").double_click_on("-5").text


TREES = [
    "worked-example",
    "ragged",
    "chance",
    " ".join(map(str, range(64))),
    "[" * 9 + "1" + "]" * 9,
]


@pytest.mark.parametrize(
    ("source", "size"),
    sampled([(tree, size) for tree in TREES for size in [(80, 24), (120, 36)]], every=5),
)
def test_a_first_click_leaves_its_node_under_the_mouse(source, size):
    screen = Screen(source, size=size).go_to_step(6)
    view = screen.app.screen.view.tree_view

    def nodes_by_cell():
        targets = screen._read(lambda _: view.canvas.targets)
        return {
            (target.columns[len(target.columns) // 2], target.y + view.region.y): target.number
            for target in targets
            if not target.part
        }

    for cell in list(nodes_by_cell())[::3]:
        screen.go_to_step(5).go_to_step(6).click(*cell)
        under = screen._read(lambda _: view.canvas).targets_at(cell[0], cell[1] - view.region.y)
        assert under[0].number == screen.workspace.cursor.selected


# Blank leaves


def test_blank_leaves_are_marked_and_counted_without_an_error():
    screen = Screen("[[3,?],[?,?]]", ASCII)
    assert screen.text.count("_?_") == 3 and "3 leaves need values" in screen.text
    assert "[Type the values] [Roll the dice]" in screen.text and "cannot" not in screen.text


@pytest.mark.parametrize("button", ["Next", "Auto", "Back"])
def test_stepping_says_what_is_wanted_first(button):
    screen = Screen(BLANK).click_on("_?_").click_on(button)
    assert "First, 4 leaves need values" in screen.text and not screen.app.is_error
    assert offers(screen) == ["Type the values", "Roll the dice"]


def test_each_value_leads_to_the_next_blank_even_one_that_will_be_pruned():
    screen = Screen(BLANK).press("enter")
    screen.send(*map(KeyPress, ["3", "enter", "5", "enter", "2", "enter", "1", "enter"]))
    assert leaves(screen) == [3, 5, 2, 1] and screen.workspace.cursor.selected == NO_NODE
    assert "step 2/" in screen.click_on("[Next").text


def test_a_tree_is_filled_by_clicking_each_leaf_and_typing():
    screen = Screen(BLANK).click_on("△A").click_on("Swap MAX and MIN")
    for value in ["3", "-5", "2", "4"]:
        screen.click_on("_?_").type(value)
    assert "step 2/" in screen.click_on("Enter OK").click_on("[Next").text
    assert leaves(screen) == [3, -5, 2, 4] and screen.workspace.tree.first_player is MIN


def test_filling_goes_round_to_the_blanks_on_the_left():
    screen = Screen(BLANK).press("/ G enter").type("4\n1,2\n")
    assert leaves(screen) == [1, 2, None, 4] and "Value of F" in screen.text


@pytest.mark.parametrize("button", ["Roll the dice", "Random"])
def test_the_dice_fill_only_the_blanks_and_keep_the_root(button):
    screen = Screen("[[77,?],[?,?]]").press("m").click_on(button)
    assert leaves(screen)[0] == 77 and None not in leaves(screen)
    assert screen.workspace.tree.first_player is MIN and "step 1/" in screen.text


def test_the_blank_leaves_of_an_mcts_exercise_want_no_values():
    assert "_?_" not in Screen("aima-mcts").press("a").text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "algorithm"),
    [
        (BLANK, "alphabeta"),
        (BLANK, "maxn"),
        (BLANK, "mcts"),
        ("[[x,?],[2,?]]", "minimax"),
        *[(name, None) for name in ("chance", "deepening", "three-players", "aima-mcts", "shared")],
    ],
)
def test_any_offers_in_any_order_can_all_be_undone(source, algorithm):
    random = Random(f"{source} {algorithm}")
    screen = Screen(source, algorithm=algorithm)
    document = screen.workspace.document
    view = screen.app.screen.view
    for _ in range(60):
        widget = random.choice([view.tree_view, view.tree_view, view.panel, view.timeline])
        targets = screen._read(lambda _, widget=widget: widget.canvas.targets)
        if targets := [target for target in targets if target.action != "exam"]:
            target = random.choice(targets)
            click = random.choice([screen.click, screen.double_click])
            click(max(target.columns.start + 1, 0), target.y + widget.region.y)
        if screen.app.screen.is_modal:
            screen.type(random.choice(["7\n", "_\n", "1,2\n", "3/4\n", "x\n", "\n"]))
            screen.press("escape")
        screen.press("f1")  # the second click of two may have begun an exam
    screen.send(*[KeyPress("u")] * 200)
    assert screen.workspace.document is document, screen.text
