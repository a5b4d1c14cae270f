"""The panel under a sheet that is being filled in: the task, the buttons and the keypad."""

from collections.abc import Sequence

from tutor.core.presenter import Explanation
from tutor.core.tree import NO_NODE
from tutor.learning.answer_sheet import AnswerSheet
from tutor.learning.question import Key
from tutor.render.terminal import boxes, prose
from tutor.render.terminal.buttons import Button, buttons_width, draw_buttons
from tutor.render.terminal.canvas import Box, Canvas, Style, width_of
from tutor.render.terminal.prose import QuestionLayout
from tutor.tui.widgets.keypad import draw_keypad

# These buttons act at once, where the keys of the same names would ask for a node.
STRIKE_AT_CURSOR = "strike_at_cursor"
CHOOSE_MOVE = "choose_move"  # its number is the move's node, or NO_NODE for the cursor's

_NEXT = Button("Next", "next_empty")
_MOVES_LABEL = "Best move: "


def useful_rows(canvas: Canvas, sheet: AnswerSheet, tasks: Sequence[str]) -> range:
    """Return the rows that the panel needs inside its border, up to the most that it can use.

    They are the same wherever the cursor is, so that the tree keeps its place.
    """
    width = prose.text_width(boxes.inside(canvas))
    task_rows = max(len(canvas.wrap(task, width)) for task in tasks)
    if not sheet.lines:
        return range(2, max(task_rows, 2) + 2)  # with a row of buttons
    questions = sheet.questions.by_key
    prompt_rows = max(len(canvas.wrap(questions[key].prompt, width)) for key in sheet.lines)
    least = prompt_rows + 3  # with a row each of the task, the field and the buttons
    return range(least, least + task_rows + 1)


def draw_task(canvas: Canvas, box: Box, task: str, has_keypad: bool) -> None:
    """Draw as much of the task as fits above the buttons; or in its place, the keypad."""
    rows = box.height - 1
    if has_keypad:
        rows -= 1
        draw_keypad(canvas, box, box.y + rows)
    width = prose.text_width(box)
    lines = [line for text in task.split("\n") for line in canvas.wrap(text, width)]
    for index, line in enumerate(lines[:rows]):
        is_cut_short = index == rows - 1 and len(lines) > rows
        text = " ".join(lines[index:]) if is_cut_short else line
        pieces = canvas.fitted(prose.coloured(text), box.width - 2)
        canvas.write(box.x + 1, box.y + index, pieces)


def draw_tree_buttons(canvas: Canvas, box: Box, sheet: AnswerSheet, hand_in: Button) -> None:
    """Draw the buttons for a cursor that is on the tree, on the box's last row."""
    y = box.bottom - 1
    right = box.right - 1
    buttons = [_NEXT, Button("Undo", "undo"), hand_in]
    if sheet.can_strike:
        buttons.insert(1, Button("Strike out", STRIKE_AT_CURSOR))
    x = draw_buttons(canvas, box.x + 1, y, buttons, right)
    if not sheet.moves:
        return
    moves = []
    for move in sheet.moves:
        style = Style.CURRENT if move == sheet.best else Style.KEY
        moves.append(Button(sheet.tree.name(move), CHOOSE_MOVE, move, style))
    if x + 1 + width_of(_MOVES_LABEL) + buttons_width(canvas, moves) <= right:
        draw_buttons(canvas, canvas.put(x + 1, y, _MOVES_LABEL), y, moves, right)
    else:  # some of the moves alone would look like a hint
        draw_buttons(canvas, x, y, [Button("Best move", CHOOSE_MOVE, NO_NODE)], right)


def draw_line_buttons(canvas: Canvas, box: Box, has_keypad: bool, hand_in: Button) -> None:
    """Draw the buttons for a cursor that is on a line, on the box's last row."""
    buttons = [Button("Back", "previous_blank"), _NEXT, hand_in]
    if has_keypad:
        draw_keypad(canvas, box, box.bottom - 1, buttons)
    else:
        draw_buttons(canvas, box.x + 1, box.bottom - 1, buttons, box.right - 1)


def answers_on_lines(sheet: AnswerSheet, but: Key, dropped: int = 0) -> str:
    """Return the answers so far to the questions under the tree, leaving one out.

    An ellipsis stands for the first few, if some are to be `dropped`.
    """
    questions = sheet.questions.by_key
    answers = [
        f"{questions[key].label} = {sheet.written[key]}"
        for key in sheet.lines
        if key in sheet.written and key != but
    ]
    if answers and dropped:
        answers = ["…", *answers[dropped:]]
    return " · ".join(answers)


def lay_out_line(canvas: Canvas, sheet: AnswerSheet, line: Key, task: str) -> QuestionLayout:
    """Lay out a line's question under its task and the other answers, above the buttons.

    If those answers do not all fit, the first ones give way.
    """
    inside = boxes.inside(canvas)
    box = inside._replace(height=inside.height - 1)
    prompt = sheet.questions.by_key[line].prompt
    for dropped in range(len(sheet.lines)):
        text = "\n".join(filter(None, [task, answers_on_lines(sheet, line, dropped)]))
        lines = prose.lines_in(canvas, box, Explanation([], text))
        layout = prose.lay_out_question(canvas, box, lines, prompt, "")
        if not layout.is_cut_short:
            break
    return layout
