"""Every tree that can be opened by choosing it: the examples, the user's own, and recent work."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tutor.formats.document import Document, game_document
from tutor.formats.sources import example, example_heading, example_names, load
from tutor.games import GAMES
from tutor.games.position import load_position
from tutor.session.saved_work import saved_trees
from tutor.system.errors import TutorError
from tutor.system.files import user_path
from tutor.system.jobs import checkpoint
from tutor.system.records import RecordFolder

_EXAMPLES = "Examples"
_SMALL_GAMES = "Small games, with boards"
_USER_TREES = "Your trees"
_WHOLE_GAMES = "Whole games"
_RECENT_WORK = "Recent work"
SECTIONS = (_USER_TREES, _EXAMPLES, _SMALL_GAMES, _WHOLE_GAMES, _RECENT_WORK)

_KNOWN_FILES = RecordFolder("files", "record of a file", {"path": str})
_SEARCHED_CHARACTERS = 2_000  # of a saved tree's text


class LibraryEntry(NamedTuple):
    """One tree in the library. It is not read until `load` is called."""

    section: str
    name: str
    about: str
    load: Callable[[], Document]
    step: int = 0  # the index of the step at which it opens
    is_edited: bool = False
    hidden_words: str = ""  # text that is searched, but not shown
    size: int = 0  # of its text

    def matches(self, query: str) -> bool:
        """Return whether each word of the query begins a word here: `tic` finds no `sticks`."""
        text = f"{self.name} {self.about} {self.hidden_words}".casefold()
        words = query.casefold().split()
        return all(re.search(f"(?<![a-z]){re.escape(word)}", text) for word in words)


def remember_file(path: str) -> None:
    """Record the path of a file that the user opened or saved, so that the library lists it."""
    absolute_path = os.path.abspath(user_path(path))
    with suppress(TutorError):  # only the listing is lost; the file itself is safe
        _KNOWN_FILES.write(_KNOWN_FILES.path_for(absolute_path), {"path": absolute_path})


def examples() -> list[LibraryEntry]:
    """Return an entry for each bundled example."""
    return [_example_entry(name) for name in example_names()]


def _example_entry(name: str) -> LibraryEntry:
    heading = example_heading(name)
    return LibraryEntry(
        section=_SMALL_GAMES if "game" in heading else _EXAMPLES,
        name=name,
        about=heading["about"],
        load=partial(example, name),
        hidden_words=heading["title"],
    )


def game_entry(name: str) -> LibraryEntry:
    """Return the entry for the search of a bundled game from its opening position."""
    return LibraryEntry(
        section=_WHOLE_GAMES,
        name=GAMES[name].title,
        about="The search for the first move: a very large tree. "
        "The small games are easier to follow.",
        load=lambda: game_document(load_position(name)),
        hidden_words=name,
    )


def _file_entries() -> Iterator[LibraryEntry]:
    """Yield an entry for each remembered file, and each `.tree` file in the working folder."""
    paths = [data["path"] for _, data in _KNOWN_FILES.newest_first([])]
    with suppress(OSError):
        paths += sorted(map(str, Path.cwd().glob("*.tree")))
    for path in dict.fromkeys(filter(os.path.isfile, paths)):
        folder, name = os.path.split(path)
        yield LibraryEntry(
            section=_USER_TREES,
            name=name,
            about=f"A file in {folder}",
            load=partial(load, path),
            size=os.path.getsize(path),
        )


def _autosaved_entries(notices: list[str]) -> Iterator[LibraryEntry]:
    """Yield an entry for each autosaved tree, however old. A repeated tree is listed once."""
    seen = set()
    for saved in saved_trees(notices):
        checkpoint()
        key = (hash(saved.text), saved.is_edited)
        if key in seen:
            continue
        seen.add(key)
        verb = "Edited" if saved.is_edited else "Left"
        yield LibraryEntry(
            section=_USER_TREES if saved.is_edited else _RECENT_WORK,
            name=f"{saved.title or 'Untitled'}, {saved.time_text()}",
            about=f"{verb} on {saved.time_text(with_seconds=True)}.",
            load=saved.load,
            step=saved.step_index,
            is_edited=saved.is_edited,
            hidden_words=saved.text[:_SEARCHED_CHARACTERS],
            size=len(saved.text),
        )


def entries(notices: list[str]) -> list[LibraryEntry]:
    """Return the whole library, by section. A damaged record adds a message to `notices`."""
    unsorted = [
        *examples(),
        *map(game_entry, GAMES),
        *_autosaved_entries(notices),
        *_file_entries(),
    ]
    return sorted(unsorted, key=lambda entry: SECTIONS.index(entry.section))
