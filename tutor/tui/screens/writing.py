"""A page on which an answer sheet is filled in: an exam, or a student's own sheet."""

from collections.abc import Sequence

from textual import events
from textual.widgets import Input

from tutor.core.presenter import Explanation
from tutor.core.tree import NO_NODE, ROOT
from tutor.explain import phrases
from tutor.learning.answer_sheet import AnswerSheet
from tutor.learning.question import MOVE, Key
from tutor.learning.result import Result
from tutor.learning.sheet_view import as_drawn
from tutor.render.terminal import boxes, prose
from tutor.render.terminal.canvas import Box, Canvas, Style
from tutor.render.terminal.highlights import EDGE, VALUE, Highlights
from tutor.render.terminal.keypad import Button, draw_buttons
from tutor.render.terminal.prose import TextLines
from tutor.session.actions.action import Action
from tutor.system.errors import TutorError
from tutor.tui.screens.page import MaybeAwaitable
from tutor.tui.screens.tree_page import TreePage
from tutor.tui.widgets.asking_panel import AskingPanel
from tutor.tui.widgets.fields import Field
from tutor.tui.widgets.tree_view import TreeView

KEY = "key"  # the part of a Target that is a key of the keypad
KEYPAD = "1234567890-.∞"

_LONGEST_ANSWER = 24
_TYPED_IN_WORKING = {"space": " ", "x": "x"}  # keys that are commands, except in `max(3, 5) = 5`


class WritingPage(TreePage):
    cursor: Key
    panel: AskingPanel
    is_typing = False  # or else the next character replaces what the blank holds

    def __init__(self) -> None:
        super().__init__()
        self.panel = AskingPanel(self.draw_panel, Field(starts_text=lambda key: key != "?"))
        self._line: tuple[AnswerSheet, Key] | None = None  # whose text the field holds

    # What each kind of page decides

    @property
    def paper(self) -> AnswerSheet:
        raise NotImplementedError

    @property
    def is_marked(self) -> bool:
        return False

    def save(self) -> None:
        raise NotImplementedError

    def instructions(self) -> str:
        """Return what to do at the cursor, and then the rules."""
        raise NotImplementedError

    def when_all_is_filled(self) -> MaybeAwaitable:
        raise NotImplementedError

    # What is shown

    @property
    def is_on_a_line(self) -> bool:
        """Whether the cursor is in the field, to answer a question under the tree."""
        return self.cursor in self.paper.lines and not self.is_marked

    def start_writing(self) -> None:
        blanks = self.paper.blanks() or [(self.paper.nodes[0], VALUE)]
        self.cursor = next((key for key in blanks if key not in self.paper.written), blanks[-1])
        self.is_typing = False

    def show_paper(self, results: Sequence[Result] = ()) -> None:
        node, slot = self.cursor
        marks = Highlights()
        if self.paper.is_drawn_on:
            blank = (node, VALUE) if slot in (EDGE, MOVE) else self.cursor
            marks = Highlights(
                selected=node, paper=as_drawn(self.paper, blank, self.tutor.glyphs, results)
            )
        self.show_tree(self.paper.questions.blank_frame, marks, is_folded=False)
        self._show_the_field()

    def _show_the_field(self) -> None:
        line = (self.paper, self.cursor) if self.is_on_a_line else None
        if line != self._line:
            self._line, field = line, self.panel.field
            with field.prevent(Input.Changed):
                field.value = self.paper.written.get(self.cursor, "") if line else ""
            field.action_end()
        if line:
            _, label, place = self.line_question(self.blank_panel())
            self.panel.ask(label, place)
        else:
            self.panel.ask(None)

    def line_question(self, canvas: Canvas) -> tuple[TextLines, str, Box]:
        """Return the panel's lines for a question on a line, its field's label, and its row."""
        paper, box = self.paper, boxes.inside(canvas)
        questions = paper.questions.by_key
        others = [key for key in paper.lines if key in paper.written and key != self.cursor]
        so_far = " · ".join(f"{questions[key].label} = {paper.written[key]}" for key in others)
        told = Explanation([], "\n".join(filter(None, [so_far, self.instructions()])))
        lines = prose.lines_in(canvas, box, told)
        return prose.with_question(canvas, box, lines, questions[self.cursor].prompt, "")

    def line_title(self) -> str:
        return f"Answer {self.paper.lines.index(self.cursor) + 1} of {len(self.paper.lines)}"

    def draw_buttons_row(self, canvas: Canvas, box: Box, others: list[Button]) -> None:
        """Draw the buttons for strokes and the move, and these others, on the box's last row."""
        paper, y = self.paper, box.bottom - 1
        buttons = [Button("x strike", "strike"), *others] if paper.can_strike else others
        x = draw_buttons(canvas, box, box.x + 1, y, buttons)
        moves = [
            Button(
                paper.tree.name(move),
                MOVE,
                move,
                Style.CURRENT if move == paper.best else Style.PLAIN,
            )
            for move in paper.moves
        ]
        if moves:
            draw_buttons(canvas, box, canvas.put(x + 2, y, "Best move: "), y, moves)

    # Moving about

    def go(self, node: int, slot: str | None = None) -> None:
        """Move the cursor. An answer that cannot be read is pointed out at once, and it stays."""
        self.take_the_line()
        was_typing, self.is_typing = self.is_typing, False
        if was_typing:
            self.paper.validate(self.cursor, names_it=not self.is_on_a_line)
        if slot is None:
            slots = self.paper.slots.get(node, (VALUE,))
            slot = self.cursor[1] if self.cursor[1] in slots else slots[-1]
        self.cursor = node, slot

    def _along_the_level(self, direction: int) -> None:
        levels = self.paper.move_order.levels(len(self.paper.tree)) or []
        level = levels[self.paper.tree.depths[self.cursor[0]]]
        self.go(level[max(0, min(level.index(self.cursor[0]) + direction, len(level) - 1))])

    def do_left(self, _: str) -> None:
        if self.paper.is_drawn_on:
            self._along_the_level(-1)

    def do_right(self, _: str) -> None:
        if self.paper.is_drawn_on:
            self._along_the_level(1)

    def do_up(self, text: str) -> None:
        lines = self.paper.lines
        if self.cursor not in lines:
            self.go(max(self.paper.tree.parents[self.cursor[0]], ROOT))
        elif self.paper.is_drawn_on and self.cursor == lines[0]:
            self.go(self.paper.nodes[0])
        else:
            self.do_previous_blank(text)

    def do_down(self, text: str) -> None:
        paper, node = self.paper, self.cursor[0]
        if self.cursor in paper.lines:
            self.do_next_blank(text)
        elif paper.move_order.children(node):
            self.go(paper.move_order.children_from_left(node)[0])
        else:
            self.go(*(paper.lines[0] if paper.lines else self.cursor))

    def _blanks_beyond(self, direction: int) -> list[Key]:
        paper, node = self.paper, self.cursor[0]
        blanks = paper.blanks()[::direction]
        if self.cursor in blanks:
            return blanks[blanks.index(self.cursor) + 1 :]
        later = set(paper.nodes[paper.nodes.index(node) :: direction])
        return [key for key in blanks if key[0] in later]

    def do_next_blank(self, _: str) -> None:
        self.go(*[*self._blanks_beyond(1), *self.paper.blanks(), self.cursor][0])

    def do_previous_blank(self, _: str) -> None:
        self.go(*[*self._blanks_beyond(-1), self.cursor][0])

    def do_next_empty(self, _: str) -> MaybeAwaitable:
        self.take_the_line()
        paper = self.paper
        blanks = *self._blanks_beyond(1), *paper.blanks()
        empty = next((key for key in blanks if key not in paper.written), None)
        self.go(*(empty or self.cursor))
        if empty is not None:
            return None
        if paper.moves and paper.best == NO_NODE:
            self.go(paper.moves[0])
            self.say("Now the best move: choose it with ← and →, and press b.")
            return None
        return self.when_all_is_filled()

    # Writing

    def perform(self, action: Action) -> MaybeAwaitable:
        self.take_the_line()
        character = _TYPED_IN_WORKING.get(self.tutor.last_key)
        is_unfinished = self.is_typing and self.cursor in self.paper.unreadable()
        if character and is_unfinished and not self.is_on_a_line:
            self._type(character)
            return None
        return super().perform(action)

    def _write(self, text: str) -> None:
        self.paper.write(self.cursor, text[:_LONGEST_ANSWER])
        self.is_typing = True
        self.save()

    def _type(self, text: str) -> None:
        if not self.is_marked:
            before = self.paper.written.get(self.cursor, "") if self.is_typing else ""
            self._write(before + text)

    def on_key(self, event: events.Key) -> None:
        if event.is_printable and (character := event.character) and not self.is_on_a_line:
            self.tutor.attempt(lambda: self._type(character))

    def on_paste(self, event: events.Paste) -> None:
        self.tutor.attempt(lambda: self._type(" ".join(event.text[:200].split())))

    def on_input_changed(self, event: Input.Changed) -> None:
        self.take_the_line()

    def take_the_line(self) -> None:
        """Copy what the field holds to the sheet."""
        text = self.panel.field.value.strip()
        is_shown = self._line == (self.paper, self.cursor)
        if is_shown and text != self.paper.written.get(self.cursor, ""):
            self.paper.write(self.cursor, text)
            self.is_typing = True
            self.save()

    def do_erase(self, _: str) -> None:
        self._write(self.paper.written.get(self.cursor, "")[:-1])

    def do_clear(self, _: str) -> None:
        self._write("")

    def do_strike(self, _: str) -> None:
        self.go(*self.cursor)
        self.paper.strike(self.cursor[0])
        self.save()

    def do_best(self, _: str) -> MaybeAwaitable:
        self.go(*self.cursor)
        return self._choose(self.cursor[0])

    def _choose(self, node: int) -> MaybeAwaitable:
        self.paper.choose(node)
        self.save()
        return None if self.paper.missing() else self.when_all_is_filled()

    # The mouse

    def on_tree_view_node_clicked(self, message: TreeView.NodeClicked) -> None:
        if self.paper.is_drawn_on:
            self.tutor.attempt(lambda: self._click(message.node, message.part))

    def _click(self, node: int, slot: str) -> None:
        if node not in self.paper.nodes:
            raise TutorError(
                f"{phrases.node_subject(self.paper.tree, node)} is below the depth limit."
            )
        self.click_on((node, slot or self.paper.slots.get(node, (VALUE,))[-1]))

    def click_on(self, key: Key) -> None:
        node, slot = key
        self.go(node, VALUE if slot == EDGE else slot)
        if slot == EDGE:
            self.do_strike("")

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if target := self.panel.target_at(event):
            self.tutor.attempt(lambda: self._press(target.part, target.number))

    def _press(self, button: str, number: int) -> MaybeAwaitable:
        if button == KEY:
            self._type(KEYPAD[number])
            return None
        return self._choose(number) if button == MOVE else self.perform(self.named(button))
