"""Library: the examples, the user's own trees and recent work, with a search and a preview."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from textual.containers import Horizontal
from textual.widget import Widget

from tutor.session import library
from tutor.session.actions import filing
from tutor.session.actions.action import Action, with_consent
from tutor.session.actions.table import LIBRARY
from tutor.session.library import Entry
from tutor.system.jobs import Job
from tutor.tui.screens.explore import explorer
from tutor.tui.screens.list_page import ListPage
from tutor.tui.screens.page import MaybeAwaitable
from tutor.tui.widgets.fields import Field, FieldRow
from tutor.tui.widgets.preview import Preview
from tutor.tui.widgets.row_list import Row

_LARGEST_PREVIEWED = 200_000  # characters
_MOST_ROWS = 300  # of one section; a search reaches the rest
_WAYS_IN = {
    "Open a file…": ("open", "Type its path; Tab completes it."),
    "Paste a tree…": ("paste", "Paste or type one."),
}


class LibraryScreen(ListPage):
    SECTIONS = LIBRARY
    heading = "Library"

    def __init__(self) -> None:
        super().__init__()
        self._search = FieldRow("Search:", Field("", "type a word", lambda _: self._is_searching))
        self._preview, self._is_searching = Preview(), False
        self._entries: list[Entry] = []
        self._entry_of: dict[int, Entry] = {}  # by the id of its row
        self._previewed: Row | None = None

    @property
    def background_job(self) -> Job[Any] | None:
        return self._preview.job

    def body(self) -> Iterable[Widget]:
        yield Horizontal(self.list, self._preview, id="browser")
        yield self._search

    def arrive(self) -> None:
        self._is_searching = False
        self._search.field.take()
        self.tutor.attempt(self._look)

    async def _look(self) -> None:
        notices: list[str] = []

        def entries() -> list[Entry]:
            self.session.save()
            return library.entries(notices)

        self._entries = await self.work("Looking through your work", entries)
        self.list.fill(*self.rows())
        self.tell(notices)

    def rows(self) -> tuple[list[Row], int]:
        query = self._search.field.value.strip()
        rows = (
            []
            if query
            else [
                Row(name, "", partial(self._in_explore, how)) for name, (how, _) in _WAYS_IN.items()
            ]
        )
        self._entry_of = {}
        for section in library.SECTIONS:
            found = [
                each for each in self._entries if each.section == section and each.matches(query)
            ]
            heading = section if len(found) <= _MOST_ROWS else f"{section}: search for more"
            for entry in found[:_MOST_ROWS]:
                rows.append(Row(entry.name, "", partial(self._open, entry), heading))
                self._entry_of[id(rows[-1])] = entry
        return rows, 0

    def update(self) -> None:
        super().update()
        self._search.show("Search:")
        if (row := self.list.row) is not self._previewed:
            self._previewed = row
            entry = self._entry_of.get(id(row))
            if entry and entry.size > _LARGEST_PREVIEWED:
                self._preview.show(None, f"{entry.about} It is too large for a preview.")
            elif entry:
                self._preview.show(entry.load, entry.about)
            else:
                self._preview.show(None, _WAYS_IN[row.name][1] if row else "Nothing matches.")
        self._preview.redraw()

    def on_input_changed(self) -> None:
        self.list.fill(*self.rows())

    def perform(self, action: Action) -> MaybeAwaitable:
        """Esc ends a search first."""
        if action.name == "close" and (self._search.field.take() or self._is_searching):
            self._is_searching = False
            return None
        return super().perform(action)

    def do_find(self, _: str) -> None:
        self._is_searching = True
        self.say("Type to search. Esc ends the search.")

    async def _open(self, entry: Entry) -> None:
        document = await with_consent(self, "Reading", entry.load)
        filing.take(await explorer(self.tutor), document, entry.is_edited, entry.step)

    async def _in_explore(self, name: str) -> None:
        screen = await explorer(self.tutor)
        self.tutor.attempt(lambda: screen.perform(screen.named(name)))


FIRST_SCREEN = LibraryScreen
