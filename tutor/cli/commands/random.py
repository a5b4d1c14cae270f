"""The `random` command."""

from random import Random
from typing import Any

import click

from tutor.cli.commands.convert import print_tree
from tutor.cli.help import SectionedCommand
from tutor.cli.options import TREE_FORMATS, search_options_without_seed
from tutor.core.editing import blank_tree
from tutor.formats.document import Document
from tutor.formats.shape import branching_by_level, read_branching
from tutor.formats.writing import lost_parts
from tutor.session.changes import with_random_values


@click.command("random", cls=SectionedCommand)
@click.option(
    "--levels", type=click.IntRange(0), metavar="D", help="How many plies deep. Default: 3."
)
@click.option(
    "--branching",
    default="2",
    metavar="B",
    help="Children per node: 3, or by level 3,2,2. Default: 2.",
)
@click.option("--seed", metavar="S", help="The same seed gives the same tree.")
@click.option(
    "--to",
    "tree_format",
    type=TREE_FORMATS,
    help="The format. Default: list, or tree if there are search options to record.",
)
@search_options_without_seed
def print_random_tree(
    levels: int | None, branching: str, seed: str | None, tree_format: str | None, **options: Any
) -> None:
    """Print a tree with random leaves from -20 to 20."""
    random = Random(None if seed is None else seed.strip())
    shape = branching_by_level(read_branching(branching), levels, usual_levels=3)
    document = Document(blank_tree(shape)).with_overrides(options)
    document = document._replace(tree=with_random_values(document, random))
    if tree_format is None:
        tree_format = "tree" if lost_parts(document, "list") else "list"
    print_tree(document, tree_format)
