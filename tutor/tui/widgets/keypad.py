"""Typing with the mouse: the buttons that type a number, and a click on a node."""

from collections.abc import Sequence

from tutor.core.tree import Tree
from tutor.core.values import show_ascii
from tutor.learning.answers.answer_type import AnswerType
from tutor.render.terminal.buttons import Button, buttons_width, draw_buttons
from tutor.render.terminal.canvas import Box, Canvas
from tutor.tui.widgets.fields import TextField

KEYPAD = "keypad"  # the action of each of its buttons
ERASE = "erase"
KEYS = (*"1234567890-.∞/,", ERASE)  # a button's number is an index into this


def draw_keypad(canvas: Canvas, box: Box, y: int, others: Sequence[Button] = ()) -> None:
    """Draw the keypad and any other buttons on row y, within a box's columns."""
    buttons = [Button(key, KEYPAD, number) for number, key in enumerate(KEYS)]
    buttons += others
    gap = 1 if buttons_width(canvas, buttons) <= box.width - 2 else 0
    draw_buttons(canvas, box.x + 1, y, buttons, box.right, gap)


def press_in_field(field: TextField, number: int) -> None:
    """Type one of the keypad's keys into a field."""
    if KEYS[number] == ERASE:
        field.action_delete_left()
    else:
        field.insert_text_at_cursor(KEYS[number].replace("∞", "inf"))


def type_node(field: TextField, answer_type: AnswerType, tree: Tree, node: int) -> None:
    """Put a clicked node's name in a field, or else a leaf's value, if that could be the answer.

    If the answer is a list, it goes after what the field holds.
    """
    texts = [tree.name(node)]
    if tree.is_leaf(node) and (value := tree.value(node)) is not None:
        texts.append(show_ascii(value))
    for text in texts:
        if not answer_type.read(text).problem:
            is_list = answer_type.join is not None
            field.value = f"{field.value} {text}".strip() if is_list else text
            field.action_end()
            return
