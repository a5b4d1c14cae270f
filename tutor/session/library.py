"""Every tree that can be opened by choosing it: the user's own, recent work and the examples."""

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
from tutor.games.position import set_up
from tutor.session.saved_work import saved_work
from tutor.system.errors import TutorError
from tutor.system.files import user_path
from tutor.system.jobs import checkpoint
from tutor.system.records import RecordFolder

SECTIONS = EXAMPLES, ENDGAMES, OWN, SEARCHES, RECENT = (
    "Examples",
    "Small games, with boards",
    "Your trees",
    "Whole games",
    "Recent work",
)
_FILES = RecordFolder("files", "record of a file", {"path": str})
_SEARCHED_TEXT = 2_000  # characters of a saved tree


class Entry(NamedTuple):
    section: str
    name: str
    about: str
    load: Callable[[], Document]
    step: int = 0
    is_edited: bool = False
    hidden_words: str = ""  # searched, but not shown
    size: int = 0  # of its text

    def matches(self, query: str) -> bool:
        text = f"{self.name} {self.about} {self.hidden_words}".casefold()
        starts = (f"(?<![a-z]){re.escape(word)}" for word in query.casefold().split())
        return all(re.search(start, text) for start in starts)  # so that tic finds no sticks


def remember_file(path: str) -> None:
    whole = os.path.abspath(user_path(path))
    with suppress(TutorError):  # the file itself is safe
        _FILES.write(_FILES.path_for(whole), {"path": whole})


def examples() -> list[Entry]:
    found = []
    for name in example_names():
        heading = example_heading(name)
        section, read = ENDGAMES if "game" in heading else EXAMPLES, partial(example, name)
        found.append(Entry(section, name, heading["about"], read, hidden_words=heading["title"]))
    return found


def game_entry(name: str) -> Entry:
    about = (
        "The search for the first move: a very large tree. The small games are easier to follow."
    )
    return Entry(
        SEARCHES, GAMES[name].title, about, lambda: game_document(set_up(name)), hidden_words=name
    )


def _files() -> Iterator[Entry]:
    paths = [data["path"] for _, data in _FILES.newest_first([])]
    with suppress(OSError):
        paths += sorted(map(str, Path.cwd().glob("*.tree")))
    for path in dict.fromkeys(filter(os.path.isfile, paths)):
        folder, name = os.path.split(path)
        yield Entry(
            OWN, name, f"A file in {folder}", partial(load, path), size=os.path.getsize(path)
        )


def _work(notices: list[str]) -> Iterator[Entry]:
    """All of it, however old. A tree that was saved several times is listed once."""
    seen = set()
    for work in saved_work(notices):
        checkpoint()
        if (key := (hash(work.text), work.is_edited)) in seen:
            continue
        seen.add(key)
        section, done = (OWN, "Edited") if work.is_edited else (RECENT, "Left")
        name, words = f"{work.title or 'Untitled'}, {work.when()}", work.text[:_SEARCHED_TEXT]
        about = f"{done} on {work.when(with_seconds=True)}."
        yield Entry(
            section,
            name,
            about,
            work.document,
            work.step_index,
            work.is_edited,
            words,
            len(work.text),
        )


def entries(notices: list[str]) -> list[Entry]:
    found = [*examples(), *map(game_entry, GAMES), *_work(notices), *_files()]
    return sorted(found, key=lambda entry: SECTIONS.index(entry.section))
