"""`mark`"""

import click

from tutor.cli.output import emit, warn
from tutor.system.files import user_path


@click.command()
@click.argument("keys_dir")
@click.argument("answers_dir")
def mark(keys_dir: str, answers_dir: str) -> None:
    """Mark each ANSWERS_DIR/ID.txt, and print CSV."""
    from tutor.worksheets.gradebook import mark_class

    emit(mark_class(user_path(keys_dir), user_path(answers_dir), warn))
