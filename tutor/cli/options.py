"""The options that several commands take, and opening the tree that they name."""

import os
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import click

from tutor.cli.help import SharedOption
from tutor.cli.output import PROGRESS, for_terminal, warn
from tutor.core import catalogue
from tutor.core.options import CONVENTION_OPTIONS, ORDER, Option
from tutor.core.tree import MAX_LEVELS
from tutor.formats.document import Document
from tutor.formats.options import GAME_OPTIONS, open_source
from tutor.games import NAMES
from tutor.system.consent import ConsentNeeded, allow
from tutor.system.text import capitalised, to_ascii

T = TypeVar("T")
CommandFunction = TypeVar("CommandFunction", bound=Callable[..., Any])
Decorator = Callable[[Any], Any]

# Headings in --help. An algorithm's own options go under its title.
SEARCH_SECTION = "Search"
GAMES_SECTION = "Games"
_CONVENTIONS_SECTION = "Conventions"
_EXTENSIONS_SECTION = "Search extensions"
_INPUT_SECTION = "Reading a tree"


def _shared_option(section: str, *names: str, **attributes: Any) -> Decorator:
    """Return a `click.option` that the help lists under the heading `section`."""
    return click.option(*names, cls=SharedOption, section=section, **attributes)


def _section_of(option: Option) -> str:
    """Return the heading under which the help lists an option of the catalogue."""
    if option.key in ("algorithm", ORDER.key):
        return SEARCH_SECTION
    if option in CONVENTION_OPTIONS:
        return _CONVENTIONS_SECTION
    for algorithm in map(catalogue.algorithm, catalogue.ALGORITHMS):
        if option in algorithm.options:
            return capitalised(algorithm.title)
    return _EXTENSIONS_SECTION


def _flag_for(option: Option) -> Decorator:
    """Return the command-line flag for an option of the catalogue."""
    flag = f"--{option.flag_name}"
    sentences = [option.help, *option.choice_help.values()]
    if option.default and not option.is_switch:
        sentences.append(f"Default: {option.default}.")
    attributes: dict[str, Any] = {"help": to_ascii(" ".join(sentences))}
    if option.is_switch:
        flag += f"/--no-{option.flag_name}"
        attributes.update(default=None)
    elif option.parse:
        attributes.update(metavar=option.metavar, multiple=option.accumulates)
    else:
        attributes.update(type=click.Choice(option.choices, case_sensitive=False))
    return _shared_option(_section_of(option), flag, **attributes)


def _allow_files(_context: click.Context, _param: click.Parameter, paths: Sequence[str]) -> None:
    """Give consent to run each Python file that --allow names."""
    for path in paths:
        allow(path)


TREE_FORMATS = click.Choice(["tree", "list", "json"], case_sensitive=False)
force_option = click.option("--force", is_flag=True, help="Overwrite files that exist.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for scripts.")
ascii_option = click.option("--ascii", "is_ascii", is_flag=True, help="Use only ASCII characters.")
allow_option = _shared_option(
    _INPUT_SECTION,
    "--allow",
    metavar="FILE.py",
    multiple=True,
    expose_value=False,
    callback=_allow_files,
    help="Let a tree file, a lesson or saved work run this Python file.",
)

_CATALOGUE_FLAGS = {key: _flag_for(option) for key, option in catalogue.options().items()}
_SEARCH_FLAGS = [
    *_CATALOGUE_FLAGS.values(),
    _shared_option(
        SEARCH_SECTION,
        "--root",
        type=click.Choice(["max", "min"], case_sensitive=False),
        help="Who moves first.",
    ),
    _shared_option(
        SEARCH_SECTION,
        "--depth",
        type=click.IntRange(0, MAX_LEVELS),
        metavar="PLIES",
        help="Search only this many plies deep.",
    ),
]
_SOURCE_FLAGS = [
    _shared_option(
        GAMES_SECTION,
        "--game",
        metavar="NAME|FILE.py",
        help=f"A game in place of TREE: {', '.join(NAMES)}, or your own.",
    ),
    _shared_option(
        GAMES_SECTION,
        "--position",
        metavar="TEXT",
        help='Where the game starts: "X.O/.X./...", a FEN, or for Nim "3 4 5" or '
        '"21, take at most 3, last stick loses".',
    ),
    _shared_option(
        GAMES_SECTION, "--moves", metavar="TEXT", help='Moves to play first: "5 1", "e4 e5".'
    ),
    _shared_option(GAMES_SECTION, "--quick-wins", is_flag=True, help="Score a quicker win higher."),
    _shared_option(
        GAMES_SECTION,
        "--evaluate",
        metavar="FILE.py",
        help="Score the game's positions with your own function.",
    ),
    _shared_option(
        _INPUT_SECTION,
        "--branching",
        metavar="B",
        help="Children per node, when TREE is a flat list of leaves: 3, or by level 3,2,2.",
    ),
    _shared_option(
        _INPUT_SECTION,
        "--letters",
        metavar="A,B,C",
        help="These names in TREE are unknown leaves.",
    ),
    allow_option,
]
_TREE_ARGUMENT = click.argument("tree", required=False)


def add_options(options: Sequence[Decorator], command: CommandFunction) -> CommandFunction:
    """Apply Click's decorators to a command, so that its help lists them in this order."""
    for option in reversed(options):
        command = option(command)
    return command


def rule_options(command: CommandFunction) -> CommandFunction:
    """Add --algorithm, --order, and the conventions on which courses disagree."""
    keys = ["algorithm", *(option.key for option in CONVENTION_OPTIONS), ORDER.key]
    return add_options([_CATALOGUE_FLAGS[key] for key in keys], command)


def search_options_without_seed(command: CommandFunction) -> CommandFunction:
    """Add every search option but --seed, for a command that has a --seed of its own."""
    flags = [flag for flag in _SEARCH_FLAGS if flag is not _CATALOGUE_FLAGS["seed"]]
    return add_options(flags, command)


def source_options(command: CommandFunction) -> CommandFunction:
    """Add the argument TREE, and the options that name a game or say how to read a tree."""
    return add_options([_TREE_ARGUMENT, *_SOURCE_FLAGS], command)


def screen_options(command: CommandFunction) -> CommandFunction:
    """Add --plain, --ascii and --unicode, for an interactive command."""
    plain_option = click.option(
        "--plain", is_flag=True, help="Work line by line, without the full screen."
    )
    unicode_option = click.option(
        "--unicode", "is_unicode", is_flag=True, help="Use Unicode whatever the locale says."
    )
    return add_options([plain_option, ascii_option, unicode_option], command)


def tree_options(command: CommandFunction) -> CommandFunction:
    """Add the argument TREE, and every option for reading and searching it."""
    return add_options([_TREE_ARGUMENT, *_SEARCH_FLAGS, *_SOURCE_FLAGS], command)


def many_trees_options(command: CommandFunction) -> CommandFunction:
    """Add an argument for any number of trees, and every option for reading and searching them."""
    trees_argument = click.argument("trees", nargs=-1, metavar="TREE|FOLDER|LESSON...")
    return add_options([trees_argument, *_SEARCH_FLAGS, *_SOURCE_FLAGS], command)


def unescape_negative_row(argument: str) -> str:
    """Remove the space that kept Click from taking a row such as `-1 4` for an option."""
    return argument[1:] if argument.startswith(" -") else argument


def names_a_tree(options: dict[str, Any]) -> bool:
    """Return whether the command line gives a TREE, or any option that describes a game."""
    return options["tree"] is not None or any(options[key] for key in GAME_OPTIONS)


def read_with_consent(read: Callable[[], T]) -> T:
    """Call `read`, asking the user whenever it needs a Python file that they have not allowed.

    Raises the error that names the file if they say no, or if there is no terminal to ask at.
    """
    while True:
        try:
            return read()
        except ConsentNeeded as error:
            PROGRESS.clear()
            can_ask = os.isatty(0) and os.isatty(2)
            if not (can_ask and click.confirm(for_terminal(error.question), err=True)):
                raise
            allow(error.path)


def open_document(options: dict[str, Any]) -> Document:
    """Open the tree or game that the options name, and print any notes on how it was read.

    The options override the settings in its file.
    """
    source = options["tree"]
    if source:
        source = unescape_negative_row(source)
    document = read_with_consent(lambda: open_source(source, options))
    for line in document.note_lines():
        warn(line)
    return document
