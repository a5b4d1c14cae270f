"""`solve`"""

from typing import Any

import click

from tutor.cli.help import SectionedCommand
from tutor.cli.options import (
    SEARCH_SECTION,
    ascii_option,
    json_option,
    open_document,
    tree_options,
)
from tutor.cli.output import emit_json, say


@click.command(cls=SectionedCommand, described_sections=[SEARCH_SECTION])
@json_option
@click.option("--nodes", is_flag=True, help="List the visited, evaluated and pruned nodes too.")
@click.option("--working", is_flag=True, help="The worked answer: each alpha, beta, v and cut.")
@ascii_option
@tree_options
def solve(as_json: bool, nodes: bool, working: bool, is_ascii: bool, **options: Any) -> None:
    """Print the value, best move, best line and counts."""
    from tutor.core import run
    from tutor.explain.summary import summary

    document = open_document(options)
    tally = (run.solve if nodes or working else run.solve_for_counts)(
        document.tree, document.settings
    )
    if working:
        from tutor.explain.working import worked_answer, worked_result

        trace = run.record_trace(document.tree, document.settings)
        if as_json:
            emit_json(worked_result(tally, trace))
        else:
            say("\n".join(worked_answer(trace, document.title)), is_ascii)
    elif as_json:
        from tutor.explain.json_data import result_data

        emit_json(result_data(tally, nodes))
    else:
        say("\n".join(summary(tally, document.title, nodes)), is_ascii)
