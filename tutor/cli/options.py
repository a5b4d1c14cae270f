"""The source and search options that every command takes."""

import os
from collections.abc import Callable
from typing import Any, TypeVar

import click

from tutor.cli.output import PROGRESS, fitted, warn
from tutor.core import catalogue
from tutor.core.options import CONVENTION_OPTIONS, ORDER, Option
from tutor.core.tree import MAX_LEVELS
from tutor.formats.document import Document
from tutor.formats.options import SOURCE_OPTIONS, open_source
from tutor.games import NAMES
from tutor.system.consent import Unconfirmed, allow
from tutor.system.text import to_ascii

T = TypeVar("T")
Command = TypeVar("Command", bound=Callable[..., Any])


def _flag(option: Option) -> Any:
    words = to_ascii(option.help)
    if option.is_switch:
        return click.option(
            f"--{option.flag_name}/--no-{option.flag_name}", default=None, help=words
        )
    if option.parse:
        default = f" Default: {option.default}." if option.default else ""
        return click.option(
            f"--{option.key}",
            metavar=option.metavar,
            multiple=option.accumulates,
            help=words + default,
        )
    choice = click.Choice(option.choices, case_sensitive=False)
    sentences = [words, *map(to_ascii, option.choice_help.values()), f"Default: {option.default}."]
    return click.option(f"--{option.key}", type=choice, help=" ".join(sentences))


_FLAGS = {key: _flag(option) for key, option in catalogue.options().items()}
_RULES = [_FLAGS[option.key] for option in (*CONVENTION_OPTIONS, ORDER)]
_SEARCH = [
    *_FLAGS.values(),
    click.option(
        "--root", type=click.Choice(["max", "min"], case_sensitive=False), help="Who moves first."
    ),
    click.option(
        "--depth", type=click.IntRange(0, MAX_LEVELS), metavar="PLIES", help="A depth limit."
    ),
]
allow_option = click.option(
    "--allow",
    metavar="FILE.py",
    multiple=True,
    expose_value=False,
    callback=lambda _context, _option, paths: [*map(allow, paths)],
    help="Let a tree file, a lesson or saved work run this file.",
)
_SOURCE = [
    click.option(
        "--branching", metavar="B", help="For a flat list of leaves: 3, or by level 3,2,2."
    ),
    click.option(
        "--game", metavar="NAME|FILE.py", help=f"In place of TREE: {', '.join(NAMES)}, or your own."
    ),
    click.option(
        "--position",
        metavar="TEXT",
        help='The game\'s start: "X.O/.X./...", a FEN, or for Nim "3 4 5" or '
        '"21, take at most 3, last stick loses".',
    ),
    click.option("--moves", metavar="TEXT", help='Moves to play first: "5 1", "e4 e5".'),
    click.option("--quick-wins", is_flag=True, help="Score a quicker win higher."),
    click.option("--evaluate", metavar="FILE.py", help="Your own evaluation, for the game."),
    allow_option,
]

TREE_FORMS = click.Choice(["tree", "list", "json"], case_sensitive=False)
force_option = click.option("--force", is_flag=True, help="Overwrite files that exist.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for scripts.")
ascii_option = click.option("--ascii", "is_ascii", is_flag=True, help="Send only ASCII.")


def with_options(options: list[Any], command: Command) -> Command:
    for option in reversed(options):
        command = option(command)
    return command


def rule_options(command: Command) -> Command:
    return with_options([_FLAGS["algorithm"], *_RULES], command)


def search_options(command: Command) -> Command:
    """For a command that has a `--seed` of its own."""
    return with_options([each for each in _SEARCH if each is not _FLAGS["seed"]], command)


def source_options(command: Command) -> Command:
    return with_options([click.argument("tree", required=False), *_SOURCE], command)


def screen_options(command: Command) -> Command:
    plain = click.option("--plain", is_flag=True, help="A line-by-line dialogue, not a screen.")
    unicode = click.option(
        "--unicode", "is_unicode", is_flag=True, help="Send Unicode whatever the locale says."
    )
    return with_options([plain, ascii_option, unicode], command)


def tree_options(command: Command) -> Command:
    return source_options(with_options(_SEARCH, command))


def trees_options(command: Command) -> Command:
    trees = click.argument("trees", nargs=-1, metavar="TREE|FOLDER|LESSON...")
    return with_options([trees, *_SOURCE, *_SEARCH], command)


def as_typed(source: str) -> str:
    """Without the space that kept a row such as `-1 4` from being taken for an option."""
    return source[1:] if source[:2] == " -" else source


def names_a_tree(options: dict[str, Any]) -> bool:
    return options["tree"] is not None or any(options[key] for key in SOURCE_OPTIONS[1:])


def confirmed(read: Callable[[], T]) -> T:
    """If it needs a Python file that was not named, a person at a terminal is asked."""
    while True:
        try:
            return read()
        except Unconfirmed as error:
            PROGRESS.clear()
            if not (
                os.isatty(0)
                and os.isatty(2)
                and click.confirm(fitted(error.question, False), err=True)
            ):
                raise
            allow(error.path)


def document_from(options: dict[str, Any]) -> Document:
    """The tree that the options name, with the options overriding what its file says."""
    source = options["tree"]
    document = confirmed(lambda: open_source(source and as_typed(source), options))
    for line in document.note_lines():
        warn(line)
    return document
