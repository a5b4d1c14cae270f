"""`template`"""

from pathlib import Path

import click

import tutor
from tutor.cli.output import emit

_STARTERS = {"lesson": "lessons/starter.toml"}


@click.command()
@click.argument("kind", type=click.Choice(list(_STARTERS)))
def template(kind: str) -> None:
    """Print a file to start from: minimax-tutor template lesson > mine.toml"""
    emit((Path(tutor.__file__).parent / _STARTERS[kind]).read_text("utf-8"))
