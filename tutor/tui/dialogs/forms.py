"""Forms, in which each row has a few options: the settings, a new tree, and a figure."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import ClassVar

from textual.binding import BindingType
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.widget import Widget

from tutor.core import catalogue
from tutor.core.options import NONE
from tutor.core.tree import MAX_LEVELS
from tutor.games import WINS
from tutor.games.tree import GameTree
from tutor.session.actions import changing
from tutor.session.actions.action import TreeFront
from tutor.tui.dialogs.dialog import Dialog, key
from tutor.tui.widgets.choice_row import ChoiceRow, Setting
from tutor.tui.widgets.notice import Notice
from tutor.tui.widgets.text_row import TextRow


class Form(Dialog[bool]):
    """Each change takes effect at once, with the tree still in sight."""

    AUTO_FOCUS = "ChoiceRow"
    BINDINGS: ClassVar[list[BindingType]] = [
        key("up,k,shift+tab", "move(-1)"),
        key("down,j,tab", "move(1)", "move", "Up/Down"),
        key("enter", "accept", "done", "Enter"),
        key("escape,q", "close", "close", "Esc"),
    ]

    def __init__(self, title: str, settings: Sequence[Setting]) -> None:
        super().__init__()
        self._rows = [TextRow(each) if each.form else ChoiceRow(each) for each in settings]
        self._about = Notice("about")
        self._box = Vertical(
            VerticalScroll(*self._rows, can_focus=False), self._about, classes="box"
        )
        self._box.border_title = Content(title)

    def body(self) -> Iterable[Widget]:
        self._fit()
        yield self._box

    def _fit(self) -> None:
        for row in self._rows:
            row.display = row.setting.is_shown()
        self._box.styles.height = sum(row.display for row in self._rows) + 3

    def update(self) -> None:
        super().update()
        self._fit()
        for row in self._rows:
            if isinstance(row, ChoiceRow):
                row.redraw()
            if self.focused in (row, *row.children):
                self._about.show(row.setting.remarks.get(row.setting.get(), row.setting.about))

    def _take_typing_and(self, deed: Callable[[], object]) -> None:
        def both() -> None:
            for row in self._rows:
                if isinstance(row, TextRow) and row.field.has_focus:
                    row.take()
            deed()

        self.tutor.attempt(both)

    def action_move(self, by: int) -> None:
        self._take_typing_and(self.focus_next if by > 0 else self.focus_previous)

    def on_input_submitted(self) -> None:
        self.action_accept()

    def on_choice_row_chosen(self, message: ChoiceRow.Chosen) -> None:
        self.tutor.attempt(lambda: message.setting.set(message.option))

    def action_accept(self) -> None:
        self._take_typing_and(partial(self.dismiss, True))


def kept_in(chosen: dict[str, str], name: str, options: Sequence[str], about: str) -> Setting:
    """A row that does nothing until its form is accepted."""
    return Setting(name, options, about, lambda: chosen[name], partial(chosen.__setitem__, name))


def depth_row(front: TreeFront) -> Setting:
    workspace = front.workspace
    deepest = MAX_LEVELS if workspace.tree.is_lazy else workspace.tree.stored().height
    return Setting(
        "depth limit",
        ["none", *map(str, range(1, deepest + 1))],
        "In plies: single moves. At the limit, a node's evaluation is used.",
        lambda: str(workspace.settings.depth).lower(),
        partial(changing.depth, front),
        is_shown=lambda: workspace.settings.accepts("depth"),
    )


def setting_rows(front: TreeFront) -> list[Setting]:
    workspace = front.workspace

    def chooser(name: str) -> Callable[[str], None]:
        """A typed row shows all of its setting, so it replaces it."""
        is_joined = name in catalogue.options() and catalogue.options()[name].accumulates
        return lambda text: changing.choose(front, name, f"{NONE},{text}" if is_joined else text)

    def is_shown(name: str) -> bool:
        return changing.is_on_offer(name, workspace.document)

    def choice(name: str) -> str:
        return workspace.settings.choice(name)

    rows = [
        Setting(
            each.flag_name,
            each.choices,
            each.help,
            partial(choice, name),
            chooser(name),
            each.choice_help,
            each.metavar,
            partial(is_shown, name),
        )
        for name, each in catalogue.options().items()
    ]
    rows.insert(list(catalogue.options()).index("order") + 1, depth_row(front))
    if workspace.tree.is_lazy:

        def wins() -> str:
            return WINS[isinstance(workspace.tree, GameTree) and workspace.tree.position.quick_wins]

        about = "If all wins score alike, the search may pass up a win in one."
        rows.append(Setting("wins", WINS, about, wins, chooser("wins")))
    return rows
