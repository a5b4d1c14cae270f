"""The `answer` command."""

from typing import Any

import click

from tutor.classroom.assignments.answer_book import AnswerBook
from tutor.cli.launch import Launcher
from tutor.cli.options import force_option, screen_options
from tutor.cli.output import say
from tutor.session.session import Session
from tutor.system.files import user_path


@click.command()
@click.argument("sheet")
@click.option(
    "-o", "--output", metavar="FILE", help="The file to hand in. Default: ID-answers.txt."
)
@force_option
@screen_options
def answer(sheet: str, output: str | None, force: bool, **options: Any) -> None:
    """Fill in the SHEET that your teacher gave you, and write the file to hand in."""
    book = AnswerBook(user_path(sheet), user_path(output) if output else None, force)
    launcher = Launcher(options, Session())
    if launcher.is_plain:
        # Imported here because the full screen starts sooner without it.
        from tutor.plain.answer import AnswerDialogue

        with launcher.plain_console() as console:
            AnswerDialogue(console, launcher.session, book).run()
    else:
        launcher.run_full_screen("practise", book)
    say(book.exit_message(), launcher.is_ascii)
