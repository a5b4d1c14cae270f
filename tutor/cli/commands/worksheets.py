"""`worksheets`"""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tutor.cli.options import (
    allow_option,
    ascii_option,
    confirmed,
    force_option,
    search_options,
)
from tutor.cli.output import say, warn
from tutor.drawing.glyphs import ASCII, UNICODE
from tutor.search.catalogue import setting_keys
from tutor.search.settings import Settings
from tutor.system.errors import TutorError
from tutor.system.files import user_path
from tutor.system.text import counted, printable, quoted

if TYPE_CHECKING:
    from tutor.worksheets.assignment import Assignment
    from tutor.worksheets.class_set import ClassSet

_SHAPE = ("levels", "branching", "leaves_read", "chance", "unknown")
_SMALLEST_PRINT = 0.62  # of a figure's own size
_BETTER = (
    "Note: for assessment, --assignment alphabeta is better: pruning has most of its marks. "
    "`minimax-tutor template assignment` starts your own."
)


def _refuse(options: dict[str, Any], keys: list[str], reason: str) -> None:
    if given := [key for key in keys if options[key] is not None and options[key] != ()]:
        raise TutorError(f"--{given[0].replace('_', '-')} {reason}")


def _assignment(options: dict[str, Any]) -> Assignment:
    """With none named, it is one question, as the flags describe it."""
    from tutor.formats.options import open_source
    from tutor.worksheets.assignment import RULES, Assignment, find_assignment, recipe_from
    from tutor.worksheets.plans import Wanted, counted_plan, generated, own_tree

    if options["assignment"] is not None:
        others = [key for key in setting_keys() if key not in (*RULES, "seed")]
        reason = "belongs in the assignment. `minimax-tutor template assignment` starts your own."
        _refuse(options, ["tree", "root", *_SHAPE, *others], reason)
        return find_assignment(options["assignment"], {key: options[key] for key in RULES})
    if options["tree"] is not None:
        _refuse(
            options, [key for key in _SHAPE if key != "branching"], "means nothing with --tree."
        )
        return Assignment([own_tree(open_source(options["tree"], options), Wanted())])
    settings = Settings().overridden(options)
    recipe, demands = recipe_from({**options, "leaves-read": options["leaves_read"]}, settings)
    plan = counted_plan(recipe, settings, options["leaves_read"])
    return Assignment([plan or generated(recipe, settings, demands, Wanted(), 1)])


def _warnings(assignment: Assignment, made: ClassSet, with_pdf: bool) -> Iterator[str]:
    from tutor.export.pdf import without_a_font
    from tutor.worksheets.class_set import SHEETS

    pages = made.pages[SHEETS]
    for number, plan in enumerate(assignment.plans):
        where = f"in question {number + 1}, " if assignment.title else ""
        yield from (f"Note: {where}{note}" for note in plan.notes)
        if plan.has_one_best_move:
            yield (
                f"Warning: {where}every sheet has the same best move. Read more leaves to vary it."
            )
        if pages[0]["questions"][number]["shrink"] < _SMALLEST_PRINT:
            yield f"Warning: {where}the trees are too wide to read on paper. Hand out the files."
    if with_pdf and (lacking := without_a_font(str(pages))):
        yield (
            f"Warning: no font here has {quoted(lacking)}, so the PDF shows boxes. Install "
            "one, or print the HTML."
        )


def _report(assignment: Assignment, made: ClassSet, folder: Path, ending: str) -> Iterator[str]:
    from tutor.worksheets.class_set import KEYS, SHEETS

    pages = made.pages[SHEETS]
    yield f"Wrote {counted(len(pages), 'sheet')} in {folder / SHEETS}."
    if assignment.title:
        for number, (plan, page) in enumerate(
            zip(assignment.plans, pages[0]["questions"], strict=True), 1
        ):
            yield f"Question {number}, {page['marks']}: {plan.about}."
    else:
        yield f"On each, {assignment.plans[0].about}."
    yield f"To print them all, open {folder / SHEETS}.{ending}."
    yield f"The keys are in {folder / KEYS}: keep that folder to yourself."


@click.command()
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
@allow_option
@search_options
def worksheets(roster: str, secret: str, out: str, pdf: bool, **options: Any) -> None:
    """Set an assignment: an equally hard sheet, and its key, for each student.

    \b
    minimax-tutor worksheets --assignment alphabeta --roster class.csv --seed SECRET --out week3
    """
    from tutor.export.pdf import typesetter
    from tutor.system.folders import refuse_to_overwrite, require_writable_folder
    from tutor.worksheets.class_set import KEYS, ClassSet, file_names, key_files
    from tutor.worksheets.roster import read_roster

    if not secret.strip():
        raise TutorError("The seed is empty. Give a secret that students cannot guess.")
    folder, listing = user_path(out), read_roster(user_path(roster), options["id_column"])
    if pdf:
        typesetter()
    if not options["force"]:
        refuse_to_overwrite(folder, file_names(listing.students), "--out")
    require_writable_folder(folder, file_names(listing.students))
    assignment = confirmed(lambda: _assignment(options))
    chosen: dict[str, Any] = {
        key: printable(options[key]) for key in ("course", "paper") if options[key]
    }
    assignment = assignment._replace(**chosen)
    made = ClassSet(assignment, listing, secret.strip(), ASCII if options["is_ascii"] else UNICODE)
    made.write(folder, pdf)
    lines = [listing.source, *_report(assignment, made, folder, "pdf" if pdf else "html")]
    say("\n".join(lines), options["is_ascii"])
    for warning in _warnings(assignment, made, pdf):
        warn(warning)
    if others := len(key_files(folder / KEYS)) - len(listing.students):
        warn(f"Warning: the folder also holds {counted(others, 'earlier key')}.")
    if options["assignment"] is None:
        warn(_BETTER)
