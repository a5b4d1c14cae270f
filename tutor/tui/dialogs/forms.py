"""Forms, in which each row has a few options: the settings, a new tree, and a figure."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import ClassVar

from textual.binding import BindingType
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.widget import Widget

from tutor.games import WINS
from tutor.games.tree import GameTree
from tutor.model.tree import MAX_LEVELS
from tutor.search import catalogue
from tutor.search.options import QUIET
from tutor.session.actions import changing
from tutor.session.actions.action import TreeFront
from tutor.tui.dialogs.dialog import Dialog, key
from tutor.tui.widgets.choice_row import ChoiceRow, Setting
from tutor.tui.widgets.notice import Notice


class Form(Dialog[bool]):
    """Each change takes effect at once, with the tree still in sight."""

    AUTO_FOCUS = "ChoiceRow"
    BINDINGS: ClassVar[list[BindingType]] = [
        key("up,k,shift+tab", "app.focus_previous"),
        key("down,j,tab", "app.focus_next", "move", "Up/Down"),
        key("enter", "accept", "done", "Enter"),
        key("escape,q", "close", "close", "Esc"),
    ]

    def __init__(self, title: str, settings: Sequence[Setting]) -> None:
        super().__init__()
        self._heading, self._rows, self._about = (
            title,
            list(map(ChoiceRow, settings)),
            Notice("about"),
        )

    def body(self) -> Iterable[Widget]:
        box = Vertical(VerticalScroll(*self._rows, can_focus=False), self._about, classes="box")
        box.border_title = Content(self._heading)
        box.styles.height = len(self._rows) + 3
        yield box

    def update(self) -> None:
        super().update()
        for row in self._rows:
            row.redraw()
            if self.focused is row:
                self._about.show(row.setting.remarks.get(row.setting.get(), row.setting.about))

    def on_choice_row_chosen(self, message: ChoiceRow.Chosen) -> None:
        self.tutor.attempt(lambda: message.setting.set(message.option))

    def action_accept(self) -> None:
        self.dismiss(True)


def kept_in(chosen: dict[str, str], name: str, options: Sequence[str], about: str) -> Setting:
    """A row that does nothing until its form is accepted."""
    return Setting(name, options, about, lambda: chosen[name], partial(chosen.__setitem__, name))


def depth_row(front: TreeFront) -> Setting:
    workspace = front.workspace
    deepest = MAX_LEVELS if workspace.tree.grows else workspace.tree.stored().height
    return Setting(
        "depth limit",
        ["none", *map(str, range(1, deepest + 1))],
        "In plies: single moves. At the limit, a node's evaluation is used.",
        lambda: str(workspace.settings.depth).lower(),
        partial(changing.depth, front),
    )


def setting_rows(front: TreeFront) -> list[Setting]:
    workspace = front.workspace

    def chooser(name: str) -> partial[None]:
        return partial(changing.choose, front, name)

    def choice(name: str) -> str:
        return workspace.settings.choice(name)

    rows = [
        Setting(
            each.word, each.choices, each.help, partial(choice, name), chooser(name), each.remarks
        )
        for name, each in catalogue.options().items()
        if name != QUIET or workspace.tree.has_captures or workspace.settings.is_on(QUIET)
    ]
    rows.insert(list(catalogue.options()).index("order") + 1, depth_row(front))
    if workspace.tree.grows:

        def wins() -> str:
            return WINS[isinstance(workspace.tree, GameTree) and workspace.tree.position.quick_wins]

        about = "If all wins score alike, the search may pass up a win in one."
        rows.append(Setting("wins", WINS, about, wins, chooser("wins")))
    return rows
