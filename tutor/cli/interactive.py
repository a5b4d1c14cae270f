from typing import Any

import click

from tutor.cli.options import ascii_option, document_from, tree_options


@click.command("open")
@ascii_option
@tree_options
def open_tutor(is_ascii: bool, **options: Any) -> None:
    """Open the tutor. This is what happens with no command."""
    from tutor.drawing.glyphs import ASCII, UNICODE
    from tutor.study import Study
    from tutor.tui.app import TutorApp
    from tutor.tui.shell import Shell
    from tutor.tui.workbench import Workbench

    shell = Shell(ASCII if is_ascii else UNICODE)
    shell.open(Workbench(shell, Study(document_from(options, "worked-example"))))
    TutorApp(shell).run()


COMMANDS = (open_tutor,)
