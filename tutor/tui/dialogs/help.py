"""The help, which is made from the table of actions."""

from collections.abc import Iterator
from itertools import zip_longest
from math import ceil

from textual.content import Content

from tutor.core.node_rules import RULE_SEAT
from tutor.render.terminal.glyphs import Glyphs, Line
from tutor.session.actions.table import ANYWHERE, Sections
from tutor.tui.dialogs.reader import ReaderDialog

_KEYS_WIDTH = 11
_COLUMN_WIDTH = 38

_Entries = list[tuple[str, str]]  # each is some keys or a symbol, and its meaning


def help_dialog(sections: Sections, glyphs: Glyphs, has_legend: bool) -> ReaderDialog:
    """Return a dialog that lists these actions' keys and, if asked, the tree's symbols."""
    tables: dict[str, _Entries] = {}
    for title, actions in {**sections, "Anywhere": ANYWHERE}.items():
        tables[title] = [
            (" ".join(action.key_names(glyphs.is_ascii)) or "in Ctrl+P", action.help)
            for action in actions
            if action.is_on_screen
        ]
    if has_legend:
        tables["Reading the tree"] = [
            (glyphs.tight(symbol), meaning) for symbol, meaning in _legend(glyphs)
        ]

    def lay_out(width: int) -> Content:
        lines: list[Content] = []
        for title, entries in tables.items():
            lines += [Content.styled(title, "bold"), *_in_columns(entries, width), Content()]
        return Content("\n").join(lines[:-1])

    return ReaderDialog("Help", lay_out)


def _in_columns(entries: _Entries, width: int) -> Iterator[Content]:
    """Yield the lines of a table that runs down as many columns as fit in the width."""
    cells = [
        Content.assemble((f"{keys:{_KEYS_WIDTH - 1}} ", "bold $accent"), meaning)
        for keys, meaning in entries
    ]
    height = ceil(len(cells) / max(1, width // _COLUMN_WIDTH))
    columns = [cells[start : start + height] for start in range(0, len(cells), height)]
    for row in zip_longest(*columns):
        *others, last = (cell for cell in row if cell is not None)
        padded = (cell.pad_right(max(1, _COLUMN_WIDTH - len(cell))) for cell in others)
        yield Content.assemble(*padded, last)


def _legend(glyphs: Glyphs) -> _Entries:
    """Return each symbol that a tree is drawn with, and its meaning."""
    entries = [(f"{glyphs.shape(0)} {glyphs.shape(1)} {glyphs.shape(None)}", "MAX, MIN, chance")]
    if not glyphs.is_ascii:  # ASCII has no hollow shapes
        entries.append((f"{glyphs.shape(0, False)} {glyphs.shape(1, False)}", "not visited"))
    return [
        *entries,
        (f"median {glyphs.shape(RULE_SEAT)}", "a node that follows a rule"),
        (glyphs.across[Line.NEVER_PLAYED] * 4, "a move that is never played"),
        ("[ ]", "the current node"),
        ("{ }", "the selected node"),
        ("≥4  ≤4", "a bound on the value"),
        ("v=4", "v so far, but no bound yet"),
        ("α=4", "MAX is sure of 4 or more"),
        ("β=4", "MIN is sure of 4 or less"),
        ("4,∞", "α and β, where room is short"),
        ("∞ → 4", "it was ∞, and is now 4"),
        (glyphs.across[Line.PATH] * 4, "the path to this node"),
        (glyphs.across[Line.BEST] * 4, "the best line, at the end"),
        ("green", "a node's chosen child"),
        ("red", "what a cut skipped"),
        (glyphs.across[Line.SKIPPED] * 2 + glyphs.cut + " (7)", "a cut; a pruned leaf"),
        ("12 below", "nodes inside a fold"),
        (f"12{glyphs.right}", "siblings out of sight"),
        (f"{glyphs.down[Line.PATH]} B {glyphs.down[Line.PATH]} C", "the path, and a sibling"),
        ("was 4", "it returned 4, last pass"),
        ("(3,5)", "a number for each player"),
        ("[-1,2]", "a chance node's interval"),
        ("-(4)", "negamax negates this 4"),
        ("27/35", "MCTS: reward/visits"),
        ("O's centre", "a game, after that move"),
    ]
