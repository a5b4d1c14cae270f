"""`compare`"""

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
def compare(as_json: bool, is_ascii: bool, **options: Any) -> None:
    """Compare the work of minimax and of alpha-beta in three orders."""
    from tutor.explain.chart import chart, chart_data
    from tutor.search import comparison

    document = document_from(options)
    found = comparison.compare(document.tree, document.settings)
    if as_json:
        emit_json(chart_data(found))
    else:
        say("\n".join(chart(found, document.title)), is_ascii)
