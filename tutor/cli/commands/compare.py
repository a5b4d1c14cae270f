"""`compare`"""

import shutil
from typing import Any

import click

from tutor.cli.help import SectionedCommand
from tutor.cli.options import (
    ascii_option,
    json_option,
    open_document,
    tree_options,
)
from tutor.cli.output import emit_json, say
from tutor.system.environment import can_show_unicode
from tutor.system.errors import TutorError


@click.command(cls=SectionedCommand)
@click.option(
    "--games",
    type=click.IntRange(1, 1000),
    metavar="N",
    help="With mcts: how many to play. Default: 10, or 2 of a slow game.",
)
@json_option
@ascii_option
@tree_options
def compare(
    as_json: bool, is_ascii: bool, games: int | None, depth: int | None, **options: Any
) -> None:
    """Compare the work of minimax and of alpha-beta in three orders; or play mcts against it."""
    from tutor.explain import comparison
    from tutor.explain.comparison_text import chart_data, heading

    document = open_document(options)
    if depth is not None:  # it is alpha-beta's, whatever the other algorithm is
        document = document.set_to(document.settings.with_changes(depth=depth))
    if contest := document.settings.implementation.contest(document.tree, document.settings, games):
        if as_json:
            emit_json(contest.data)
        else:
            say("\n".join(filter(None, [document.title, "\n".join(contest.lines)])), is_ascii)
        return
    if games:
        raise TutorError("--games is for playing mcts against alpha-beta. Add --algorithm mcts.")
    found = comparison.compare(document.tree, document.settings)
    if as_json:
        emit_json(chart_data(found))
        return
    from tutor.render.terminal.comparison import comparison_rows
    from tutor.render.terminal.glyphs import ASCII, UNICODE

    glyphs = ASCII if is_ascii or not can_show_unicode() else UNICODE
    room = max(60, shutil.get_terminal_size().columns - 1), 0
    rows = comparison_rows(
        found, comparison.finished(document.tree, document.settings), room, glyphs
    )
    lines = ("".join(text for text, _ in row).rstrip() for row in rows)
    say("\n".join([heading(found, document.title), "", *lines]), is_ascii)
