"""The `examples` command."""

import click

from tutor.cli.options import ascii_option
from tutor.cli.output import say
from tutor.formats.sources import example_heading, example_names


@click.command()
@ascii_option
def examples(is_ascii: bool) -> None:
    """List the bundled trees."""
    for name in example_names():
        heading = example_heading(name)
        say(f"{name:18} {heading['about']} ({heading['credit']})", is_ascii)
