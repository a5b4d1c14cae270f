"""`export`"""

import os
from typing import Any

import click

from tutor.cli.help import SectionedCommand
from tutor.cli.options import (
    ascii_option,
    force_option,
    open_document,
    tree_options,
)
from tutor.cli.output import emit
from tutor.cli.output_files import output_file
from tutor.render.figures import FORMS
from tutor.render.terminal.glyphs import ASCII, UNICODE
from tutor.system.environment import can_show_unicode
from tutor.system.errors import TutorError
from tutor.system.files import write_file


@click.command(cls=SectionedCommand)
@click.option(
    "--to", "form", type=click.Choice(list(FORMS)), help="Default: by -o's name, or text."
)
@click.option("--blank", is_flag=True, help="Unsolved, for an exam.")
@click.option("--working", is_flag=True, help="With each alpha, beta and v, old ones struck out.")
@click.option("--step", type=click.IntRange(1), metavar="N", help="As of this step, for a slide.")
@click.option("--width", metavar="W", help="Such as 12cm. TikZ fits the text width without it.")
@click.option("-o", "--output", metavar="FILE", help="Default: standard output.")
@force_option
@ascii_option
@tree_options
def export(
    form: str | None, blank: bool, step: int | None, output: str | None, **options: Any
) -> None:
    """Draw a figure: solved, blank, at a step, or with its working."""
    from tutor.render.figures import forms as figures

    if blank and step:
        raise TutorError("Give either --blank or --step, not both.")
    if blank and options["working"]:
        raise TutorError("Give either --blank or --working, not both.")
    index = figures.BLANK if blank else step - 1 if step else figures.SOLVED
    form = form or figures.form_for(output or "") or "text"
    figures.require_true_suffix(output or "", form)
    target = output_file(output, options["force"])
    is_ascii = options["is_ascii"] or (not target and os.isatty(1) and not can_show_unicode())
    glyphs = ASCII if is_ascii else UNICODE
    width = None if options["width"] is None else figures.read_width(options["width"])
    if form == "pdf" and not target and os.isatty(1):
        raise TutorError("A PDF cannot be shown in a terminal. Add -o FILE.pdf.")
    document = open_document(options)
    contents = figures.export_file(document, form, index, glyphs, options["working"], width)
    if target:
        write_file(target, contents)
    else:
        emit(contents)
