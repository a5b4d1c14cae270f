"""`trace`"""

from typing import Any

import click

from tutor.cli.options import (
    ascii_option,
    document_from,
    json_option,
    tree_options,
)
from tutor.cli.output import emit_json, say


@click.command()
@json_option
@ascii_option
@tree_options
def trace(as_json: bool, is_ascii: bool, **options: Any) -> None:
    """Print every step, narrated or as JSON Lines."""
    from tutor.explain.data import step_data
    from tutor.explain.transcript import step_lines
    from tutor.search.frame import Frame
    from tutor.search.run import record

    document = document_from(options)
    recorded = record(document.tree, document.settings)
    if not as_json:
        say(" · ".join(filter(None, [document.title, document.settings.describe()])), is_ascii)
    for index in range(len(recorded)):
        frame = Frame.at(recorded, index)
        if as_json:
            emit_json(step_data(frame))
        else:
            say("\n".join(step_lines(frame)), is_ascii)
