"""`answer`"""

from typing import Any

import click

from tutor.cli.options import force_option, screen_options
from tutor.cli.output import say
from tutor.system.files import user_path


@click.command()
@click.argument("sheet")
@click.option(
    "-o", "--output", metavar="FILE", help="The file to hand in. Default: ID-answers.txt."
)
@force_option
@screen_options
def answer(sheet: str, output: str | None, force: bool, **options: Any) -> None:
    """Fill in your own sheet, and write the file to hand in."""
    from tutor.classroom.assignments.answer_book import AnswerBook
    from tutor.cli.launch import Launcher
    from tutor.session.session import Session

    book = AnswerBook(user_path(sheet), user_path(output) if output else None, force)
    launcher = Launcher(options, Session())
    if launcher.is_plain:
        from tutor.plain.answer import Answerer

        with launcher.console() as console:
            Answerer(console, launcher.session, book).run()
    else:
        launcher.show("practise", book)
    say(book.parting_words(), launcher.is_ascii)
