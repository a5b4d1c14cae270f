"""The group of commands, and how any of them ends."""

import gc
import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any

import click

from tutor import __version__
from tutor.cli.output import PROGRESS, warn
from tutor.system.errors import TutorError, reason
from tutor.system.jobs import watched
from tutor.system.text import did_you_mean

_DEFAULT = "open"
_COMMANDS = {  # and what each is doing, while it is slow
    "open": "Reading",
    "practice": "Setting the questions",
    "learn": "Reading",
    "present": "Reading",
    "play": "Reading",
    "compare": "Comparing",
    "solve": "Solving",
    "trace": "Searching",
    "examples": "Reading",
    "random": "Making the tree",
    "convert": "Converting",
    "export": "Drawing",
    "worksheets": "Making the sheets",
    "answer": "Reading",
    "mark": "Marking",
    "check": "Checking",
    "template": "Reading",
}
_OTHER_WORDS = {"practise": "practice", "lessons": "learn", "games": "play", "library": "examples"}


class _Commands(click.Group):
    """Anything that is not a command's name goes to the tutor itself."""

    def main(self, *args: Any, **kwargs: Any) -> Any:
        """Run a command, and end with a message and status 2 if its input is refused."""
        try:
            return super().main(*args, **kwargs)
        except TutorError as error:
            if sys.stdout:
                sys.stdout.flush()  # so that the message comes last
            warn(f"Error: {error}")
            sys.exit(2)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args and args[0] not in _COMMANDS and args[0].isalpha() and not os.path.exists(args[0]):
            args = ["--help"] if args[0] == "help" else _unless_mistyped(args)
        if not args or args[0] not in (*_COMMANDS, "--help", "-h", "--version"):
            args = [_DEFAULT, *args]
        # click would take the row of leaves "-1 4 2 6" for an option.
        return super().parse_args(ctx, [f" {arg}" if _is_row(arg) else arg for arg in args])

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = import_module(f"tutor.cli.commands.{cmd_name}")
        return next(each for each in vars(module).values() if isinstance(each, click.Command))

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        ctx.call_on_close(PROGRESS.clear)
        ctx.with_resource(watched(_COMMANDS[args[0]], PROGRESS.show))
        return super().resolve_command(ctx, args)


def _unless_mistyped(args: list[str]) -> list[str]:
    word = args[0].lower()
    if hint := did_you_mean(_OTHER_WORDS.get(word, word), _COMMANDS, likeness=0.75):
        raise TutorError(f"No such command, file or example: {args[0]}.{hint}")
    return args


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
    minimax-tutor deep-cut --convention aima3
    minimax-tutor --resume | --ascii | --plain     (all options: minimax-tutor open --help)
    """


def run() -> None:
    try:
        try:
            # Or on Windows click would take [1,2,3] for a pattern of file names, and expand $.
            cli(prog_name="minimax-tutor", windows_expand_args=False)
        finally:
            gc.freeze()  # spares a last collection on the way out
            if sys.stdout:
                sys.stdout.flush()
    except OSError as error:  # standard output is full or closed
        if not isinstance(error, BrokenPipeError):
            warn(f"Error: {reason(error)}.")
        with suppress(OSError):  # or Python would complain again as it exits
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        sys.exit(0 if isinstance(error, BrokenPipeError) else 2)
