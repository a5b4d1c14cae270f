"""Handlers that open, save and export files."""

import os
import re
from functools import partial

from tutor.formats.document import Document
from tutor.formats.sources import example_names, load, read_with_flags
from tutor.formats.writing import lost_parts, too_large_to_read, write_text
from tutor.render.figures import FIGURE_FORMATS, FORMAT_BY_SUFFIX
from tutor.render.terminal.glyphs import ASCII, UNICODE
from tutor.session.actions.action import TreeFrontend, as_sentence, with_consent
from tutor.session.library import LibraryEntry, remember_file
from tutor.system.errors import TutorError
from tutor.system.files import require_writable, user_path, write_file
from tutor.system.text import listed

# What an exported figure can show.
THIS_STEP = "this step"
SOLVED = "solved"
BLANK = "blank"
WORKING = "working"

_LONGEST_STEM = 40


def file_stem(document: Document) -> str:
    """Return a file name to suggest for a document, without a suffix. It comes from the title."""
    return "-".join(re.findall(r"\w+", document.title.lower()))[:_LONGEST_STEM] or "my-tree"


def open_document(
    frontend: TreeFrontend, document: Document, is_edited: bool, step: int = 0
) -> None:
    """Open a document in place of the current one, and show its notes and its description."""
    frontend.workspace.open(document, "the opening of a tree", is_edited, step)
    how_to_go_back = as_sentence(f"{frontend.how_to('undo')} to go back to the last tree")
    frontend.say("\n".join([*document.note_lines(), document.about or how_to_go_back]))


async def open_source(frontend: TreeFrontend, source: str) -> None:
    """Open a tree that is named as on the command line: a path, an example, or the tree itself."""
    if source == "-":
        raise TutorError(
            f"A tree cannot be piped in here. To paste one, {frontend.how_to('paste')}."
        )
    document = await with_consent(frontend, "Reading", lambda: read_with_flags(source, load))
    is_file = os.path.isfile(user_path(source))
    if is_file:
        remember_file(source)
    can_be_opened_again = is_file or source.removesuffix(".tree") in example_names()
    open_document(frontend, document, is_edited=not can_be_opened_again)


async def open_entry(frontend: TreeFrontend, entry: LibraryEntry) -> None:
    """Open a tree from the library, at the step where it was left."""
    document = await with_consent(frontend, "Reading", entry.load)
    open_document(frontend, document, entry.is_edited, entry.step)


async def _may_write(frontend: TreeFrontend, path: str) -> bool:
    """Return whether the user lets this file be written. Raise TutorError if it cannot be."""
    require_writable(user_path(path))
    if not os.path.isfile(user_path(path)):
        return True
    return await frontend.confirm(f"{path} exists. Overwrite it?")


async def save(frontend: TreeFrontend, path: str) -> None:
    """Save the open tree: as JSON if the path ends in `.json`, and otherwise as a `.tree` file."""
    document = frontend.workspace.document
    file_format = "json" if path.lower().endswith(".json") else "tree"
    suffix = os.path.splitext(path)[1].lower()
    if FORMAT_BY_SUFFIX.get(suffix, "text") != "text":
        raise TutorError(f"A tree is saved as .tree or .json. For a {suffix} figure, use export.")
    if not await _may_write(frontend, path):
        return

    def write() -> list[str]:
        """Write the file, and return the features of the tree that its format cannot hold."""
        text = write_text(document, file_format)
        if problem := too_large_to_read(text):
            raise TutorError(f"{path} was not written. {problem}")
        write_file(user_path(path), text)
        return lost_parts(document, file_format)

    lost_features = await frontend.run_with_progress("Saving", write)
    remember_file(path)
    if lost_features:
        frontend.say(f"Saved {path}, without {listed(lost_features)}.")
    else:
        frontend.workspace.work.is_edited = False
        frontend.say(f"Saved {path}.")


async def export(
    frontend: TreeFrontend,
    path: str,
    shows: str = THIS_STEP,
    default_format: str = "text",
    with_caption: bool = True,
) -> None:
    """Write a figure of the open tree, which shows THIS_STEP, SOLVED, BLANK or WORKING.

    The path's suffix chooses the format. `default_format` is for a path with no suffix. A web page
    gets every step, so it is refused with TutorError if a particular figure was chosen.
    """
    from tutor.render.figures import export as figures  # loading it would delay the first frame

    document = frontend.workspace.document
    figure_format = figures.format_for(path) or default_format
    if figure_format not in FIGURE_FORMATS:
        if shows != THIS_STEP:
            raise TutorError(
                f"A web page shows every step, with the answer. For the {shows} figure, end the "
                "name in .pdf, .png or .svg."
            )
        await export_steps(frontend, path, "all")
        return
    steps = {THIS_STEP: frontend.workspace.cursor.index, BLANK: figures.BLANK}
    draw = partial(
        figures.export_file,
        document,
        figure_format,
        steps.get(shows, figures.SOLVED),
        ASCII if frontend.is_ascii else UNICODE,
        with_working=shows == WORKING,
        with_caption=with_caption,
    )
    if not await _may_write(frontend, path):
        return
    contents = await frontend.run_with_progress("Drawing", draw)
    await frontend.run_with_progress("Writing", lambda: write_file(user_path(path), contents))
    frontend.say(f"Exported {path}.")


async def export_steps(
    frontend: TreeFrontend,
    path: str,
    steps: str,
    default_format: str | None = None,
    predicts: bool = False,
    with_text: bool = True,
) -> None:
    """Write some steps of the open search, named as for `--steps`, as a web page or as slides.

    The path's suffix chooses the format. `default_format` is for a path with no suffix.
    """
    # Loading these would delay the first frame.
    from tutor.classroom.lectures import Slide
    from tutor.classroom.walkthroughs import export as walkthroughs
    from tutor.classroom.walkthroughs.selection import read_step_choice

    document = frontend.workspace.document
    has_suffix = bool(os.path.splitext(path)[1])
    file_format = walkthroughs.steps_format(path, None if has_suffix else default_format)
    draw = partial(
        walkthroughs.export_steps,
        [Slide(document.title, document)],
        read_step_choice(steps),
        file_format,
        predicts=predicts,
        with_text=with_text,
    )
    require_writable(user_path(path))
    contents = await frontend.run_with_progress("Drawing", draw)
    files = walkthroughs.named_after(user_path(path), contents)
    existing = [str(target) for target in files if target.is_file()]
    if existing:
        question = f"{existing[0]} exists. Overwrite it?"
        if len(existing) > 1:
            question = f"{len(existing)} pictures exist, from {existing[0]} on. Overwrite them?"
        if not await frontend.confirm(question):
            return
    frontend.say(
        await frontend.run_with_progress("Writing", lambda: walkthroughs.write_files(files))
    )


async def export_typed_steps(frontend: TreeFrontend, text: str) -> None:
    """Write the steps that a text such as `cuts talk.pdf` names."""
    steps, path = text.split(maxsplit=1)
    await export_steps(frontend, path, steps)
