"""The `export` command."""

import os
from typing import Any

import click

from tutor.cli.help import SectionedCommand
from tutor.cli.options import ascii_option, force_option, open_document, tree_options
from tutor.cli.output import emit
from tutor.cli.output_files import output_file
from tutor.render.figures import FIGURE_FORMATS
from tutor.render.figures import export as figures
from tutor.render.terminal.glyphs import ASCII, UNICODE
from tutor.system.environment import can_show_unicode
from tutor.system.errors import TutorError
from tutor.system.files import write_file


@click.command(cls=SectionedCommand)
@click.option(
    "--to",
    "file_format",
    type=click.Choice(list(FIGURE_FORMATS)),
    help="The format. Default: the one that the name after -o implies, or text.",
)
@click.option("--blank", is_flag=True, help="Draw the tree unsolved, for an exam.")
@click.option(
    "--working", is_flag=True, help="Show each alpha, beta and v, with old values struck out."
)
@click.option(
    "--step", type=click.IntRange(1), metavar="N", help="Draw the search at this step, for a slide."
)
@click.option(
    "--width", metavar="W", help="The figure's width, such as 12cm. TikZ otherwise fits the text."
)
@click.option("-o", "--output", metavar="FILE", help="Write here, not to standard output.")
@force_option
@ascii_option
@tree_options
def export(
    file_format: str | None, blank: bool, step: int | None, output: str | None, **options: Any
) -> None:
    """Draw a tree as a figure: solved, blank, at a step, or with its working."""
    index = _step_to_draw(blank, step, options["working"])
    file_format = file_format or figures.format_for(output or "") or "text"
    figures.require_matching_suffix(output or "", file_format)
    target = output_file(output, options["force"])
    goes_to_terminal = target is None and os.isatty(1)
    is_ascii = options["is_ascii"] or (goes_to_terminal and not can_show_unicode())
    glyphs = ASCII if is_ascii else UNICODE
    width = None if options["width"] is None else figures.read_width(options["width"])
    if file_format == "pdf" and goes_to_terminal:
        raise TutorError("A PDF cannot be shown in a terminal. Add -o FILE.pdf.")

    document = open_document(options)
    contents = figures.export_file(
        document, file_format, index, glyphs, with_working=options["working"], width=width
    )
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
