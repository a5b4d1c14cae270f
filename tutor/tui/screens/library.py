"""Library: the examples, the user's own trees and recent work, with a search and a preview."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from textual.containers import Horizontal
from textual.widget import Widget

from tutor.render.terminal import bars
from tutor.render.terminal.canvas import Canvas
from tutor.session import library
from tutor.session.actions.action import with_consent
from tutor.session.actions.table import LIBRARY
from tutor.session.library import LibraryEntry
from tutor.system.jobs import Job
from tutor.tui.screens.base import BaseScreen
from tutor.tui.widgets.action_view import Handlers
from tutor.tui.widgets.choice_list import ChoiceList, ListChoice
from tutor.tui.widgets.fields import LabelledField, TextField
from tutor.tui.widgets.tree_preview import TreePreview

_LARGEST_PREVIEWED = 200_000  # characters
_MOST_ROWS = 300  # of one section; a search reaches the rest
# Each is a row's name, the action of Explore that it performs, and the text for its preview.
_OTHER_SOURCES = (
    ("Open a file…", "open", "Type its path; Tab completes it."),
    ("Paste a tree…", "paste", "Paste or type one."),
)


class LibraryScreen(BaseScreen):
    """Lists the trees that can be opened, and previews the highlighted one."""

    SECTIONS = LIBRARY

    view: ChoiceList

    def __init__(self) -> None:
        super().__init__()
        self.view = ChoiceList()
        self._preview = TreePreview()
        self._is_searching = False  # if so, even a command's key is typed
        self._search = TextField(
            placeholder="type a word", starts_text=lambda character: self._is_searching
        )
        self._search_row = LabelledField("Search:", self._search)
        self._entries: list[LibraryEntry] = []
        self._previews: dict[ListChoice, LibraryEntry | str] = {}  # a tree, or just some text
        self._previewed: ListChoice | None = None

    @property
    def background_job(self) -> Job[Any] | None:
        return self._preview.job

    def handlers(self) -> Handlers:
        return {"find": self._start_search, "close": self._end_search_or_close}

    def compose_body(self) -> Iterable[Widget]:
        yield Horizontal(self.view, self._preview, id="browser")
        yield self._search_row

    def draw_heading(self, canvas: Canvas) -> None:
        bars.draw_heading(canvas, "Library", "", [])

    def arrive(self) -> None:
        """End any search, and look for trees afresh."""
        self._is_searching = False
        self._search.take_text()
        self.host.attempt(self._load_entries)

    async def _load_entries(self) -> None:
        """Save the open work so that it is listed too, and then find and list every tree."""
        notices: list[str] = []
        session = self.session

        def find_entries() -> list[LibraryEntry]:
            session.save()
            return library.entries(notices)

        self._entries = await self.run_with_progress("Looking through your work", find_entries)
        self._list_matches()
        self.say_all(notices)

    def _list_matches(self) -> None:
        """Fill the list with the entries that match the search, section by section."""
        query = self._search.value.strip()
        self._previews = {}
        if not query:
            for name, action_name, text in _OTHER_SOURCES:
                perform = partial(self.host.perform_in_explore, action_name)
                self._previews[ListChoice(name, "", perform)] = text
        for section in library.SECTIONS:
            matches = [
                entry
                for entry in self._entries
                if entry.section == section and entry.matches(query)
            ]
            heading = section if len(matches) <= _MOST_ROWS else f"{section}: search for more"
            for entry in matches[:_MOST_ROWS]:
                choice = ListChoice(entry.name, "", partial(self._open_entry, entry), heading)
                self._previews[choice] = entry
        self.view.set_choices(list(self._previews))

    def on_input_changed(self) -> None:
        self._list_matches()

    def update_view(self) -> None:
        super().update_view()
        self._search_row.show("Search:")
        choice = self.view.highlighted_choice
        if choice is not self._previewed:
            self._previewed = choice
            self._show_preview(self._previews[choice] if choice else "Nothing matches.")
        self._preview.redraw()

    def _show_preview(self, subject: LibraryEntry | str) -> None:
        """Preview an entry's tree, unless it is too large; or show some text instead."""
        if isinstance(subject, str):
            self._preview.show(None, subject)
        elif subject.size > _LARGEST_PREVIEWED:
            self._preview.show(None, f"{subject.about} It is too large for a preview.")
        else:
            self._preview.show(subject.load, subject.about)

    def _start_search(self) -> None:
        self._is_searching = True
        self.say("Type to search. Esc ends the search.")

    def _end_search_or_close(self) -> None:
        if self._search.take_text() or self._is_searching:
            self._is_searching = False
        else:
            self.host.go_back()

    async def _open_entry(self, entry: LibraryEntry) -> None:
        document = await with_consent(self, "Reading", entry.load)
        await self.host.open_in_explore(document, entry.is_edited, entry.step)
