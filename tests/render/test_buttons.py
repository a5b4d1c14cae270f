from tutor.render.terminal.buttons import Button, draw_buttons, draw_buttons_at_foot
from tutor.render.terminal.canvas import Box, Canvas
from tutor.render.terminal.glyphs import ASCII, UNICODE

BUTTONS = [Button("◀ Back", "back"), Button("Next ▶", "next"), Button("Auto", "play")]


def actions_under(canvas, y):
    return [[target.action for target in canvas.targets_at(x, y)] for x in range(canvas.width)]


def test_each_cell_of_a_button_is_its_action_and_a_button_is_never_cut():
    canvas = Canvas(20, 1, ASCII)
    draw_buttons(canvas, 0, 0, BUTTONS, canvas.width)
    assert canvas.lines() == ["[< Back] [Next >]"]
    assert actions_under(canvas, 0) == [["back"]] * 8 + [[]] + [["next"]] * 8 + [[]] * 3


def test_buttons_at_a_boxs_foot_wrap_and_leave_the_rest_for_text():
    canvas = Canvas(20, 4, UNICODE)
    assert draw_buttons_at_foot(canvas, Box(0, 0, 20, 4), BUTTONS) == Box(0, 0, 20, 2)
    assert canvas.lines() == ["", "", " [◀ Back] [Next ▶]", " [Auto]"]
