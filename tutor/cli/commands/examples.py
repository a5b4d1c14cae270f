"""`examples`"""

import click

from tutor.cli.options import (
    ascii_option,
)
from tutor.cli.output import say


@click.command()
@ascii_option
def examples(is_ascii: bool) -> None:
    """List the bundled trees."""
    from tutor.formats.sources import example, example_names

    for name in example_names():
        document = example(name)
        say(f"{name:16} {document.about} ({document.credit})", is_ascii)
