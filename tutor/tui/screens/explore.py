"""Explore: step through a tree, change it, and file it."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

from textual import events
from textual.widget import Widget

from tutor.render.figures import FIGURE_FORMATS
from tutor.render.terminal.canvas import Style
from tutor.session.actions import changing, filing, stepping
from tutor.session.actions.action import Action
from tutor.session.actions.table import EXPLORE
from tutor.session.workspace import Workspace
from tutor.system.errors import TutorError
from tutor.tui.host import layout_size
from tutor.tui.screens.page import MaybeAwaitable, Page
from tutor.tui.screens.stepping import SteppingPage

if TYPE_CHECKING:
    from tutor.codecheck.own_run import Beside
    from tutor.session.lecture import Lecture
    from tutor.tui.app import TutorApp

_SIZES = [str(number) for number in range(1, 21)]


class ExploreScreen(SteppingPage):
    SECTIONS = EXPLORE

    def __init__(self, aside: Workspace | None = None) -> None:
        """`aside` is a tree other than the session's own, such as the search behind a move."""
        self._is_aside = aside is not None
        super().__init__(aside or self.session.workspace)

    def body(self) -> Iterable[Widget]:
        yield from (*super().body(), self.timeline)

    @property
    def goes_back(self) -> bool:
        return self._is_aside or super().goes_back

    def do_close(self, text: str) -> None:
        if self._is_aside:
            self.workspace.cursor.recording.cancel()
            self.app.pop_screen()
        else:
            super().do_close(text)

    def edit_and(self, action: Action) -> None:
        from tutor.tui.screens.editor import Editor

        if reason := action.reason_against(self):
            raise TutorError(reason)
        editor = Editor(self.workspace, self.wants_folds, "", keeps_selection=True)
        self.app.push_screen(editor)
        self.tutor.attempt(lambda: editor.perform(action))

    async def ask_new(self) -> None:
        from tutor.tui.dialogs.forms import Form, kept_in

        chosen = {"depth": "3", "branching": "2", "leaves": "random"}
        row = partial(kept_in, chosen)
        rows = [
            row("depth", _SIZES, "How many moves lie between the root and a leaf."),
            row("branching", _SIZES, "How many children each inner node has."),
            row("leaves", ["random", "blank"], "Random, from -20 to 20; or blank, to type in."),
        ]
        while await self.app.push_screen_wait(Form("New tree", rows)):
            try:
                await changing.new_tree(self, " ".join(chosen.values()))
            except TutorError as error:
                self.tutor.say(str(error), is_error=True)
                continue
            if chosen["leaves"] == "blank":
                self.do_edit("")
            return

    def ask_save(self) -> MaybeAwaitable:
        return self.ask_for(self.named("save"), f"{filing.file_stem(self.workspace.document)}.tree")

    async def ask_export(self) -> None:
        from tutor.tui.dialogs.forms import Form, kept_in

        chosen = {"shows": filing.THIS_STEP, "form": "svg"}
        moments = [filing.THIS_STEP, filing.SOLVED, filing.BLANK, filing.WORKING]
        rows = [
            kept_in(chosen, "shows", moments, "For a slide, a key, an exam or a worked answer."),
            kept_in(
                chosen, "form", list(FIGURE_FORMATS), "tikz is LaTeX's forest; dot is for Graphviz."
            ),
        ]
        if await self.app.push_screen_wait(Form("Export a figure", rows)):
            shows, form = chosen.values()
            what = f"step-{self.workspace.cursor.index + 1}" if shows == filing.THIS_STEP else shows
            name = f"{filing.file_stem(self.workspace.document)}-{what}{FIGURE_FORMATS[form]}"
            await self.ask(
                "Export as:", lambda path: filing.export(self, path, shows, form), name, True
            )

    async def do_compare(self, _: str) -> None:
        from tutor.explain.comparison_text import heading
        from tutor.render.terminal.comparison import comparison_rows
        from tutor.tui.dialogs.rows import Rows, text_rows

        if lines := await stepping.contested(self):
            self.app.push_screen(
                text_rows(
                    "Games against alpha-beta", lines, layout_size(self).width, self.tutor.glyphs
                )
            )
            return
        found, ends, advice = await stepping.compared(self)
        width, height = layout_size(self)
        room = width - 4, height - 3
        rows = [*comparison_rows(found, ends, room, self.tutor.glyphs), [(advice, Style.FAINT)]]
        title = heading(found, self.workspace.document.title)
        self.app.push_screen(Rows(title, len(rows), rows.__getitem__))

    async def do_paste(self, text: str) -> None:
        from tutor.tui.dialogs.pasting import Pasting

        if document := await self.app.push_screen_wait(Pasting(text)):
            filing.take(self, document, is_edited=True)

    def on_paste(self, event: events.Paste) -> None:
        self.tutor.attempt(lambda: self.do_paste(event.text))

    def do_practice(self, _: str) -> None:
        from tutor.tui.screens.practise import offer_practice_on

        offer_practice_on(self.tutor, self.workspace.document)

    def do_learn(self, _: str) -> None:
        self.tutor.go_to_start_of("learn")

    def do_library(self, _: str) -> None:
        self.tutor.go_to_start_of("library")


async def explorer(app: TutorApp) -> ExploreScreen:
    """Go to Explore, and return its screen."""
    await app.switch_mode("explore")
    app.go_to_start_of("explore")
    assert isinstance(app.screen, ExploreScreen)
    return app.screen


def _activity(begun: Lecture | Beside) -> Page:
    from tutor.session.lecture import Lecture

    if isinstance(begun, Lecture):
        from tutor.tui.screens.present import PresentScreen

        return PresentScreen(begun)
    from tutor.tui.screens.beside import BesideScreen

    return BesideScreen(begun)


FIRST_SCREEN: type[Page] = ExploreScreen
ACTIVITY_SCREEN = _activity
