"""The command line. Commands import what they need when they run, so that each starts fast."""

import os
import sys
from contextlib import suppress

import click

from tutor import __version__
from tutor.cli import answers, games, interactive, learning, trees
from tutor.cli.output import warn
from tutor.errors import TutorError
from tutor.files import reason

_DEFAULT = "open"


class _Commands(click.Group):
    """Anything that is not a command's name goes to the tutor itself."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or args[0] not in (*self.commands, "--help", "-h", "--version"):
            args = [_DEFAULT, *args]
        # click would take the row of leaves "-1 4 2 6" for an option.
        return super().parse_args(ctx, [f" {arg}" if _is_row(arg) else arg for arg in args])

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


def _is_row(arg: str) -> bool:
    return arg.startswith("-") and (
        arg[1:2].isdigit() or arg[1:].lower().startswith(("inf", "∞", "."))
    )


@click.group(
    cls=_Commands,
    subcommand_metavar="[TREE] | COMMAND [ARGS]...",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="minimax-tutor", message="%(prog)s %(version)s")
def cli() -> None:
    """Step through minimax and alpha-beta in the terminal.

    With no command it opens the tutor on TREE, or on the worked example. TREE is a file, an
    example's name, inline text such as "[[3,5],[2,9]]", or - for standard input.

    \b
    minimax-tutor deep-cut --convention cs188
    minimax-tutor --resume | --ascii | --plain     (all options: minimax-tutor open --help)
    """


for _module in (interactive, learning, games, answers, trees):
    for _command in _module.COMMANDS:
        cli.add_command(_command)


def main() -> None:
    try:
        try:
            cli(prog_name="minimax-tutor")
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except TutorError as error:
        warn(f"Error: {error}")
        sys.exit(2)
    except OSError as error:  # standard output is full or closed
        if not isinstance(error, BrokenPipeError):
            warn(f"Error: {reason(error)}.")
        with suppress(OSError):  # or Python would complain again as it exits
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        sys.exit(0 if isinstance(error, BrokenPipeError) else 2)
