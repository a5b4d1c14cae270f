"""The help screen, made from the table of actions."""

from collections.abc import Iterator
from itertools import zip_longest

from textual.content import Content

from tutor.render.terminal.glyphs import Glyphs, Line
from tutor.session.actions.table import ANYWHERE, Sections
from tutor.tui.dialogs.reader import Reader

_NAMES, _COLUMN = 11, 38


def _legend(glyphs: Glyphs) -> list[tuple[str, str]]:
    entries = [
        (
            f"{glyphs.shape(0)} {glyphs.shape(1)} {glyphs.shape(None)}",
            "MAX, MIN, chance",
        ),
        (f"{glyphs.shape(0, False)} {glyphs.shape(1, False)}", "not visited"),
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
        ("2:O5", "in a game: ply 2, O plays 5"),
    ]
    return [entry for entry in entries if not (glyphs.is_ascii and entry[1] == "not visited")]


def _section(title: str, entries: list[tuple[str, str]], width: int) -> Iterator[Content]:
    cells = [
        Content.assemble((f"{name:{_NAMES - 1}} ", "bold $accent"), meaning)
        for name, meaning in entries
    ]
    rows = -(-len(cells) // max(1, width // _COLUMN))
    yield Content.styled(title, "bold")
    for row in zip_longest(*(cells[at : at + rows] for at in range(0, len(cells), rows))):
        *others, last = (cell for cell in row if cell is not None)
        yield Content.assemble(
            *(cell.pad_right(max(1, _COLUMN - len(cell))) for cell in others), last
        )
    yield Content()


def help_page(sections: Sections, glyphs: Glyphs, with_legend: bool) -> Reader:
    tables = {
        title: [
            (" ".join(each.key_names(glyphs.is_ascii)) or "in Ctrl+P", each.help)
            for each in actions
            if each.is_on_screen
        ]
        for title, actions in {**sections, "Anywhere": ANYWHERE}.items()
    }
    if with_legend:
        tables["Reading the tree"] = [
            (glyphs.tight(mark), words) for mark, words in _legend(glyphs)
        ]

    def text(width: int) -> Content:
        lines = [
            line for title, entries in tables.items() for line in _section(title, entries, width)
        ]
        return Content("\n").join(lines[:-1])

    return Reader("Help", text)
