"""The `progress` command."""

import click

from tutor.cli.output import emit_json, say, warn
from tutor.core.options import PRESETS
from tutor.learning.course.progress import Progress
from tutor.learning.course.report import detail_lines, report_data, summary_lines
from tutor.learning.course.syllabus import Syllabus
from tutor.learning.course.units import UNITS


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print JSON, for a script.")
@click.option(
    "--units",
    metavar="UNIT,...",
    help=f"Choose the units that your course covers, from {', '.join(UNITS)}; or all.",
)
@click.option(
    "--convention", metavar="NAME", help=f"Choose your course's rules: {', '.join(PRESETS)}."
)
@click.option("--ascii", "is_ascii", is_flag=True, help="Print only ASCII.")
def progress(as_json: bool, units: str | None, convention: str | None, is_ascii: bool) -> None:
    """Print your skills, whether you are ready, and what to do next."""
    if units is not None or convention is not None:
        syllabus = Syllabus.load([])
        if units is not None:
            syllabus = syllabus.with_units(units.replace(",", " ").split())
        if convention is not None:
            syllabus = syllabus.with_convention(convention)
        syllabus.save()
    learner = Progress()
    for notice in learner.notices:
        warn(notice)
    if as_json:
        emit_json(report_data(learner))
    else:
        say("\n".join([*detail_lines(learner), "", *summary_lines(learner)]), is_ascii)
