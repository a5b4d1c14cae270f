"""`convert`"""

from typing import Any

import click

from tutor.cli.help import SectionedCommand
from tutor.cli.options import (
    TREE_FORMATS,
    open_document,
    tree_options,
)
from tutor.cli.output import emit_tree


@click.command(cls=SectionedCommand)
@click.option("--to", "form", type=TREE_FORMATS, default="tree", help="Default: tree.")
@tree_options
def convert(form: str, **options: Any) -> None:
    """Print a tree as .tree, a nested list or JSON."""
    emit_tree(open_document(options), form)
