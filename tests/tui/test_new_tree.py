"""Entering a tree: on the New tree screen, and on the tree itself in the editor."""

import re

import pytest

from tests.support.screen import Screen
from tutor.api import solve
from tutor.formats.writing import write_text
from tutor.session import library
from tutor.tui.terminal.input_parser import PastedText

LEAVES_27 = "4 7 -2 8 7 3 12 0 5 1 1 6 9 2 3 -4 5 5 7 8 2 0 -1 6 3 3 9"


def nodes(screen):
    """Return the open tree in the `.tree` format, but on one line."""
    text = write_text(screen.workspace.document, "tree").split("\n\n")[1]
    return " | ".join(line.strip() for line in text.splitlines())


def has_row(screen, words):
    return any(line.split()[-len(words.split()) :] == words.split() for line in screen.lines)


@pytest.mark.parametrize(
    ("before", "own", "after", "expected"),
    [
        ("n", "S(X(3,12,8),Y(2,Z(4,6)),7)", "enter", "Value 7"),
        ("n tab 3 , 3 , 3 tab", LEAVES_27, "enter", "Value 7"),
        ("n", "(0.9:2,0.1:3),(0.9:1,0.1:4)", "enter", "Value 2.1"),
        ("n tab tab", "2 4 7 4 6 0 5 -2", "tab right c enter", "Value 3"),
        ("n", "S 4/10(A 5/7,B 2/3)", "enter", "Selected B"),
    ],
)
def test_a_tree_takes_at_most_ten_keys_besides_its_own_text(before, own, after, expected):
    assert len(before.split()) + len(after.split()) <= 10
    screen = Screen().press(before).type(own).press(after)
    assert expected not in screen.words
    assert expected in screen.press("G").words


def test_the_tree_is_drawn_at_each_key_and_stays_while_the_text_is_unreadable():
    screen = Screen().press("n").type("S(X(3 12 8) Y(2 ")
    assert has_row(screen, "3 12 8 2 ?")
    assert has_row(screen, "▽X ▽Y")
    screen.type("4q").press("enter")
    assert has_row(screen, "3 12 8 2 4")
    assert "At character 17: '4q' is not a number" in screen.words
    assert nodes(screen.press("backspace enter")) == "S max | X min [3, 12, 8] | Y min [2, 4]"


def test_a_shape_takes_its_leaves_from_the_left_and_refuses_too_many():
    screen = Screen().press("n tab").type("2,3").press("tab").type("4,7,-")
    assert has_row(screen, "4 7 ? ? ? ?")
    assert "You typed 7 values, but this shape has 6 leaves" in screen.type("2,1,1,1,1").words


def test_a_tree_is_made_by_mouse_alone():
    screen = Screen().press("n")
    for label in "[- level]", "[+ child]", "[MAX]", "[Random]", "[Open]":
        screen.click_on(label)
    tree = screen.workspace.tree
    assert [len(level) for level in tree.levels()] == [1, 3, 9]
    assert [tree.kinds[node].value for node in (0, 1)] == ["min", "max"]
    assert not tree.has_blank_leaves
    assert "hand in" in screen.click_on("Try it as an exam").text


def test_random_keeps_the_values_that_were_typed():
    screen = Screen().press("n").type("(100,?),(?,x)").press("ctrl+r enter")
    assert re.fullmatch(r"A max \| B min \[100, -?\d+\] \| C min \| -?\d+ \| G x", nodes(screen))


@pytest.mark.parametrize(("keys", "text"), [("n", "S(X(3,12"), ("n tab 3 , 2 tab", "3 12")])
def test_a_half_typed_tree_is_there_the_next_time(keys, text):
    first = Screen().press(keys).type(text).press("escape")
    first.close()
    assert has_row(Screen().press("n escape n f12"), "3 12" + " ?" * 4 * ("tab" in keys))


def test_a_paste_of_several_lines_goes_to_the_screen_for_pastes():
    screen = Screen().press("n").send(PastedText("A\n  B: 3\n  C: 5\n")).settle()
    assert nodes(screen.press("enter")) == "A max [3, 5]"


@pytest.mark.parametrize(
    ("source", "text", "search"),
    [
        ("aima-mcts", "(3 5) (2 9)", "alpha-beta"),
        ("negamax", "(3 5) (2 9)", "negamax"),
        ("negamax", "(0.5: 1, 0.5: 2), 3", "alpha-beta"),
        ("deepening", "(3 5) (2 9)", "alpha-beta"),
        ("three-players", "((1,2),(3,4)),((5,6),(7,8))", "max"),
    ],
)
def test_a_new_tree_keeps_the_search_only_if_that_suits_it(source, text, search):
    screen = Screen(source).press("n").type(text).press("enter")
    assert screen.workspace.settings.describe().startswith(search)
    assert not screen.workspace.cursor.problem


def test_a_new_trees_title_tells_it_apart_and_follows_its_edits():
    screen = Screen().press("n").type("S(3,5)\n").press("n").type("1 2 3 4 5 6 7 8\n")
    screen.press("e 9 e")
    screen.close()
    names = {entry.name.rpartition(", ")[0] for entry in library.entries([]) if entry.is_edited}
    assert names == {"Tree S: 3 5", "Tree A: 9 2 3 4 5 6…"}


# On the tree itself


@pytest.mark.parametrize(
    ("keys", "text", "expected"),
    [
        ("up", "3,12,8\n", "A max | B min | 3 | 12 | H 8 | C min | F 2 | G 9"),
        ("up", "3 12 8\n", "A max | B min | 3 | 12 | H 8 | C min | F 2 | G 9"),
        ("up", "1,2\n3,4\n", "A max | B min [1, 2] | C min [3, 4]"),
        ("up", "7\n", "A max | B min eval=7 [3, 5] | C min [2, 9]"),
        ("up", ".9:2,.1:3\n", "A max | B chance | 2 p=0.9 | 3 p=0.1 | C min [2, 9]"),
        ("", "(left=1 e=2\n", "A max | B min | D max | left 1 | e 2 | 5 | C min [2, 9]"),
        ("right", "AAA", "A max | B min | 3 | E max [5, ?, ?] | C min [2, 9]"),
        ("up", "AA7\n8\n", "A max | B min | 3 | 5 | H 7 | I 8 | C min | F 2 | G 9"),
        ("up", "ARH\n", "A max | H min | 3 | 5 | I ? | C min | F 2 | G 9"),
        ("up right", "RB\n", "A max | C min [3, 5] | B min [2, 9]"),
        ("up", "L", "A max | B chance [3, 5] | C chance [2, 9]"),
    ],
)
def test_typing_on_the_tree(keys, text, expected):
    screen = Screen("[[3, 5], [2, 9]]").press(f"e {keys}").type(text)
    assert nodes(screen) == expected


def test_children_that_replace_a_subtree_say_so_and_can_be_undone():
    screen = Screen().press("e up up up").type("1,2\n")
    assert "in place of the 14 nodes" in screen.words
    assert len(screen.press("u").workspace.tree) == 15


def test_a_name_that_the_user_chose_does_not_give_way():
    screen = Screen("S(X(3,5),4)").press("e up A down R").type("X\n")
    assert "Another node is already called 'X'" in screen.words


def test_the_arrows_stay_on_their_level():
    screen = Screen("[[3, 5], 7, [2, 9]]").press("e right right")
    assert "Editing leaf G = 2" in screen.words
    assert "Editing leaf C = 7" in screen.press("up left").words


def test_counts_are_drawn_as_they_are_typed():
    screen = Screen("[?, ?]").press("e up").type("4/10")
    assert re.search("[△▲]A 4/10", screen.text)
    screen.type("\n5/7 2/3")
    assert re.search(r"B 5/7.*C 2/3", screen.text)
    assert "Selected C" in screen.press("e G").words


@pytest.mark.parametrize("source", ["[[31, 52], [29, 93]]", "[[31, x], [29, 93]]"])
def test_the_editor_gives_nothing_away_and_then_offers_an_exam(source):
    screen = Screen(source).press("G e").type("47\n")
    assert "47" not in "".join(line for line in screen.lines[2:] if re.search("[△▽▲▼]", line))
    assert not re.search("[Vv]alue (is|[0-9])|Result|Pruned|ranges?\\b", screen.words)
    screen.press("e")
    assert "step 1/" in screen.text
    assert "Watch it" in screen.text
    assert "hand in" in screen.press("E").text


def test_the_named_form_works_on_the_command_line():
    assert solve("S(X(3,12,8),Y(2,4))")["best_move"]["name"] == "X"


def test_a_click_on_the_picture_chooses_who_moves():
    screen = Screen().press("n").click_on("△A").click_on("△B").click_on("[Open]")
    assert [screen.workspace.tree.kinds[node].value for node in (0, 1, 2)] == ["min"] * 3


def test_a_selected_leaf_takes_typed_digits_and_more_opens_the_editor_at_a_node():
    screen = Screen("[[3, 5], [2, 9]]").press("j j j").type("27\n")
    assert nodes(screen) == "A max | B min [27, 5] | C min [2, 9]"
    assert "Editing C, a MIN node" in screen.click_on("▽C").click_on("[More…]").words


def test_a_note_that_names_a_key_can_be_clicked():
    screen = Screen(size=(120, 36)).press("a G").click_on("W ")
    assert "The worked answer" in screen.text
