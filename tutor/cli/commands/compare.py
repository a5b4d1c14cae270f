"""The `compare` command."""

import shutil
from typing import Any

import click

from tutor.cli.help import SectionedCommand
from tutor.cli.options import ascii_option, json_option, open_document, tree_options
from tutor.cli.output import emit_json, say
from tutor.explain import comparison
from tutor.explain.comparison_text import comparison_data, heading
from tutor.formats.document import Document
from tutor.render.terminal.glyphs import ASCII, UNICODE
from tutor.system.environment import can_show_unicode
from tutor.system.errors import TutorError

_MIN_WIDTH = 60


@click.command(cls=SectionedCommand)
@click.option(
    "--games",
    type=click.IntRange(1, 1000),
    metavar="N",
    help="With --algorithm mcts: how many games to play. Default: 10, or 2 of a slow game.",
)
@click.option(
    "--random-min",
    is_flag=True,
    help="Compare each move's value against best play with that against a MIN who plays at random.",
)
@json_option
@ascii_option
@tree_options
def compare(
    as_json: bool,
    is_ascii: bool,
    games: int | None,
    random_min: bool,
    depth: int | None,
    **options: Any,
) -> None:
    """Compare the work of minimax with that of alpha-beta in the given, best and worst order.

    With --algorithm mcts, play MCTS against alpha-beta instead.
    """
    document = open_document(options)
    if depth is not None:  # the limit is for alpha-beta, so the other algorithm need not take one
        document = document.with_settings(document.settings.with_changes(depth=depth))
    if random_min:
        if games:
            raise TutorError("--random-min plays no games. Leave out --games.")
        _print_against_random_min(document, as_json, is_ascii)
        return
    contest = document.settings.implementation.play_against_alphabeta(
        document.tree, document.settings, games
    )
    if contest and as_json:
        emit_json(contest.data)
    elif contest:
        say("\n".join(filter(None, [document.title, "\n".join(contest.lines)])), is_ascii)
    elif games:
        raise TutorError("--games is for playing mcts against alpha-beta. Add --algorithm mcts.")
    elif as_json:
        emit_json(comparison_data(comparison.compare(document.tree, document.settings)))
    else:
        _print_chart(document, is_ascii)


def _print_against_random_min(document: Document, as_json: bool, is_ascii: bool) -> None:
    """Print what each move is worth against best play, and against a MIN who plays at random."""
    from tutor.explain import random_opponent

    result = random_opponent.compare_opponents(document.tree, document.settings)
    if as_json:
        emit_json(random_opponent.comparison_data(result))
        return
    title = " · ".join(filter(None, [document.title, random_opponent.QUESTION]))
    say("\n".join([title, "", *random_opponent.comparison_lines(result)]), is_ascii)


def _print_chart(document: Document, is_ascii: bool) -> None:
    """Compare the searches, and print a bar chart above the tree as each move order prunes it."""
    from tutor.render.terminal.comparison import comparison_rows  # --json is quicker without it

    result = comparison.compare(document.tree, document.settings)
    final_frames = comparison.finished(document.tree, document.settings)
    glyphs = ASCII if is_ascii or not can_show_unicode() else UNICODE
    width = max(_MIN_WIDTH, shutil.get_terminal_size().columns - 1)
    rows = comparison_rows(result, final_frames, (width, 0), glyphs)
    lines = ("".join(text for text, _ in row).rstrip() for row in rows)
    say("\n".join([heading(result, document.title), "", *lines]), is_ascii)
