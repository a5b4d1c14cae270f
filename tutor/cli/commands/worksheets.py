"""`worksheets`"""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tutor.cli.gradebook import encoding_option
from tutor.cli.help import SectionedCommand
from tutor.cli.options import (
    allow_option,
    ascii_option,
    force_option,
    read_with_consent,
    search_options_without_seed,
)
from tutor.cli.output import say, warn
from tutor.core.catalogue import setting_keys
from tutor.core.settings import Settings
from tutor.render.terminal.glyphs import ASCII, UNICODE
from tutor.system.errors import TutorError
from tutor.system.files import user_path
from tutor.system.text import counted, listed, printable, quoted

if TYPE_CHECKING:
    from tutor.classroom.assignments.assignment import Assignment
    from tutor.classroom.assignments.class_set import ClassSet

_MOST_NAMED = 10
_SHAPE = ("levels", "branching", "leaves_read", "chance", "unknown")
_SMALLEST_PRINT = 0.62  # of a figure's own size


def _refuse(options: dict[str, Any], keys: list[str], reason: str) -> None:
    if given := [key for key in keys if options[key] is not None and options[key] != ()]:
        raise TutorError(f"--{given[0].replace('_', '-')} {reason}")


def _assignment(options: dict[str, Any]) -> Assignment:
    """Return the assignment that is named; or else one question, as the flags describe it."""
    from tutor.classroom.assignments.assignment import (
        RULES,
        Assignment,
        find_assignment,
        tree_spec_from,
    )
    from tutor.classroom.assignments.question_spec import GeneratedSpec, Request, own_tree_spec
    from tutor.formats.options import open_source

    if options["assignment"] is not None:
        others = [key for key in setting_keys() if key not in (*RULES, "seed")]
        reason = "belongs in the assignment. `minimax-tutor template assignment` starts your own."
        _refuse(options, ["tree", "root", *_SHAPE, *others], reason)
        return find_assignment(options["assignment"], {key: options[key] for key in RULES})
    if options["tree"] is not None:
        _refuse(
            options, [key for key in _SHAPE if key != "branching"], "means nothing with --tree."
        )
        return Assignment([own_tree_spec(open_source(options["tree"], options), Request())])
    settings = Settings().with_overrides(options)
    tree_spec, demands = tree_spec_from(
        {**options, "leaves-read": options["leaves_read"]}, settings
    )
    return Assignment([GeneratedSpec(tree_spec, settings, demands, Request())])


def _warnings(assignment: Assignment, made: ClassSet, with_pdf: bool) -> Iterator[str]:
    from tutor.render.figures.pdf import without_a_font

    for number, (spec, printed) in enumerate(
        zip(assignment.specs, made.pages[0]["questions"], strict=True), 1
    ):
        where = f"in question {number}, " if assignment.title else ""
        yield from (f"Note: {where}{note}" for note in spec.notes)
        yield from (f"Warning: {where}{warning}" for warning in spec.warnings)
        if printed.get("shrink", 1) < _SMALLEST_PRINT:
            yield f"Warning: {where}the trees are too wide to read on paper. Hand out the files."
    if with_pdf and (lacking := without_a_font(str(made.pages))):
        yield (
            f"Warning: no font here has {quoted(lacking)}, so the PDF shows boxes. Install "
            "one, or print the HTML."
        )


def _report(assignment: Assignment, made: ClassSet, folder: Path, with_pdf: bool) -> Iterator[str]:
    from tutor.classroom.assignments.class_set import KEYS

    for number, (spec, printed) in enumerate(
        zip(assignment.specs, made.pages[0]["questions"], strict=True), 1
    ):
        yield f"Question {number}, {printed['marks']}: {spec.about}."
    printout = made.sheets_pdf if with_pdf else made.sheets_html
    yield f"To print them all, open {folder / printout}."
    yield f"The keys are in {folder / KEYS}: keep that folder to yourself."


@click.command(cls=SectionedCommand)
@click.option(
    "--assignment",
    metavar="NAME|FILE",
    help="minimax, alphabeta, chance or exam; or your own: see `template assignment`.",
)
@click.option(
    "--roster", required=True, metavar="FILE", help="CSV with an id column, or an id a line."
)
@click.option(
    "--seed",
    "secret",
    required=True,
    metavar="SECRET",
    help="Keep it: it makes the same sheets again.",
)
@click.option("--out", required=True, metavar="DIR")
@click.option(
    "--course", metavar="NAME", help="For the top of each sheet. Default: the assignment's."
)
@click.option("--pdf", is_flag=True, help="Also sheets.pdf, and keys/solutions.pdf.")
@click.option(
    "--paper",
    type=click.Choice(["a4", "letter"], case_sensitive=False),
    help="Default: the assignment's, or a4.",
)
@click.option(
    "--id-column", metavar="NAME", help="The roster's column of ids, if it is not obvious."
)
@encoding_option
@force_option
@ascii_option
@click.option("--tree", metavar="TREE", help="With no assignment: this tree for everyone.")
@click.option("--levels", type=click.IntRange(0, 200), metavar="D", help="Or a shape: its plies.")
@click.option("--branching", metavar="B", help="Default: 2. Or by level: 3,2,2,2.")
@click.option(
    "--leaves-read", type=click.IntRange(1), metavar="N", help="Default: what varies most."
)
@click.option("--chance", is_flag=True, default=None, help="With chance nodes below the root.")
@click.option("--unknown", is_flag=True, default=None, help="With an unknown leaf.")
@search_options_without_seed
@allow_option
def worksheets(roster: str, secret: str, out: str, pdf: bool, **options: Any) -> None:
    """Set an assignment: an equally hard sheet, and its key, for each student.

    On a set that exists, it adds the students who have no sheet yet, and changes nothing else.

    \b
    minimax-tutor worksheets --assignment alphabeta --roster class.csv --seed SECRET --out week3
    """
    from tutor.classroom.assignments import existing_set
    from tutor.classroom.assignments.class_set import SHEETS, ClassSet, file_names, next_batch
    from tutor.classroom.gradebooks.roster import file_key, read_roster
    from tutor.render.figures.pdf import typesetter
    from tutor.system.folders import refuse_to_overwrite, require_writable_folder

    secret, folder, is_ascii = secret.strip(), user_path(out), options["is_ascii"]
    if not secret:
        raise TutorError("The seed is empty. Give a secret that students cannot guess.")
    listing = read_roster(user_path(roster), options["id_column"], encoding=options["encoding"])
    if pdf:
        typesetter()

    keys = {} if options["force"] else existing_set.existing_keys(folder)
    have_sheets = set(map(file_key, keys))
    students = [student for student in listing.students if file_key(student) not in have_sheets]
    batch = next_batch(folder) if keys else 1
    files = file_names(students, range(1, next_batch(folder)) if options["force"] else [batch])
    if not options["force"]:
        refuse_to_overwrite(folder, files, "--out")
    require_writable_folder(folder, files)

    assignment = read_with_consent(lambda: _assignment(options))
    chosen: dict[str, Any] = {
        key: printable(options[key]) for key in ("course", "paper") if options[key]
    }
    assignment = assignment._replace(**chosen)
    if keys:
        assignment = existing_set.continuing(assignment, secret, folder, keys)
    if not students:
        say(
            f"Every student in the roster has a sheet in {folder} already, so nothing was changed. "
            "--force makes the whole set again.",
            is_ascii,
        )
        return

    names = listing.names()
    glyphs = ASCII if is_ascii else UNICODE
    made = ClassSet(assignment, {s: names.get(s, "") for s in students}, secret, glyphs, batch)
    earlier_codes = existing_set.codes_under_adjustments(folder) if options["force"] else {}
    made.write(folder, pdf, outdated=files)

    outcome = f"Wrote {counted(len(students), 'sheet')} in {folder / SHEETS}."
    if keys:
        added = listed(students[:_MOST_NAMED], len(students))
        outcome = f"Added {counted(len(students), 'sheet')} to {folder / SHEETS}, for {added}."
    say("\n".join([listing.source, outcome, *_report(assignment, made, folder, pdf)]), is_ascii)
    for warning in (*listing.notes()[1:], *_warnings(assignment, made, pdf)):
        warn(warning)
    if any(made.codes.get(student, code) != code for student, code in earlier_codes.items()):
        kept = existing_set.set_adjustments_aside(folder)
        warn(f"Warning: your adjustments were for the sheets before, so they are now in {kept}.")
    others = len(existing_set.existing_keys(folder)) - len(listing.students)
    if others > 0:
        warn(f"Warning: the folder also holds {counted(others, 'key')} for no one in the roster.")
