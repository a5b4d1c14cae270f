"""The New tree screen, which draws a tree at each key while it is typed."""

from collections.abc import Iterable
from random import Random
from typing import Any, ClassVar

from textual import events
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Input

from tutor.core.draft import RuleSpec
from tutor.core.node_rules import rule_at
from tutor.core.options import NONE
from tutor.core.tree import CHANCE, MAX, MIN, RULED, Kind
from tutor.formats.document import Document
from tutor.render.terminal.buttons import Button, buttons_width, draw_buttons
from tutor.render.terminal.canvas import Canvas, Style
from tutor.session.changes import NEXT_KIND, level_kind
from tutor.session.new_tree import TreeSketch, sketched_document
from tutor.session.rules import inner_nodes_at, parse_rule
from tutor.session.session import NEW_TREE_DRAFT
from tutor.system.errors import TutorError
from tutor.system.jobs import Job
from tutor.tui.dialogs.base import Dialog, bind, with_title
from tutor.tui.dialogs.rule_menu import rule_menu
from tutor.tui.widgets.canvas_view import CanvasView
from tutor.tui.widgets.fields import LONGEST_PASTE, LabelledField, TextField
from tutor.tui.widgets.live_tree import LiveTree

_LABEL_WIDTH = 8
_FEWEST_ROWS_FOR_EXAMPLES = 20
_LEVEL_ACTIONS = ("move_level", "next_kind", "swap_player", "make_chance", "choose_rule")
_KIND_STYLES = {
    MAX: Style.MAX,
    MIN: Style.MIN,
    CHANCE: Style.CHANCE,
    RULED: Style.CHANCE,
    None: Style.PLAIN,
}
_SHAPE_BUTTONS = (
    Button("+ level", "resize(1, 0)"),
    Button("- level", "resize(-1, 0)"),
    Button("+ child", "resize(0, 1)"),
    Button("- child", "resize(0, -1)"),
    Button("Random", "random"),
    Button("Open", "accept"),
)
_EXAMPLES = (
    ("Examples", "(3 5) (2 9)  ·  S(X(3,12,8),Y(2,4))  ·  chance(0.9: 2, 0.1: 3)"),
    ("Also    ", "(5 A) (B 9)  ·  median(2,9,4)  ·  for MCTS, S 4/10(A 5/7, B 1/3)"),
)


class TreeField(TextField):
    """The field for a tree in brackets. It passes on a paste that one line cannot hold."""

    class LongPaste(Message):
        """Text was pasted that has several lines, or is very long."""

        def __init__(self, text: str) -> None:
            super().__init__()
            self.text = text

    def insert_paste(self, text: str) -> None:
        if "\n" in text or len(text) > LONGEST_PASTE:
            self.post_message(self.LongPaste(text))
        else:
            super().insert_paste(text)


class _LevelsRow(CanvasView, can_focus=True):
    """A button for each level, which shows its kind."""


class NewTreeDialog(Dialog[Document | str]):
    """Takes a tree in brackets, or as a shape and a row of leaves.

    Its result is the new document; or a long text that was pasted, which is not for this screen.
    """

    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("enter", "accept", "open", "Enter"),
        bind("tab,down", "move_focus(1)", "next field", "Tab"),
        bind("shift+tab,up", "move_focus(-1)"),
        bind("left", "move_level(-1)", "level", "←"),
        bind("right", "move_level(1)", "level", "→"),
        bind("space", "next_kind"),
        bind("m", "swap_player", "MAX/MIN"),
        bind("c", "make_chance", "chance"),
        bind("r", "choose_rule", "rule"),
        bind("ctrl+r", "random", "random", "^r"),
        bind("escape,ctrl+g", "close", "cancel", "Esc"),
    ]

    def __init__(self, previous: Document) -> None:
        """`previous` is the open document, whose search the new tree takes over."""
        super().__init__()
        self._previous = previous
        self._picture = LiveTree()
        self._text = TreeField(placeholder="type it in brackets, and it is drawn")
        self._shape = TextField(placeholder="2,2,2")
        self._leaves = TextField(placeholder="4 7 -2 ...")
        self._levels = _LevelsRow(self._draw_levels, id="levels")
        self._buttons = CanvasView(self._draw_shape_buttons, id="shape-buttons")
        self._examples = CanvasView(_draw_examples, id="examples")
        self._uses_text = True  # if not, the shape and the leaves were changed last
        self._level_kinds: dict[int, Kind | RuleSpec] = {}
        self._level = 0  # the one that the keys change
        self._seed: int | None = None
        self._shown_sketch: TreeSketch | None = None

    @property
    def background_job(self) -> Job[Any] | None:
        return self._picture.job

    @property
    def _sketch(self) -> TreeSketch:
        return TreeSketch(
            text=self._text.value if self._uses_text else "",
            shape=self._shape.value,
            leaves=self._leaves.value,
            level_kinds=dict(self._level_kinds),
            seed=self._seed,
        )

    def compose_body(self) -> Iterable[Widget]:
        yield self._picture
        shape_and_leaves = Horizontal(
            LabelledField("or Shape", self._shape, id="shape"),
            LabelledField("Leaves", self._leaves),
        )
        rows = LabelledField("Tree    ", self._text), shape_and_leaves, self._levels
        yield with_title(Vertical(*rows, self._buttons, self._examples), "New tree")

    def on_mount(self) -> None:
        """Start with whatever was left unfinished last time."""
        draft = TreeSketch.from_draft(self.host.session.last_draft(NEW_TREE_DRAFT))
        if draft == TreeSketch():
            return
        with self.prevent(Input.Changed):
            self._text.value = draft.text
            self._shape.value = draft.shape
            self._leaves.value = draft.leaves
        for field in self._text, self._shape, self._leaves:
            field.select_on_focus = True
        self._text.select_all()
        self.host.say("This is what you typed last time. Typing replaces it; → keeps it.")

    # What is shown

    def update_view(self) -> None:
        super().update_view()
        sketch = self._sketch
        is_inside_a_number = (sketch.text or sketch.leaves).endswith("/")  # as in 27/35
        if not is_inside_a_number or self._shown_sketch is None:
            self._show(sketch)
        uses_text = bool(sketch.text.strip())
        self._text.set_class(not uses_text, "-unused")
        self._shape.set_class(uses_text, "-unused")
        self._leaves.set_class(uses_text, "-unused")
        self._examples.display = self.app.size.height >= _FEWEST_ROWS_FOR_EXAMPLES
        self._level = max(0, min(self._level, len(self._kinds()) - 1))
        self._picture.redraw()
        self._levels.redraw()

    def _show(self, sketch: TreeSketch) -> None:
        if sketch != self._shown_sketch:
            self._shown_sketch = sketch
            self._picture.show(lambda: sketched_document(sketch, self._previous))

    def is_in_footer(self, action: str) -> bool:
        return action != "random" or not self._levels.has_focus  # their keys need its room

    def _kinds(self) -> list[Kind | None]:
        """Return the kind of each level of the tree on show. It is None for a mixed level."""
        document = self._picture.document
        if document is None or document.tree.is_lazy:
            return []
        tree = document.tree.stored()
        return [level_kind(tree, depth) for depth in range(tree.height)]

    def _level_name(self, depth: int) -> str:
        """Return who or what decides on a level of the tree on show, if that is one thing."""
        assert self._picture.document is not None
        tree = self._picture.document.tree.stored()
        names = {rule_at(tree, node).name for node in inner_nodes_at(tree, depth)}
        return names.pop() if len(names) == 1 else "mixed"

    def _draw_levels(self, canvas: Canvas) -> None:
        """Draw a button for each level, or for those that fit up to the current one."""
        x = canvas.put(1, 0, "Levels".ljust(_LABEL_WIDTH + 1), Style.STRONG)
        buttons = []
        for depth, kind in enumerate(self._kinds()):
            is_current = self._levels.has_focus and depth == self._level
            style = Style.SELECTED if is_current else _KIND_STYLES[kind]
            name = self._level_name(depth) if kind else "mixed"
            buttons.append(Button(name, f"click_level({depth})", style=style))
        first = 0
        while x + buttons_width(canvas, buttons[first : self._level + 1]) > canvas.width:
            if first == self._level:
                break
            first += 1
        draw_buttons(canvas, x, 0, buttons[first:], canvas.width)

    def _draw_shape_buttons(self, canvas: Canvas) -> None:
        x = min(_LABEL_WIDTH + 2, canvas.width - buttons_width(canvas, _SHAPE_BUTTONS))
        draw_buttons(canvas, max(x, 0), 0, _SHAPE_BUTTONS, canvas.width)

    # The fields

    def on_input_changed(self, message: Input.Changed) -> None:
        """Use the field that was changed, and keep its text as a draft."""
        message.input.select_on_focus = False
        self._uses_text = message.input is self._text
        self._seed = None
        self.host.session.drafts[NEW_TREE_DRAFT] = self._sketch.as_draft()

    def on_tree_field_long_paste(self, message: TreeField.LongPaste) -> None:
        self.dismiss(message.text)

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        self.refresh_bindings()

    def action_move_focus(self, direction: int) -> None:
        if direction > 0:
            self.focus_next()
        else:
            self.focus_previous()

    def action_resize(self, levels: int, children: int) -> None:
        """Make the shape deeper or wider by this much. Less than 0 makes it smaller."""
        self.host.attempt(lambda: self._set_shape(self._sketch.resized_shape(levels, children)))

    def _set_shape(self, shape: str) -> None:
        self._uses_text = False
        self._shape.value = shape

    def action_random(self) -> None:
        """Draw new random values for the leaves that have not been typed."""
        self._seed = Random().getrandbits(32)

    # The levels

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Return whether a binding is in force. The levels' keys are typed in any other field."""
        return action not in _LEVEL_ACTIONS or self._levels.has_focus

    def action_move_level(self, direction: int) -> None:
        self._level += direction

    def action_click_level(self, depth: int) -> None:
        self._level = depth
        self.action_next_kind()

    def on_live_tree_node_clicked(self, message: LiveTree.NodeClicked) -> None:
        """Swap the root's player, or change another level's kind; at a leaf, say how to fill it."""
        if message.is_leaf:
            if not self._sketch.text.strip():
                self._leaves.focus()
            self.host.say("Type the leaves below; or click Open, and then click each leaf.")
        elif message.depth == 0:
            self._level = 0
            self.action_swap_player()
        else:
            self.action_click_level(message.depth)

    def action_next_kind(self) -> None:
        self._set_kind(NEXT_KIND[self._current_kind() or CHANCE])

    def action_swap_player(self) -> None:
        self._set_kind(MIN if self._current_kind() is MAX else MAX)

    def action_make_chance(self) -> None:
        self._set_kind(CHANCE)

    def action_choose_rule(self) -> None:
        self.host.attempt(self._choose_rule)

    async def _choose_rule(self) -> None:
        """Give the current level a rule from a menu. `none` gives it back to its player."""
        document = self._picture.document
        if document is None or not self._kinds():
            return
        tree = document.tree.stored()
        menu = rule_menu(tree, inner_nodes_at(tree, self._level), can_type=False)
        text = await self.app.push_screen_wait(menu)
        if text == NONE:
            self._set_kind(tree.turn_at(inner_nodes_at(tree, self._level)[0]))
        elif text:
            self._set_kind(parse_rule(text))

    def _current_kind(self) -> Kind | None:
        kinds = self._kinds()
        return kinds[self._level] if self._level < len(kinds) else None

    def _set_kind(self, kind: Kind | RuleSpec) -> None:
        self._level_kinds[self._level] = kind

    # Opening the tree

    def action_accept(self) -> None:
        self.host.attempt(self._close_with_document)

    async def _close_with_document(self) -> None:
        """Wait for the tree to be read, and close. Raise TutorError if it cannot be read."""
        self._show(self._sketch)
        job = self._picture.job
        assert job is not None
        if job.problem:
            raise TutorError("This cannot be read as a tree yet. Mend it, or press Esc.")
        document = await self.host.run_job("Reading", job.outcome)
        self.host.session.drafts[NEW_TREE_DRAFT] = ""
        self.dismiss(document)


def _draw_examples(canvas: Canvas) -> None:
    for y, (label, examples) in enumerate(_EXAMPLES):
        line = [(f"{label} {examples}", Style.FAINT)]
        canvas.write(1, y, canvas.fitted(line, canvas.width - 1))
