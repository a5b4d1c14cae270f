"""The table of commands, choosing one from the arguments, and turning errors into exit statuses."""

import gc
import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any, NamedTuple

import click

from tutor import __version__
from tutor.cli.output import PROGRESS, warn
from tutor.system.errors import TutorError, reason
from tutor.system.jobs import reporting_progress
from tutor.system.text import did_you_mean


class _CommandInfo(NamedTuple):
    """What is known of a command without importing its module."""

    summary: str  # its line in `minimax-tutor --help`
    progress_label: str = "Reading"  # shown beside the progress bar while it is slow


_DEFAULT_COMMAND = "open"
_COMMANDS = {
    "open": _CommandInfo("Step through the search of a tree. This is the default."),
    "practice": _CommandInfo("Predict each step, or sit an exam.", "Setting the questions"),
    "learn": _CommandInfo("Take a five-minute lesson."),
    "progress": _CommandInfo("Print your skills, and what to do next."),
    "present": _CommandInfo("Give a lecture, with a clicker's two keys."),
    "join": _CommandInfo("Follow a lecture that is shared, and answer its questions."),
    "play": _CommandInfo("Play a game against the search."),
    "compare": _CommandInfo("Compare the work that different searches do.", "Comparing"),
    "solve": _CommandInfo("Print the value, best move, best line and counts.", "Solving"),
    "trace": _CommandInfo("Print every step, narrated or as JSON Lines.", "Searching"),
    "examples": _CommandInfo("List the bundled trees."),
    "random": _CommandInfo("Print a tree with random leaves.", "Making the tree"),
    "convert": _CommandInfo("Print a tree as .tree, a nested list or JSON.", "Converting"),
    "export": _CommandInfo("Draw a tree as a figure, for a slide or an exam.", "Drawing"),
    "worksheets": _CommandInfo("Make a sheet and a key for each student.", "Making the sheets"),
    "answer": _CommandInfo("Fill in your own sheet, and write the file to hand in."),
    "mark": _CommandInfo("Mark a class's answers, and print the scores as CSV.", "Marking"),
    "check": _CommandInfo("Test a learner's minimax or alpha-beta program.", "Checking"),
    "template": _CommandInfo("Print a lesson, assignment, game or program to start from."),
}
_SYNONYMS = {"practise": "practice", "lessons": "learn", "games": "play", "library": "examples"}


class _CommandGroup(click.Group):
    """A group that imports only the command that is run, and runs `open` if none is named."""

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
        """Parse the arguments, as those of the default command unless they begin with another."""
        if args and args[0] not in _COMMANDS and args[0].isalpha() and not os.path.exists(args[0]):
            if args[0] == "help":
                args = ["--help"]
            else:
                _reject_mistyped_command(args[0])
        if not args or args[0] not in (*_COMMANDS, "--help", "-h", "--version"):
            args = [_DEFAULT_COMMAND, *args]
        return super().parse_args(ctx, [_escape_negative_row(arg) for arg in args])

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Write the help's list of commands from the table, without importing any of them."""
        with formatter.section("Commands"):
            formatter.write_dl([(name, info.summary) for name, info in _COMMANDS.items()])

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        """Import the module of this name from `commands/`, and return its command."""
        module = import_module(f"tutor.cli.commands.{cmd_name}")
        commands = (value for value in vars(module).values() if isinstance(value, click.Command))
        return next(command for command in commands if command.name == cmd_name)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """Find the command to run, and arrange for a progress bar in case it is slow."""
        ctx.call_on_close(PROGRESS.clear)
        ctx.with_resource(reporting_progress(_COMMANDS[args[0]].progress_label, PROGRESS.show))
        return super().resolve_command(ctx, args)


def _reject_mistyped_command(typed: str) -> None:
    """Raise TutorError, with a suggestion, if the word is close to the name of a command."""
    word = typed.lower()
    if hint := did_you_mean(_SYNONYMS.get(word, word), _COMMANDS, likeness=0.75):
        raise TutorError(f"No such command, file or example: {typed}.{hint}")


def _escape_negative_row(argument: str) -> str:
    """Put a space before a row of leaves such as `-1 4`, which Click would take for an option."""
    after_minus = argument[1:].lower()
    is_number = after_minus[:1].isdigit() or after_minus.startswith(("inf", "∞", "."))
    return f" {argument}" if argument.startswith("-") and is_number else argument


@click.group(
    cls=_CommandGroup,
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
    minimax-tutor --resume
    minimax-tutor open --help      (lists the tutor's options)
    """


def run_cli() -> None:
    """Run the command that `sys.argv` names, and exit. A closed pipe is not an error."""
    try:
        try:
            # On Windows, Click would otherwise take [1,2,3] for a pattern of files, and expand $.
            cli(prog_name="minimax-tutor", windows_expand_args=False)
        finally:
            gc.freeze()  # spares a last collection on the way out
            if sys.stdout:
                sys.stdout.flush()
    except OSError as error:  # standard output is full or closed
        if not isinstance(error, BrokenPipeError):
            warn(f"Error: {reason(error)}.")
        with suppress(OSError):  # Python would otherwise complain again as it exits
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        sys.exit(0 if isinstance(error, BrokenPipeError) else 2)
