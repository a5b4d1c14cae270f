"""Filling in an answer sheet on the tree. An exam and a student's own sheet hold this view."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol

from textual import events
from textual.message import Message
from textual.widgets import Input

from tutor.core.tree import NO_NODE, ROOT
from tutor.explain import phrases
from tutor.learning.answer_sheet import AnswerSheet
from tutor.learning.question import MOVE, MOVE_KEY, Key
from tutor.learning.result import Result
from tutor.learning.sheet_editor import SheetEditor
from tutor.learning.sheet_view import sheet_highlights
from tutor.render.terminal import boxes, prose
from tutor.render.terminal.buttons import Button
from tutor.render.terminal.canvas import Canvas, Pieces, Style
from tutor.render.terminal.highlights import EDGE, VALUE, Highlights
from tutor.render.terminal.prose import QuestionLayout
from tutor.session.actions.action import Action
from tutor.system.errors import TutorError
from tutor.tui.host import MaybeAwaitable, host_of
from tutor.tui.views import sheet_panel
from tutor.tui.views.tree_and_panel import TreeAndPanel
from tutor.tui.widgets import keypad
from tutor.tui.widgets.action_view import Handlers
from tutor.tui.widgets.fields import TextField
from tutor.tui.widgets.question_panel import QuestionPanel
from tutor.tui.widgets.tree_view import TreeView

_LONGEST_PASTE = 200
_MARKED_ROWS = range(3, 8)  # inside the panel's border
# These keys are commands, except in the middle of working such as `max(3, 5) = 5`.
_CHARACTERS_IN_WORKING = {
    "space": " ",
    "x": "x",
    "left_square_bracket": "[",
    "right_square_bracket": "]",
}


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

    def task_at_cursor(self) -> str:
        """Return what to do at the cursor."""

    def all_tasks(self) -> list[str]:
        """Return all that `task_at_cursor` can return for this sheet."""

    def draw_panel(self, canvas: Canvas) -> None:
        """Draw the panel under the tree."""

    def perform_by_name(self, name: str) -> MaybeAwaitable:
        """Perform one of the screen's actions."""

    async def ask(
        self, question: str, on_answer: Callable[[str], MaybeAwaitable], suggestion: str = ""
    ) -> None:
        """Ask for a line of text, until `on_answer` accepts it or the user gives up."""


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

    panel: QuestionPanel

    def __init__(self, owner: SheetOwner, other_rows: int) -> None:
        """Make the view. Call `reset_cursor` before it is shown, and for each new sheet."""
        field = TextField(starts_text=lambda character: character != "?")
        super().__init__(QuestionPanel(owner.draw_panel, field), other_rows)
        self._owner = owner
        self.cursor: Key = (ROOT, VALUE)  # a node, and which of its blanks
        self._line_in_field: tuple[AnswerSheet, Key] | None = None
        self._has_keypad = False  # from a click until a character is typed

    @property
    def _sheet(self) -> AnswerSheet:
        return self._owner.answer_sheet

    @property
    def _editor(self) -> SheetEditor:
        self._sheet_editor.follow(self._sheet)
        return self._sheet_editor

    @property
    def is_typing(self) -> bool:
        """Whether an answer has been begun at the cursor. If not, a digit begins a new one."""
        return self._editor.draft is not None

    @property
    def is_on_a_line(self) -> bool:
        """Whether the cursor is in the field, to answer a question under the tree."""
        return self.cursor in self._sheet.lines and not self._owner.is_marked

    @property
    def is_choosing_move(self) -> bool:
        """Whether only the best move is missing, and nothing is being typed."""
        sheet = self._sheet
        is_busy = self.is_on_a_line or self.is_typing
        return sheet.lacks_a_move and not sheet.count_empty() and not is_busy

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
            "clear": lambda: self._report(self._editor.clear(self.cursor)),
            "strike": self._ask_for_edges,
            "best": self._ask_for_move,
            "undo": lambda: self._travel(self._editor.undo),
            "redo": lambda: self._travel(self._editor.redo),
        }

    def before_action(self, action: Action) -> bool:
        """Copy the field to the sheet. Return False if the key was typed, and is no command."""
        self.copy_field_to_sheet()
        key = host_of(self).last_key
        if self.takes_as_text(key):
            self._type(_CHARACTERS_IN_WORKING[key])
            return False
        return True

    def takes_as_text(self, key: str) -> bool:
        """Return whether a command's key would now be typed into the blank at the cursor."""
        if key not in _CHARACTERS_IN_WORKING or self.is_on_a_line:
            return False
        if key == "x":
            return (self._editor.draft or "").endswith("ma")
        return self._editor.is_unfinished(self.cursor)

    # What is shown

    def show_sheet(self, results: Sequence[Result] = ()) -> None:
        """Show the tree with the answers so far, and with any results of marking them."""
        sheet = self._sheet
        highlights = Highlights()
        if sheet.is_drawn_on:
            node, slot = self.cursor
            blank = (node, VALUE) if slot in (EDGE, MOVE) else self.cursor
            glyphs = host_of(self).glyphs
            writing = sheet_highlights(sheet, blank, glyphs, results, self._editor.draft)
            highlights = Highlights(selected=node, exam=writing)
        if self._owner.is_marked:
            self.preferred_rows = _MARKED_ROWS
        else:
            tasks = self._owner.all_tasks()
            self.preferred_rows = sheet_panel.useful_rows(self.blank_panel(), sheet, tasks)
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
            self.panel.show_field(self._lay_out_line(self.blank_panel()))
        else:
            self.panel.hide_field()

    def _lay_out_line(self, canvas: Canvas) -> QuestionLayout:
        return sheet_panel.lay_out_line(
            canvas, self._sheet, self.cursor, self._owner.task_at_cursor()
        )

    def draw_writing_panel(self, canvas: Canvas, title: Pieces, hand_in: Button) -> None:
        """Draw the panel of a sheet that is not marked, with this button for handing it in."""
        sheet = self._sheet
        box = boxes.draw_box(canvas, 0, canvas.width, canvas.height - 2, title)
        if self.is_on_a_line:
            prose.draw_text(canvas, box, self._lay_out_line(canvas).lines)
            sheet_panel.draw_line_buttons(canvas, box, self._has_keypad, hand_in)
        else:
            texts = [
                self._owner.task_at_cursor(),
                sheet_panel.answers_on_lines(sheet, but=self.cursor),
            ]
            has_keypad = self._has_keypad and bool(sheet.slots)
            sheet_panel.draw_task(canvas, box, "\n".join(filter(None, texts)), has_keypad)
            sheet_panel.draw_tree_buttons(canvas, box, sheet, hand_in)

    def title(self) -> Pieces:
        """Return a title for the panel, which says what can be done at the cursor."""
        sheet = self._sheet
        editor = self._editor
        node = self.cursor[0]
        if self.is_on_a_line:
            number = sheet.lines.index(self.cursor) + 1
            return [(f"Answer {number} of {len(sheet.lines)}", Style.STRONG)]
        if self.is_choosing_move:
            return [("Which move is best?", Style.STRONG), (" Press b", Style.PLAIN)]
        if self.cursor in sheet.blanks():
            text = editor.draft or sheet.written.get(self.cursor)
            if not text:
                return [
                    (f"Type {sheet.name_of(self.cursor)}", Style.STRONG),
                    (", then Enter", Style.PLAIN),
                ]
            old = f" (was {editor.replaced})" if editor.draft and editor.replaced else ""
            return [(f"{sheet.subject_of(self.cursor)}: {text}", Style.STRONG), (old, Style.PLAIN)]
        if node in sheet.skipped:
            return [(f"{phrases.node_subject(sheet.tree, node)} is struck out", Style.STRONG)]
        place = f"At {phrases.node_name(sheet.tree, node)}"
        if sheet.can_strike:
            return [(place, Style.STRONG), (": x or a click strikes out an edge", Style.PLAIN)]
        return [(place, Style.STRONG), (": the arrows move", Style.PLAIN)]

    # Moving the cursor

    def reset_cursor(self) -> None:
        """Put the cursor on the first empty blank, or on the last blank if none is empty."""
        sheet = self._sheet
        blanks = sheet.blanks() or [(sheet.nodes[0], VALUE)]
        self.cursor = next((key for key in blanks if key not in sheet.written), blanks[-1])
        self._sheet_editor = SheetEditor(sheet)

    def finish_answer(self) -> None:
        """End the answer that is being typed. Raise TutorError if it cannot be read."""
        self.copy_field_to_sheet()
        if self.is_typing:
            try:
                change = self._editor.finish(self.cursor)
            finally:
                self._owner.save()
            if change:
                self._report(change)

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
        if sheet.lacks_a_move:
            if self.is_on_a_line:
                self.move_to(ROOT)
            host_of(self).add_notice("Now the best move: press b and type its name, or click it.")
        else:
            self.post_message(self.Filled())

    # Writing

    def _report(self, change: str) -> None:
        """Save the sheet, and say what has changed on it, if anything."""
        self._owner.save()
        if change:
            host_of(self).add_notice(f"{change} Press u to undo.")

    def _type(self, text: str) -> None:
        """Add text to the answer that is being typed at the cursor, or begin a new one with it."""
        if text and not self._owner.is_marked:
            self._editor.type(self.cursor, text)
            self._owner.save()

    def type_key(self, event: events.Key) -> None:
        """Type a key that is no command into the blank at the cursor, if it is a character."""
        character = event.character
        if character and event.is_printable and not self.is_on_a_line:
            self._has_keypad = False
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
            self._editor.write_line(self.cursor, text)
            self._owner.save()

    def _erase_character(self) -> None:
        self._editor.erase_character(self.cursor)
        self._owner.save()

    def _travel(self, undo_or_redo: Callable[[], str]) -> None:
        """Undo or redo a change, and say what it was."""
        host_of(self).say(undo_or_redo())
        self._owner.save()

    # Strokes and the best move. Their keys ask for a name, so that none is typed into a blank.

    async def _ask_for_edges(self) -> None:
        """Ask which edges to strike out, suggesting the one above the cursor."""
        self.finish_answer()
        sheet = self._sheet
        node = self.cursor[0]
        verb = "Restore" if node in sheet.struck else "Strike out"
        suggestion = "" if node == ROOT else sheet.tree.name(node)
        await self._owner.ask(f"{verb} the edge above node:", self._strike_named, suggestion)

    def _strike_named(self, names: str) -> None:
        sheet = self._sheet
        node = self.cursor[0]
        is_cursor = names == sheet.tree.name(node)  # in a game, other nodes may have its name
        self._strike([node] if is_cursor else sheet.find_nodes(names))

    def _strike(self, nodes: list[int]) -> None:
        """Strike out the edges above some nodes. If that takes in the cursor, move it on."""
        self._report(self._editor.strike(nodes))
        if self.cursor[0] in self._sheet.skipped and self._sheet.count_empty():
            self._move_to_next_empty()

    def _strike_at_cursor(self) -> None:
        self.finish_answer()
        self._report(self._editor.strike([self.cursor[0]]))

    async def _ask_for_move(self) -> None:
        """Ask for the best move, suggesting the cursor's node if that is one of the moves."""
        self.finish_answer()
        sheet = self._sheet
        node = self.cursor[0]
        answer_type = sheet.questions.by_key[MOVE_KEY].answer_type
        await self._owner.ask(
            f"Best move ({sheet.move_names()}):",
            lambda name: self._choose_move(answer_type.parse(name)),
            sheet.tree.name(node) if node in sheet.moves else "",
        )

    def _choose_move(self, node: int) -> None:
        """Name a child of the root as the best move, and post `Filled` if nothing is missing."""
        self.finish_answer()
        host_of(self).add_notice(self._editor.choose(node))
        self._owner.save()
        if not self._sheet.missing():
            self.post_message(self.Filled())

    # The mouse

    def on_tree_view_node_clicked(self, message: TreeView.NodeClicked) -> None:
        if self._sheet.is_drawn_on:
            host_of(self).attempt(lambda: self._post_place(message.node, message.part))
        elif self.is_on_a_line:
            answer_type = self._sheet.questions.by_key[self.cursor].answer_type
            keypad.type_node(self.panel.field, answer_type, self._sheet.tree, message.node)

    def _post_place(self, node: int, slot: str) -> None:
        """Post a click on a node. Raise TutorError if the node is not part of the question."""
        sheet = self._sheet
        if node not in sheet.nodes:
            raise TutorError(f"{phrases.node_subject(sheet.tree, node)} is below the depth limit.")
        slot = slot or sheet.slots.get(node, (VALUE,))[-1]
        self.post_message(self.PlaceClicked((node, slot)))

    def move_or_strike(self, place: Key) -> None:
        """Move the cursor to a place that was clicked; or if that is an edge, strike it out."""
        node, slot = place
        if slot == EDGE:
            self.finish_answer()
            self._strike([node])
        else:
            self.move_to(node, slot)

    def on_mouse_down(self) -> None:
        self._has_keypad = True

    def press_button(self, action_name: str, number: int) -> MaybeAwaitable:
        """Do what one of the panel's buttons says."""
        if action_name == keypad.KEYPAD:
            self._press_keypad(number)
        elif action_name == sheet_panel.STRIKE_AT_CURSOR:
            self._strike_at_cursor()
        elif action_name == sheet_panel.CHOOSE_MOVE:
            self._choose_move(self.cursor[0] if number == NO_NODE else number)
        else:
            return self._owner.perform_by_name(action_name)
        return None

    def _press_keypad(self, number: int) -> None:
        if self.is_on_a_line:
            keypad.press_in_field(self.panel.field, number)
        elif keypad.KEYS[number] == keypad.ERASE:
            self._erase_character()
        else:
            self._type(keypad.KEYS[number])
