"""`random`"""

from typing import Any

import click

from tutor.cli.help import SectionedCommand
from tutor.cli.options import (
    TREE_FORMATS,
    search_options_without_seed,
)
from tutor.cli.output import emit_tree
from tutor.formats.document import Document


@click.command(cls=SectionedCommand)
@click.option("--levels", type=click.IntRange(0), metavar="D", help="Plies. Default: 3.")
@click.option("--branching", default="2", metavar="B", help="Default: 2. Or by level: 3,2,2.")
@click.option("--seed", metavar="S", help="The same seed gives the same tree.")
@click.option(
    "--to", "form", type=TREE_FORMATS, help="Default: a list, or .tree to hold search options."
)
@search_options_without_seed
def random(
    levels: int | None, branching: str, seed: str | None, form: str | None, **options: Any
) -> None:
    """Print a tree with random leaves from -20 to 20."""
    from random import Random

    from tutor.core.editing import blank_tree
    from tutor.formats.shape import by_level, read_branching
    from tutor.formats.writing import dropped
    from tutor.session.changes import with_random_values

    random = Random(seed and seed.strip())
    blank = Document(blank_tree(by_level(read_branching(branching), levels, usual_levels=3)))
    document = blank.overridden(options)
    document = document._replace(tree=with_random_values(document, random))
    emit_tree(document, form or ("tree" if dropped(document, "list") else "list"))
