"""`trace`"""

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
@ascii_option
@tree_options
def trace(as_json: bool, is_ascii: bool, **options: Any) -> None:
    """Print every step, narrated or as JSON Lines."""
    from tutor.core.frame import Frame
    from tutor.core.run import record_trace
    from tutor.explain.json_data import step_data
    from tutor.explain.transcript import step_lines

    document = open_document(options)
    recorded = record_trace(document.tree, document.settings)
    if not as_json:
        say(" · ".join(filter(None, [document.title, document.settings.describe()])), is_ascii)
    for index in range(len(recorded)):
        frame = Frame.at(recorded, index)
        if as_json:
            emit_json(step_data(frame))
        else:
            say("\n".join(step_lines(frame)), is_ascii)
