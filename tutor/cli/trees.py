"""Commands that list, make and convert trees."""

from typing import Any

import click

from tutor.cli.options import (
    ascii_option,
    document_from,
    search_options,
    tree_options,
)
from tutor.cli.output import emit, say, warn
from tutor.formats.document import Document
from tutor.system.text import listed

_FORMS = click.Choice(["tree", "list", "json"], case_sensitive=False)


def _write(document: Document, form: str) -> None:
    from tutor.formats.writing import dropped, write_text

    text = write_text(document, form)
    if lost := dropped(document, form):
        warn(f"Warning: the {form} form drops {listed(lost)}. --to tree keeps everything.")
    emit(text)


@click.command()
@ascii_option
def examples(is_ascii: bool) -> None:
    """List the bundled trees."""
    from tutor.formats.sources import example, example_names

    for name in example_names():
        document = example(name)
        say(f"{name:16} {document.about} ({document.credit})", is_ascii)


@click.command()
@click.option("--levels", type=click.IntRange(0), default=3, metavar="D", help="Plies. Default: 3.")
@click.option("--branching", type=click.IntRange(1), default=2, metavar="B", help="Default: 2.")
@click.option("--seed", metavar="S", help="The same seed gives the same tree.")
@click.option("--to", "form", type=_FORMS, help="Default: a list, or .tree to hold search options.")
@search_options
def random(levels: int, branching: int, seed: str | None, form: str | None, **options: Any) -> None:
    """Print a tree with random leaves from -20 to 20."""
    from random import Random

    from tutor.formats.writing import dropped
    from tutor.model.editing import blank_tree, with_random_leaves

    tree = with_random_leaves(blank_tree(levels, branching), Random(seed and seed.strip()))
    document = Document(tree).overridden(options)
    _write(document, form or ("tree" if dropped(document, "list") else "list"))


@click.command()
@click.option("--to", "form", type=_FORMS, default="tree", help="Default: tree.")
@tree_options
def convert(form: str, **options: Any) -> None:
    """Print a tree as .tree, a nested list or JSON."""
    _write(document_from(options), form)


COMMANDS = (examples, random, convert)
