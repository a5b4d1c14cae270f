"""The buttons that type a number, for someone who has only the mouse."""

from collections.abc import Sequence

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
