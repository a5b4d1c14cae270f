"""`convert`"""

from typing import Any

import click

from tutor.cli.options import (
    TREE_FORMS,
    document_from,
    tree_options,
)
from tutor.cli.output import emit_tree


@click.command()
@click.option("--to", "form", type=TREE_FORMS, default="tree", help="Default: tree.")
@tree_options
def convert(form: str, **options: Any) -> None:
    """Print a tree as .tree, a nested list or JSON."""
    emit_tree(document_from(options), form)
