"""The `trace` command."""

from typing import Any

import click

from tutor.cli.help import SectionedCommand
from tutor.cli.options import SEARCH_SECTION, ascii_option, json_option, open_document, tree_options
from tutor.cli.output import emit_json, say
from tutor.core.frame import Frame
from tutor.core.run import record_trace
from tutor.core.unknowns import tree_to_solve
from tutor.explain.json_data import step_data
from tutor.explain.transcript import step_lines


@click.command("trace", cls=SectionedCommand, described_sections=[SEARCH_SECTION])
@json_option
@ascii_option
@tree_options
def print_trace(as_json: bool, is_ascii: bool, **options: Any) -> None:
    """Print every step, narrated or as JSON Lines."""
    document = open_document(options)
    trace = record_trace(tree_to_solve(document.tree, document.settings), document.settings)
    if not as_json:
        say(" · ".join(filter(None, [document.title, document.settings.describe()])), is_ascii)
    for index in range(len(trace)):
        frame = Frame.at(trace, index)
        if as_json:
            emit_json(step_data(frame))
        else:
            say("\n".join(step_lines(frame)), is_ascii)
