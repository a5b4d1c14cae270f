"""The `export` command."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from tutor.cli.help import SectionedCommand
from tutor.cli.options import (
    ascii_option,
    force_option,
    many_trees_options,
    open_document,
    read_with_consent,
    unescape_negative_row,
)
from tutor.cli.output import emit, warn
from tutor.cli.output_files import output_file
from tutor.formats.document import Document
from tutor.render.figures import FIGURE_FORMATS, STEP_FORMATS
from tutor.render.figures import export as figures
from tutor.render.terminal.glyphs import ASCII, UNICODE
from tutor.system.environment import can_show_unicode
from tutor.system.errors import TutorError
from tutor.system.files import is_special_file, user_path, write_file

_FIGURE_FLAGS = ("blank", "working", "step", "width")


@click.command(cls=SectionedCommand)
@click.option(
    "--to",
    "file_format",
    type=click.Choice(list(FIGURE_FORMATS | STEP_FORMATS)),
    help="The format. Default: the one that the name after -o implies, or text.",
)
@click.option(
    "--steps",
    metavar="all|cuts|A-B",
    help="Export many steps with their explanations: as a web page (-o FILE.html), slides (.pdf), "
    "Beamer frames (.tex) or pictures (.png).",
)
@click.option("--predict", is_flag=True, help="With --steps, ask for each result first.")
@click.option("--blank", is_flag=True, help="Draw the tree unsolved, for an exam.")
@click.option(
    "--working", is_flag=True, help="Show each alpha, beta and v, with old values struck out."
)
@click.option("--step", type=click.IntRange(1), metavar="N", help="Draw the search at this step.")
@click.option("--no-caption", is_flag=True, help="Draw only the tree, with no text under it.")
@click.option(
    "--width", metavar="W", help="The figure's width, such as 12cm. TikZ otherwise fits the text."
)
@click.option("-o", "--output", metavar="FILE", help="Write here, not to standard output.")
@force_option
@ascii_option
@many_trees_options
def export(
    trees: tuple[str, ...], file_format: str | None, output: str | None, **options: Any
) -> None:
    """Draw a tree as a figure, or its steps as a web page or slides.

    A figure is solved, blank, at one step, or has its working. With --steps, give any trees,
    lessons and folders, as for `present`.
    """
    figure_format = file_format or figures.format_for(output or "") or "text"
    figures.require_matching_suffix(output or "", figure_format)
    if options["steps"] is not None or figure_format not in FIGURE_FORMATS:
        _export_steps(trees, file_format, output, options)
    else:
        _export_figure(trees, figure_format, output, options)


def _export_figure(
    trees: Sequence[str], file_format: str, output: str | None, options: dict[str, Any]
) -> None:
    if len(trees) > 1:
        raise TutorError(
            "A figure shows one tree. Put quotes around a tree that has spaces in it, or add "
            "--steps to export several."
        )
    if options["predict"]:
        raise TutorError("--predict needs --steps.")
    index = _step_to_draw(options["blank"], options["step"], options["working"])
    target = _target(output, file_format, options["force"])
    goes_to_terminal = target is None and os.isatty(1)
    is_ascii = options["is_ascii"] or (goes_to_terminal and not can_show_unicode())
    width = None if options["width"] is None else figures.read_width(options["width"])

    document = _open_one_tree(trees[0] if trees else None, options)
    contents = figures.export_file(
        document,
        file_format,
        index,
        ASCII if is_ascii else UNICODE,
        with_working=options["working"],
        with_caption=not options["no_caption"],
        width=width,
    )
    _write(target, contents)


def _open_one_tree(source: str | None, options: dict[str, Any]) -> Document:
    """Open the tree of a figure. If a lesson or a folder was given, the error says what to add."""
    try:
        return open_document({**options, "tree": source})
    except TutorError:
        from tutor.classroom.lectures import is_lesson  # a figure is drawn sooner without it

        if source and (is_lesson(source) or os.path.isdir(user_path(source))):
            raise TutorError(
                "A figure shows one tree. For a lesson or a folder, add --steps all."
            ) from None
        raise


def _export_steps(
    trees: Sequence[str], named_format: str | None, output: str | None, options: dict[str, Any]
) -> None:
    # Imported here because one figure is drawn sooner without them.
    from tutor.classroom.lectures import read_slides
    from tutor.classroom.walkthroughs import export as walkthroughs
    from tutor.classroom.walkthroughs.selection import ALL, read_step_choice

    for flag in _FIGURE_FLAGS:
        if options[flag]:
            raise TutorError(f"--{flag} is for one figure, and not for a page or slides of steps.")
    choice = read_step_choice(ALL if options["steps"] is None else options["steps"])
    file_format = walkthroughs.steps_format(output or "", named_format)
    target = _target(output, file_format, options["force"])
    if file_format == "png" and (target is None or is_special_file(target)):
        raise TutorError("Each step's picture is a file of its own. Add -o FILE.png to name them.")

    notes: list[str] = []
    sources: Sequence[str | None] = [unescape_negative_row(tree) for tree in trees] or [None]
    slides = read_with_consent(lambda: read_slides(sources, options, notes))
    for note in dict.fromkeys(notes):
        warn(note)
    files = walkthroughs.export_steps(
        slides,
        choice,
        file_format,
        predicts=options["predict"],
        with_text=not options["no_caption"],
    )
    if target is None or len(files) == 1:
        _write(target, files[""])
        return
    pictures = walkthroughs.named_after(target, files)
    for path in pictures:
        output_file(str(path), options["force"])
    warn(walkthroughs.write_files(pictures))


def _target(output: str | None, file_format: str, may_overwrite: bool) -> Path | None:
    """Return the file to write, or None for standard output. Raise TutorError if it will not do."""
    target = output_file(output, may_overwrite)
    if target is None and file_format in ("pdf", "png") and os.isatty(1):
        raise TutorError(
            f"A {file_format.upper()} cannot be shown in a terminal. Add -o FILE.{file_format}."
        )
    return target


def _write(target: Path | None, contents: str | bytes) -> None:
    if target:
        write_file(target, contents)
    else:
        emit(contents)


def _step_to_draw(blank: bool, step: int | None, working: bool) -> int | None:
    """Return the index of the step that --step names, or the code for a blank or solved tree.

    Raises TutorError if --blank is given with an option that contradicts it.
    """
    if not blank:
        return step - 1 if step else figures.SOLVED
    if step:
        raise TutorError("Give either --blank or --step, not both.")
    if working:
        raise TutorError("Give either --blank or --working, not both.")
    return figures.BLANK
