"""Filling in an answer sheet on the tree. An exam and a student's own sheet hold this view."""

from collections.abc import Sequence
from functools import partial
from typing import Protocol

from textual import events
from textual.message import Message
from textual.widgets import Input

from tutor.core.presenter import Explanation
from tutor.core.tree import NO_NODE, ROOT
from tutor.explain import phrases
from tutor.learning.answer_sheet import AnswerSheet
from tutor.learning.question import MOVE, Key
from tutor.learning.result import Result
from tutor.learning.sheet_view import sheet_highlights
from tutor.render.terminal import boxes, prose
from tutor.render.terminal.bars import Button, draw_buttons
from tutor.render.terminal.canvas import Box, Canvas, Style
from tutor.render.terminal.highlights import EDGE, VALUE, Highlights
from tutor.render.terminal.prose import QuestionLayout
from tutor.session.actions.action import Action
from tutor.system.errors import TutorError
from tutor.tui.host import host_of
from tutor.tui.views.tree_and_panel import TreeAndPanel
from tutor.tui.widgets.action_view import Handlers
from tutor.tui.widgets.fields import TextField
from tutor.tui.widgets.question_panel import QuestionPanel
from tutor.tui.widgets.tree_view import TreeView

_KEYPAD = "1234567890-.∞"
_KEYPAD_PART = "key"  # the part of a Target that is a key of the keypad
_LONGEST_ANSWER = 24  # characters
_LONGEST_PASTE = 200
# These keys are commands, except in the middle of working such as `max(3, 5) = 5`.
_CHARACTERS_IN_WORKING = {"space": " ", "x": "x"}


class SheetOwner(Protocol):
    """The screen that holds an AnswerSheetView."""

    @property
    def answer_sheet(self) -> AnswerSheet:
        """The sheet that is being filled in."""

    @property
    def is_marked(self) -> bool:
        """Whether the sheet has been marked, so that nothing more can be written."""

    def save(self) -> None:
        """Store the answers so far."""

    def instructions(self) -> str:
        """Return what to do at the cursor, and then the rules."""

    def draw_panel(self, canvas: Canvas) -> None:
        """Draw the panel under the tree."""


class AnswerSheetView(TreeAndPanel):
    """A blank tree with a cursor, in which values are typed, edges struck and a move chosen.

    A question that has no place on the tree is "on a line", and is typed in the panel's field.
    """

    class Filled(Message):
        """Every blank has an answer, and any best move has been chosen."""

    class PlaceClicked(Message):
        """A blank, a node or an edge of the tree was clicked."""

        def __init__(self, place: Key) -> None:
            super().__init__()
            self.place = place

    class ButtonPressed(Message):
        """A button that stands for one of the screen's actions was clicked."""

        def __init__(self, action_name: str) -> None:
            super().__init__()
            self.action_name = action_name

    panel: QuestionPanel

    def __init__(self, owner: SheetOwner, other_rows: int) -> None:
        field = TextField(starts_text=lambda character: character != "?")
        super().__init__(QuestionPanel(owner.draw_panel, field), other_rows)
        self._owner = owner
        self.cursor: Key = (ROOT, VALUE)  # a node, and which of its blanks
        self.is_typing = False  # if not, the next character replaces what the blank holds
        self._line_in_field: tuple[AnswerSheet, Key] | None = None

    @property
    def _sheet(self) -> AnswerSheet:
        return self._owner.answer_sheet

    @property
    def is_on_a_line(self) -> bool:
        """Whether the cursor is in the field, to answer a question under the tree."""
        return self.cursor in self._sheet.lines and not self._owner.is_marked

    @property
    def is_choosing_move(self) -> bool:
        """Whether only the best move is missing, and the cursor is on one of the moves."""
        sheet = self._sheet
        is_at_a_move = self.cursor[0] in sheet.moves and not self.is_on_a_line
        return is_at_a_move and sheet.lacks_a_move and not sheet.count_empty()

    def handlers(self) -> Handlers:
        return {
            **super().handlers(),
            "left": partial(self._move_along_level, -1),
            "right": partial(self._move_along_level, 1),
            "up": self._move_up,
            "down": self._move_down,
            "next_blank": self._move_to_next_blank,
            "previous_blank": self._move_to_previous_blank,
            "next_empty": self._move_to_next_empty,
            "erase": self._erase_character,
            "clear": partial(self._write, ""),
            "strike": self._strike_edge,
            "best": self._choose_move_at_cursor,
        }

    def before_action(self, action: Action) -> bool:
        """Copy the field to the sheet. Return False if the key was typed, and is no command."""
        self.copy_field_to_sheet()
        character = _CHARACTERS_IN_WORKING.get(host_of(self).last_key)
        is_unfinished = self.is_typing and self.cursor in self._sheet.unreadable()
        if character and is_unfinished and not self.is_on_a_line:
            self._type(character)
            return False
        return True

    # What is shown

    def show_sheet(self, results: Sequence[Result] = ()) -> None:
        """Show the tree with the answers so far, and with any results of marking them."""
        sheet = self._sheet
        highlights = Highlights()
        if sheet.is_drawn_on:
            node, slot = self.cursor
            blank = (node, VALUE) if slot in (EDGE, MOVE) else self.cursor
            writing = sheet_highlights(sheet, blank, host_of(self).glyphs, results)
            highlights = Highlights(selected=node, exam=writing)
        self.show_tree(sheet.questions.blank_frame, highlights, is_folded=False)
        self._update_field()

    def _update_field(self) -> None:
        """Show the field with the answer to the line at the cursor, or hide it if there is none."""
        line = (self._sheet, self.cursor) if self.is_on_a_line else None
        if line != self._line_in_field:
            self._line_in_field = line
            field = self.panel.field
            with field.prevent(Input.Changed):
                field.value = self._sheet.written.get(self.cursor, "") if line else ""
            field.action_end()
        if line:
            self.panel.show_field(self.lay_out_line(self.blank_panel()))
        else:
            self.panel.hide_field()

    def lay_out_line(self, canvas: Canvas) -> QuestionLayout:
        """Lay out the question on the cursor's line, under the answers to the other lines."""
        sheet = self._sheet
        questions = sheet.questions.by_key
        other_answers = " · ".join(
            f"{questions[key].label} = {sheet.written[key]}"
            for key in sheet.lines
            if key in sheet.written and key != self.cursor
        )
        text = "\n".join(filter(None, [other_answers, self._owner.instructions()]))
        box = boxes.inside(canvas)
        lines = prose.lines_in(canvas, box, Explanation([], text))
        prompt = questions[self.cursor].prompt
        return prose.lay_out_question(canvas, box, lines, prompt, "")

    def line_title(self) -> str:
        """Return the panel's title while the cursor is on a line, such as `Answer 2 of 5`."""
        lines = self._sheet.lines
        return f"Answer {lines.index(self.cursor) + 1} of {len(lines)}"

    def draw_keypad(self, canvas: Canvas, box: Box) -> None:
        """Draw the buttons that type a number, on the box's last row but one."""
        buttons = [Button(key, _KEYPAD_PART, index) for index, key in enumerate(_KEYPAD)]
        buttons += [Button("erase", "erase"), Button("next", "next_empty")]
        draw_buttons(canvas, box, box.x + 1, box.bottom - 2, buttons)

    def draw_action_buttons(self, canvas: Canvas, box: Box, others: list[Button]) -> None:
        """Draw the buttons for strokes and the move, and these others, on the box's last row."""
        sheet = self._sheet
        y = box.bottom - 1
        buttons = [Button("x strike", "strike"), *others] if sheet.can_strike else others
        x = draw_buttons(canvas, box, box.x + 1, y, buttons)
        moves = []
        for move in sheet.moves:
            style = Style.CURRENT if move == sheet.best else Style.PLAIN
            moves.append(Button(sheet.tree.name(move), MOVE, move, style))
        if moves:
            x = canvas.put(x + 2, y, "Best move: ")
            draw_buttons(canvas, box, x, y, moves)

    # Moving the cursor

    def reset_cursor(self) -> None:
        """Put the cursor on the first empty blank, or on the last blank if none is empty."""
        sheet = self._sheet
        blanks = sheet.blanks() or [(sheet.nodes[0], VALUE)]
        self.cursor = next((key for key in blanks if key not in sheet.written), blanks[-1])
        self.is_typing = False

    def finish_answer(self) -> None:
        """End the answer that is being typed. Raise TutorError if it cannot be read."""
        self.copy_field_to_sheet()
        if self.is_typing:
            self.is_typing = False
            self._sheet.validate(self.cursor, names_it=not self.is_on_a_line)

    def move_to(self, node: int, slot: str | None = None) -> None:
        """Move the cursor to a node's blank: by default, to the same kind of blank as it is in.

        If the answer that was being typed cannot be read, raise TutorError and stay there.
        """
        self.finish_answer()
        if slot is None:
            slots = self._sheet.slots.get(node, (VALUE,))
            slot = self.cursor[1] if self.cursor[1] in slots else slots[-1]
        self.cursor = node, slot

    def _move_along_level(self, direction: int) -> None:
        """Move to the next node on the right (1) or on the left (-1), at the same depth."""
        sheet = self._sheet
        if not sheet.is_drawn_on:
            return
        node = self.cursor[0]
        levels = sheet.move_order.levels(len(sheet.tree)) or []
        level = levels[sheet.tree.depths[node]]
        self.move_to(level[max(0, min(level.index(node) + direction, len(level) - 1))])

    def _move_up(self) -> None:
        """Move to the parent or the line before; or from the first line, back to the tree."""
        sheet = self._sheet
        if self.cursor not in sheet.lines:
            self.move_to(max(sheet.tree.parents[self.cursor[0]], ROOT))
        elif sheet.is_drawn_on and self.cursor == sheet.lines[0]:
            self.move_to(sheet.nodes[0])
        else:
            self._move_to_previous_blank()

    def _move_down(self) -> None:
        """Move to the first child or the next line; or from a leaf, to the first line."""
        sheet = self._sheet
        node = self.cursor[0]
        if self.cursor in sheet.lines:
            self._move_to_next_blank()
        elif sheet.move_order.children(node):
            self.move_to(sheet.move_order.children_from_left(node)[0])
        elif sheet.lines:
            self.move_to(*sheet.lines[0])
        else:
            self.finish_answer()

    def _blanks_from_cursor(self, direction: int) -> list[Key]:
        """Return the blanks after the cursor (1) or before it (-1), the nearest first."""
        sheet = self._sheet
        blanks = sheet.blanks()[::direction]
        if self.cursor in blanks:
            return blanks[blanks.index(self.cursor) + 1 :]
        nodes = set(sheet.nodes[sheet.nodes.index(self.cursor[0]) :: direction])
        return [(node, slot) for node, slot in blanks if node in nodes]

    def _move_to_next_blank(self) -> None:
        """Move to the next blank; from the last, go round to the first."""
        blanks = self._blanks_from_cursor(1) or self._sheet.blanks() or [self.cursor]
        self.move_to(*blanks[0])

    def _move_to_previous_blank(self) -> None:
        blanks = self._blanks_from_cursor(-1) or [self.cursor]
        self.move_to(*blanks[0])

    def _move_to_next_empty(self) -> None:
        """Move to the next empty blank, or else to the choice of move; or else post `Filled`."""
        self.copy_field_to_sheet()
        sheet = self._sheet
        for blank in [*self._blanks_from_cursor(1), *sheet.blanks()]:
            if blank not in sheet.written:
                self.move_to(*blank)
                return
        self.finish_answer()
        if sheet.moves and sheet.best == NO_NODE:
            self.move_to(sheet.moves[0])
            host_of(self).say("Now the best move: choose it with ← and →, and press b.")
        else:
            self.post_message(self.Filled())

    # Writing

    def _write(self, text: str) -> None:
        """Replace the answer at the cursor, and save the sheet."""
        self._sheet.write(self.cursor, text[:_LONGEST_ANSWER])
        self.is_typing = True
        self._owner.save()

    def _type(self, text: str) -> None:
        """Add text to the answer that is being typed at the cursor, or begin a new one with it."""
        if not self._owner.is_marked:
            typed_so_far = self._sheet.written.get(self.cursor, "") if self.is_typing else ""
            self._write(typed_so_far + text)

    def type_key(self, event: events.Key) -> None:
        """Type a key that is no command into the blank at the cursor, if it is a character."""
        character = event.character
        if character and event.is_printable and not self.is_on_a_line:
            host_of(self).attempt(lambda: self._type(character))

    def type_paste(self, event: events.Paste) -> None:
        """Type the start of a paste, as one line, into the blank at the cursor."""
        text = " ".join(event.text[:_LONGEST_PASTE].split())
        host_of(self).attempt(lambda: self._type(text))

    def on_input_changed(self) -> None:
        self.copy_field_to_sheet()

    def copy_field_to_sheet(self) -> None:
        """Write the field's text on the cursor's line and save the sheet, if that is a change."""
        sheet = self._sheet
        text = self.panel.field.value.strip()
        holds_this_line = self._line_in_field == (sheet, self.cursor)
        if holds_this_line and text != sheet.written.get(self.cursor, ""):
            sheet.write(self.cursor, text)
            self.is_typing = True
            self._owner.save()

    def _erase_character(self) -> None:
        self._write(self._sheet.written.get(self.cursor, "")[:-1])

    def _strike_edge(self) -> None:
        """Strike out the edge above the cursor's node as pruned, or undo that."""
        self.finish_answer()
        self._sheet.strike(self.cursor[0])
        self._owner.save()

    def _choose_move_at_cursor(self) -> None:
        self.finish_answer()
        self._choose_move(self.cursor[0])

    def _choose_move(self, node: int) -> None:
        """Name a child of the root as the best move, and post `Filled` if nothing is missing."""
        self._sheet.choose(node)
        self._owner.save()
        if not self._sheet.missing():
            self.post_message(self.Filled())

    # The mouse

    def on_tree_view_node_clicked(self, message: TreeView.NodeClicked) -> None:
        if self._sheet.is_drawn_on:
            host_of(self).attempt(lambda: self._post_place(message.node, message.part))

    def _post_place(self, node: int, slot: str) -> None:
        """Post a click on a node. Raise TutorError if the node is not part of the question."""
        sheet = self._sheet
        if node not in sheet.nodes:
            raise TutorError(f"{phrases.node_subject(sheet.tree, node)} is below the depth limit.")
        slot = slot or sheet.slots.get(node, (VALUE,))[-1]
        self.post_message(self.PlaceClicked((node, slot)))

    def move_or_strike(self, place: Key) -> None:
        """Move the cursor to a place that was clicked. If it is an edge, strike it out too."""
        node, slot = place
        if slot == EDGE:
            self.move_to(node, VALUE)
            self._strike_edge()
        else:
            self.move_to(node, slot)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        """Press the panel's button that is under the mouse."""
        button = self.panel.target_at(event)
        if button is None:
            return
        if button.part == _KEYPAD_PART:
            host_of(self).attempt(lambda: self._type(_KEYPAD[button.number]))
        elif button.part == MOVE:
            host_of(self).attempt(lambda: self._choose_move(button.number))
        else:
            self.post_message(self.ButtonPressed(button.part))
