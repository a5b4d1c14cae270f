"""The `convert` command."""

from typing import Any

import click

from tutor.cli.help import SectionedCommand
from tutor.cli.options import TREE_FORMATS, open_document, tree_options
from tutor.cli.output import emit, warn
from tutor.formats.document import Document
from tutor.formats.writing import lost_parts, too_large_to_read, write_text
from tutor.system.text import listed


@click.command(cls=SectionedCommand)
@click.option(
    "--to", "tree_format", type=TREE_FORMATS, default="tree", help="The format. Default: tree."
)
@tree_options
def convert(tree_format: str, **options: Any) -> None:
    """Print a tree as .tree, a nested list or JSON."""
    print_tree(open_document(options), tree_format)


def print_tree(document: Document, tree_format: str) -> None:
    """Print the document in one of `TREE_FORMATS`, with a warning if that loses anything."""
    text = write_text(document, tree_format)
    if lost := lost_parts(document, tree_format):
        warn(f"Warning: the {tree_format} form drops {listed(lost)}. --to tree keeps everything.")
    if problem := too_large_to_read(text):
        warn(f"Warning: {problem}")
    emit(text)
