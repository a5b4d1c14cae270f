"""Handlers that open, save and export."""

import os
import re

from tutor.formats.document import Document
from tutor.formats.sources import example_names, load, with_flags
from tutor.formats.writing import dropped, too_large_to_read, write_text
from tutor.render.figures import FORMS_BY_SUFFIX
from tutor.render.terminal.glyphs import ASCII, UNICODE
from tutor.session.actions.action import TreeFront, sentence, with_consent
from tutor.session.library import Entry, remember_file
from tutor.system.errors import TutorError
from tutor.system.files import require_writable, user_path, write_file
from tutor.system.text import listed

THIS_STEP, SOLVED, BLANK, WORKING = "this step", "solved", "blank", "working"


def file_stem(document: Document) -> str:
    return "-".join(re.findall(r"\w+", document.title.lower()))[:40] or "my-tree"


def take(front: TreeFront, document: Document, is_edited: bool, step: int = 0) -> None:
    front.workspace.open(document, "the opening of a tree", is_edited, step)
    way_back = sentence(f"{front.how('undo')} to go back to the last tree")
    front.say("\n".join([*document.note_lines(), document.about or way_back]))


async def open_source(front: TreeFront, source: str) -> None:
    if source == "-":
        raise TutorError(sentence(f"standard input is the keyboard here: {front.how('paste')}"))
    document = await with_consent(front, "Reading", lambda: with_flags(source, load))
    if is_file := os.path.isfile(user_path(source)):
        remember_file(source)
    take(
        front, document, is_edited=not (is_file or source.removesuffix(".tree") in example_names())
    )


async def open_entry(front: TreeFront, entry: Entry) -> None:
    take(front, await with_consent(front, "Reading", entry.load), entry.is_edited, entry.step)


async def _may_write(front: TreeFront, path: str) -> bool:
    """Return whether the user lets this file be written. Raise TutorError if it cannot be."""
    require_writable(user_path(path))
    is_there = os.path.isfile(user_path(path))
    return not is_there or await front.confirm(f"{path} exists. Overwrite it?")


async def save(front: TreeFront, path: str) -> None:
    """As JSON if the file's name says so."""
    document, form = front.workspace.document, "json" if path.lower().endswith(".json") else "tree"
    suffix = os.path.splitext(path)[1].lower()
    if FORMS_BY_SUFFIX.get(suffix, "text") != "text":
        raise TutorError(f"A tree is saved as .tree or .json. For a {suffix} figure, use export.")
    if not await _may_write(front, path):
        return

    def write() -> list[str]:
        text = write_text(document, form)
        if problem := too_large_to_read(text):
            raise TutorError(f"{path} was not written. {problem}")
        write_file(user_path(path), text)
        return dropped(document, form)

    lost = await front.work("Saving", write)
    remember_file(path)
    if not lost:
        front.workspace.work.is_edited = False
    front.say(f"Saved {path}, without {listed(lost)}." if lost else f"Saved {path}.")


async def export(front: TreeFront, path: str, shows: str = THIS_STEP, form: str = "text") -> None:
    from tutor.render.figures import forms

    document, form = front.workspace.document, forms.form_for(path) or form
    index = {THIS_STEP: front.workspace.cursor.index, BLANK: forms.BLANK}.get(shows, forms.SOLVED)
    glyphs = ASCII if front.is_ascii else UNICODE
    if not await _may_write(front, path):
        return
    contents = await front.work(
        "Drawing", lambda: forms.export_file(document, form, index, glyphs, shows == WORKING)
    )
    await front.work("Writing", lambda: write_file(user_path(path), contents))
    front.say(f"Exported {path}.")
