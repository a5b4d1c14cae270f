"""`worksheets`"""

from math import prod
from typing import Any

import click

from tutor.cli.options import (
    ascii_option,
    force_option,
    search_options,
)
from tutor.cli.output import say, warn
from tutor.drawing.glyphs import ASCII, UNICODE
from tutor.formats.document import Document
from tutor.formats.shape import by_level, read_branching
from tutor.model.tree import Kind
from tutor.search.settings import Settings
from tutor.system.errors import TutorError
from tutor.system.files import user_path
from tutor.system.jobs import parts
from tutor.system.text import counted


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
    from tutor.worksheets.protocol import Settable
    from tutor.worksheets.roster import read_roster
    from tutor.worksheets.sheets import (
        MOST_PRINTABLE_LEAVES,
        PRINTABLE,
        Sheet,
        refuse_to_overwrite,
        write_class_set,
    )

    settings, folder = Settings().overridden(options), user_path(out)
    if not isinstance(algorithm := settings.search, Settable) or settings.depth is not None:
        raise TutorError(
            "A sheet has a deep cut, so it needs alpha-beta, in one pass, with no depth limit."
        )
    if not seed.strip():
        raise TutorError("The seed is empty. Give a secret that students cannot guess.")
    students, source = read_roster(user_path(roster), options["id_column"])
    shape = by_level(read_branching(options["branching"]), options["levels"], usual_levels=4)
    root = Kind(options["root"] or "max")
    problems = algorithm.problems(shape, root, settings, options["leaves_read"])
    if not options["force"]:
        refuse_to_overwrite(folder, students)
    sheets = (
        Sheet(name, Document(problems.tree_for(seed.strip(), name), settings, f"Sheet for {name}"))
        for name in parts(students)
    )
    write_class_set(folder, sheets, ASCII if options["is_ascii"] else UNICODE)
    lines = [
        source,
        f"Wrote {counted(len(students), 'sheet')} in {folder / 'sheets'}.",
        f"On each, {settings.describe(is_brief=True)} {problems.effort()}.",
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
