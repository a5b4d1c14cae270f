"""The `solve` command."""

from typing import Any

import click

from tutor.cli.help import SectionedCommand
from tutor.cli.options import SEARCH_SECTION, ascii_option, json_option, open_document, tree_options
from tutor.cli.output import emit_json, say
from tutor.core import run
from tutor.core.unknowns import tree_to_solve
from tutor.explain.json_data import result_data
from tutor.explain.summary import summary


@click.command(cls=SectionedCommand, described_sections=[SEARCH_SECTION])
@json_option
@click.option("--nodes", is_flag=True, help="List the visited, evaluated and pruned nodes too.")
@click.option(
    "--working", is_flag=True, help="Print the worked answer: each alpha, beta, v and cut."
)
@ascii_option
@tree_options
def solve(as_json: bool, nodes: bool, working: bool, is_ascii: bool, **options: Any) -> None:
    """Print the value, best move, best line and counts."""
    document = open_document(options)
    tree = tree_to_solve(document.tree, document.settings)
    search = run.solve if nodes or working else run.solve_for_counts
    recorder = search(tree, document.settings)
    if working:
        # Imported here because a plain `solve` starts sooner without it.
        from tutor.explain.working import worked_answer, worked_result

        trace = run.record_trace(tree, document.settings)
        if as_json:
            emit_json(worked_result(recorder, trace))
        else:
            say("\n".join(worked_answer(trace, document.title)), is_ascii)
    elif as_json:
        emit_json(result_data(recorder, nodes))
    else:
        say("\n".join(summary(recorder, document.title, nodes)), is_ascii)
