"""The teacher's commands: figures, worksheets, marking, and checking code."""

import os
import re
import sys
from math import prod
from typing import Any

import click

from tutor.cli.options import (
    ascii_option,
    document_from,
    json_option,
    rule_options,
    search_options,
    tree_options,
)
from tutor.cli.output import emit, emit_json, say, warn
from tutor.drawing.glyphs import ASCII, UNICODE
from tutor.export import FORMS
from tutor.model.tree import Kind
from tutor.search.settings import Settings
from tutor.system.environment import can_show_unicode
from tutor.system.errors import TutorError
from tutor.system.files import user_path, write_file
from tutor.system.text import counted, printable, quoted

force_option = click.option("--force", is_flag=True, help="Overwrite files that exist.")


@click.command()
@click.option(
    "--to", "form", type=click.Choice(list(FORMS)), help="Default: by -o's name, or text."
)
@click.option("--blank", is_flag=True, help="Unsolved, for an exam.")
@click.option("--step", type=click.IntRange(1), metavar="N", help="As of this step, for a slide.")
@click.option("-o", "--output", metavar="FILE", help="Default: standard output.")
@force_option
@ascii_option
@tree_options
def export(
    form: str | None, blank: bool, step: int | None, output: str | None, **options: Any
) -> None:
    """Draw a figure: solved, blank, or at a step."""
    from tutor.export import forms as figures

    if blank and step:
        raise TutorError("Give either --blank or --step, not both.")
    index = figures.BLANK if blank else step - 1 if step else figures.SOLVED
    form = form or figures.form_for(output or "") or "text"
    is_ascii = options["is_ascii"] or (not output and os.isatty(1) and not can_show_unicode())
    text = figures.export(document_from(options), form, index, ASCII if is_ascii else UNICODE)
    if output in (None, "-"):
        emit(text)
    elif os.path.isfile(user_path(output)) and not options["force"]:
        raise TutorError(f"{printable(output)} exists. Add --force to overwrite it.")
    else:
        write_file(user_path(output), text)


def _shape(levels: int | None, branching: str) -> list[int]:
    if not re.fullmatch(r"[0-9]{1,3}([,x ]+[0-9]{1,3})*", branching.strip()):
        raise TutorError(
            f"--branching is a number, or a list like 3,2,2,2; not {quoted(branching)}."
        )
    shape = [int(number) for number in re.findall("[0-9]+", branching)]
    if len(shape) > 1 and levels not in (None, len(shape)):
        raise TutorError(f"--branching lists {len(shape)} levels, but --levels is {levels}.")
    return shape if len(shape) > 1 else shape * (4 if levels is None else levels)


@click.command()
@click.option(
    "--roster", required=True, metavar="FILE", help="CSV with an id column, or an id a line."
)
@click.option(
    "--seed", required=True, metavar="SECRET", help="Keep it: it makes the same sheets again."
)
@click.option("--out", required=True, metavar="DIR")
@click.option(
    "--id-column", metavar="NAME", help="The roster's column of ids, if it is not obvious."
)
@click.option("--levels", type=click.IntRange(0, 200), metavar="D", help="Plies. Default: 4.")
@click.option("--branching", default="2", metavar="B", help="Default: 2. Or by level: 3,2,2,2.")
@click.option(
    "--leaves-read", type=click.IntRange(1), metavar="N", help="Default: what varies most."
)
@force_option
@ascii_option
@search_options
def worksheets(roster: str, seed: str, out: str, **options: Any) -> None:
    """Write an equally hard sheet, and its key, for each student."""
    from tutor.algorithms.alphabeta.problems import Problems
    from tutor.formats.document import Document
    from tutor.worksheets.roster import read_roster
    from tutor.worksheets.sheets import (
        MOST_PRINTABLE_LEAVES,
        PRINTABLE,
        Sheet,
        refuse_to_overwrite,
        write_class_set,
    )

    settings, folder = Settings().overridden(options), user_path(out)
    if not settings.prunes or settings.depth is not None:
        raise TutorError("A sheet has a deep cut, so it needs alpha-beta with no depth limit.")
    if not seed.strip():
        raise TutorError("The seed is empty. Give a secret that students cannot guess.")
    students, source = read_roster(user_path(roster), options["id_column"])
    shape, root = _shape(options["levels"], options["branching"]), Kind(options["root"] or "max")
    problems = Problems(shape, root, settings, options["leaves_read"])
    if not options["force"]:
        refuse_to_overwrite(folder, students)
    sheets = (
        Sheet(name, Document(problems.tree_for(seed.strip(), name), settings, f"Sheet for {name}"))
        for name in students
    )
    write_class_set(folder, sheets, ASCII if options["is_ascii"] else UNICODE)
    work = f"{problems.work.leaves_read} leaves, with {counted(problems.work.cuts, 'cut')}"
    lines = [
        source,
        f"Wrote {counted(len(students), 'sheet')} in {folder / 'sheets'}.",
        f"On each, {settings.describe()} reads {work}.",
        f"To print them all, open {folder / PRINTABLE}.",
        f"The keys are in {folder / 'keys'}: keep that folder to yourself.",
    ]
    say("\n".join(lines), options["is_ascii"])
    if len(problems.best_moves) == 1:
        warn("Warning: every sheet has the same best move. Read more leaves to vary it.")
    if prod(shape) > MOST_PRINTABLE_LEAVES:
        warn("Warning: these trees are too wide to read on paper. Hand out the SVG files.")
    if others := len(list((folder / "keys").glob("*.tree"))) - len(students):
        warn(f"Warning: the folder also holds {counted(others, 'earlier key')}.")


@click.command()
@click.argument("keys_dir")
@click.argument("answers_dir")
def mark(keys_dir: str, answers_dir: str) -> None:
    """Mark each ANSWERS_DIR/ID.txt, and print CSV."""
    from tutor.worksheets.gradebook import mark_class

    emit(mark_class(user_path(keys_dir), user_path(answers_dir), warn))


@click.command()
@click.argument("file", required=False)
@click.option("--template", is_flag=True, help="Print a starter file.")
@json_option
@ascii_option
@rule_options
def check(file: str | None, template: bool, as_json: bool, is_ascii: bool, **options: Any) -> None:
    """Test your own minimax or alphabeta. It runs FILE: this is no sandbox."""
    from tutor.codecheck import check as checking
    from tutor.codecheck.wording import finding_lines, findings_data

    if template:
        emit(checking.TEMPLATE)
        return
    if file is None:
        raise TutorError("Name a Python file. `minimax-tutor check --template` prints one.")
    findings = checking.check(file, options)
    if as_json:
        emit_json(findings_data(findings))
    else:
        findings.sort(key=lambda each: each.fault is not None)  # a fault stays in sight
        glyphs = ASCII if is_ascii or not can_show_unicode() else UNICODE
        say(
            "\n\n".join("\n".join(finding_lines(each, file, glyphs)) for each in findings), is_ascii
        )
    if any(finding.fault for finding in findings):
        sys.exit(1)


COMMANDS = (export, worksheets, mark, check)
