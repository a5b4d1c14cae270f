"""The `worksheets` command."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import click

from tutor.classroom.assignments import existing_set
from tutor.classroom.assignments.assignment import (
    RULES,
    Assignment,
    find_assignment,
    tree_spec_from,
)
from tutor.classroom.assignments.class_set import KEYS, SHEETS, ClassSet, file_names, next_batch
from tutor.classroom.assignments.question_spec import GeneratedSpec, QuestionRequest, own_tree_spec
from tutor.classroom.gradebooks.roster import file_key, read_roster
from tutor.cli.gradebook import encoding_option, id_column_option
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
from tutor.formats.options import open_source
from tutor.render.figures.pdf import letters_without_a_font, require_typst
from tutor.render.terminal.glyphs import ASCII, UNICODE
from tutor.system.errors import TutorError
from tutor.system.files import user_path
from tutor.system.folders import require_no_overwrite, require_writable_folder
from tutor.system.text import counted, listed, printable, quoted

_MAX_STUDENTS_NAMED = 10
_SHAPE_OPTIONS = ("levels", "branching", "leaves_read", "chance", "unknown")
_MIN_LEGIBLE_SCALE = 0.62  # of a figure's natural size


@click.command(cls=SectionedCommand)
@click.option(
    "--assignment",
    metavar="NAME|FILE",
    help="minimax, alphabeta, chance or exam; or your own: see `template assignment`.",
)
@click.option("--roster", required=True, metavar="FILE", help="A CSV, or one id a line.")
@click.option(
    "--seed", "secret", required=True, metavar="SECRET", help="Keep it, to make the same sheets."
)
@click.option("--out", required=True, metavar="DIR", help="The folder to write in.")
@click.option("--course", metavar="NAME", help="The course's name, for the top of each sheet.")
@click.option("--pdf", is_flag=True, help="Also write sheets.pdf and keys/solutions.pdf.")
@click.option(
    "--paper",
    type=click.Choice(["a4", "letter"], case_sensitive=False),
    help="The paper size. Default: the assignment's, or a4.",
)
@id_column_option
@encoding_option
@force_option
@ascii_option
@click.option("--tree", metavar="TREE", help="With no assignment, set this tree for everyone.")
@click.option(
    "--levels", type=click.IntRange(0, 200), metavar="D", help="Or generate trees this deep."
)
@click.option("--branching", metavar="B", help="Children per node: 2 (the default), or 3,2,2.")
@click.option(
    "--leaves-read",
    type=click.IntRange(1),
    metavar="N",
    help="How many leaves the search must read. Default: whatever varies the answers most.",
)
@click.option("--chance", is_flag=True, default=None, help="Put chance nodes below the root.")
@click.option("--unknown", is_flag=True, default=None, help="Make one leaf an unknown.")
@search_options_without_seed
@allow_option
def worksheets(secret: str, out: str, pdf: bool, force: bool, **options: Any) -> None:
    """Set an assignment: an equally hard sheet, and its key, for each student.

    If DIR holds sheets already, it only adds those of new students.

    \b
    minimax-tutor worksheets --assignment alphabeta --roster class.csv --seed SECRET --out week3
    """
    secret = secret.strip()
    folder = user_path(out)
    is_ascii = options["is_ascii"]
    if not secret:
        raise TutorError("The seed is empty. Give a secret that students cannot guess.")
    roster_path = user_path(options["roster"])
    roster = read_roster(roster_path, options["id_column"], encoding=options["encoding"])
    if pdf:
        require_typst()  # raises now, and not after the slow work, if it is not installed

    existing_keys = {} if force else existing_set.existing_keys(folder)
    have_sheets = set(map(file_key, existing_keys))
    students = [student for student in roster.students if file_key(student) not in have_sheets]
    batch = next_batch(folder) if existing_keys else 1
    files = _plan_files(folder, students, batch, force)

    assignment = _with_page_options(read_with_consent(lambda: _read_assignment(options)), options)
    if existing_keys:
        assignment = existing_set.assignment_for_late_students(
            assignment, secret, folder, existing_keys
        )
    if not students:
        say(
            f"Every student in the roster has a sheet in {folder} already, so nothing was changed. "
            "--force makes the whole set again.",
            is_ascii,
        )
        return

    roster_names = roster.names()
    names = {student: roster_names.get(student, "") for student in students}
    class_set = ClassSet(assignment, names, secret, ASCII if is_ascii else UNICODE, batch)
    adjusted_codes = existing_set.codes_under_adjustments(folder) if force else {}
    class_set.write(folder, pdf, outdated=files)

    outcome = _describe_outcome(students, folder, is_addition=bool(existing_keys))
    report = _report_lines(assignment, class_set, folder, pdf)
    say("\n".join([roster.source, outcome, *report]), is_ascii)
    for warning in (*roster.notes()[1:], *_warnings(assignment, class_set, pdf)):
        warn(warning)
    _set_aside_stale_adjustments(folder, class_set, adjusted_codes)
    spare_keys = len(existing_set.existing_keys(folder)) - len(roster.students)
    if spare_keys > 0:
        keys = counted(spare_keys, "key")
        warn(f"Warning: the folder also holds {keys} for students not in the roster.")


def _plan_files(folder: Path, students: list[str], batch: int, force: bool) -> list[str]:
    """Return the names of the files that this run writes or, with `force`, replaces.

    Raises TutorError if the folder cannot take them.
    """
    if force:
        files = file_names(students, range(1, next_batch(folder)))
    else:
        files = file_names(students, [batch])
        require_no_overwrite(folder, files, "--out")
    require_writable_folder(folder, files)
    return files


def _reject_options(options: dict[str, Any], keys: Sequence[str], reason: str) -> None:
    """Raise TutorError if any of these options is given. `reason` follows its flag's name."""
    for key in keys:
        if options[key] not in (None, ()):
            raise TutorError(f"--{key.replace('_', '-')} {reason}")


def _read_assignment(options: dict[str, Any]) -> Assignment:
    """Return the assignment that is named, or else one question as the flags describe it."""
    if options["assignment"] is not None:
        search_keys = [key for key in setting_keys() if key not in (*RULES, "seed")]
        reason = "belongs in the assignment. `minimax-tutor template assignment` starts your own."
        _reject_options(options, ["tree", "root", *_SHAPE_OPTIONS, *search_keys], reason)
        return find_assignment(options["assignment"], {key: options[key] for key in RULES})
    if options["tree"] is not None:
        generator_keys = [key for key in _SHAPE_OPTIONS if key != "branching"]
        _reject_options(options, generator_keys, "means nothing with --tree.")
        return Assignment([own_tree_spec(open_source(options["tree"], options), QuestionRequest())])
    settings = Settings().with_overrides(options)
    fields = {**options, "leaves-read": options["leaves_read"]}
    tree_spec, demands = tree_spec_from(fields, settings)
    return Assignment([GeneratedSpec(tree_spec, settings, demands, QuestionRequest())])


def _with_page_options(assignment: Assignment, options: dict[str, Any]) -> Assignment:
    """Return the assignment with --course and --paper applied, where they are given."""
    if options["course"]:
        assignment = assignment._replace(course=printable(options["course"]))
    if options["paper"]:
        assignment = assignment._replace(paper=options["paper"])
    return assignment


def _describe_outcome(students: Sequence[str], folder: Path, is_addition: bool) -> str:
    """Return a sentence that says how many sheets were written, or added to an existing set."""
    sheets = counted(len(students), "sheet")
    if is_addition:
        names = listed(students[:_MAX_STUDENTS_NAMED], len(students))
        return f"Added {sheets} to {folder / SHEETS}, for {names}."
    return f"Wrote {sheets} in {folder / SHEETS}."


def _report_lines(
    assignment: Assignment, class_set: ClassSet, folder: Path, with_pdf: bool
) -> Iterator[str]:
    """Yield a line about each question, and then where to find the printout and the keys."""
    questions = zip(assignment.specs, class_set.pages[0]["questions"], strict=True)
    for number, (spec, printed) in enumerate(questions, 1):
        yield f"Question {number}, {printed['marks']}: {spec.about}."
    printout = class_set.sheets_pdf if with_pdf else class_set.sheets_html
    yield f"To print them all, open {folder / printout}."
    yield f"The keys are in {folder / KEYS}: keep that folder to yourself."


def _warnings(assignment: Assignment, class_set: ClassSet, with_pdf: bool) -> Iterator[str]:
    """Yield each question's notes and warnings, and any reason why the sheets will print badly."""
    questions = zip(assignment.specs, class_set.pages[0]["questions"], strict=True)
    for number, (spec, printed) in enumerate(questions, 1):
        where = f"in question {number}, " if assignment.title else ""
        yield from (f"Note: {where}{note}" for note in spec.notes)
        yield from (f"Warning: {where}{warning}" for warning in spec.warnings)
        if printed.get("shrink", 1) < _MIN_LEGIBLE_SCALE:
            yield f"Warning: {where}the trees are too wide to read on paper. Hand out the files."
    if with_pdf and (unprintable := letters_without_a_font(str(class_set.pages))):
        yield (
            f"Warning: no font here has {quoted(unprintable)}, so the PDF shows boxes. Install "
            "one, or print the HTML."
        )


def _set_aside_stale_adjustments(
    folder: Path, class_set: ClassSet, adjusted_codes: Mapping[str, str]
) -> None:
    """Move the teacher's adjustments away if a sheet that they were made for has been replaced.

    `adjusted_codes` holds the code of each student's sheet before this run.
    """
    if any(class_set.codes.get(student, code) != code for student, code in adjusted_codes.items()):
        backup = existing_set.set_adjustments_aside(folder)
        warn(f"Warning: your adjustments were for the old sheets, so they were moved to {backup}.")
