"""`template`"""

from pathlib import Path

import click

import tutor
from tutor.cli.output import emit

_STARTERS = {
    "lesson": "lesson.toml",
    "assignment": "assignment.toml",
    "game": "game.txt",
    "evaluation": "evaluation.txt",
    "program": "program.txt",
}


def starter(kind: str) -> str:
    return (Path(tutor.__file__).parent / "templates" / _STARTERS[kind]).read_text("utf-8")


@click.command()
@click.argument("kind", type=click.Choice(list(_STARTERS)))
def template(kind: str) -> None:
    """Print a file to start from: minimax-tutor template game > mine.py"""
    emit(starter(kind))
