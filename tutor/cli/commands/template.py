"""The `template` command."""

from pathlib import Path

import click

import tutor
from tutor.cli.output import emit

_TEMPLATE_FILES = {
    "lesson": "lesson.toml",
    "assignment": "assignment.toml",
    "game": "game.txt",
    "evaluation": "evaluation.txt",
    "program": "program.txt",
}


def template_text(kind: str) -> str:
    """Return the text of a bundled template, such as that for a `game` or a `lesson`."""
    return (Path(tutor.__file__).parent / "templates" / _TEMPLATE_FILES[kind]).read_text("utf-8")


@click.command()
@click.argument("kind", type=click.Choice(list(_TEMPLATE_FILES)))
def template(kind: str) -> None:
    """Print a file to start from: minimax-tutor template game > mine.py"""
    emit(template_text(kind))
