"""The help screen, made from the real bindings."""

from collections.abc import Sequence
from itertools import zip_longest

from tutor.drawing.canvas import Canvas, Ink, width_of
from tutor.drawing.glyphs import Glyphs, Line
from tutor.model.tree import CHANCE, MAX, MIN
from tutor.tui.dialogs import Reader, Styled
from tutor.tui.page import Key
from tutor.tui.shell import GLOBAL_KEYS, Shell

_COLUMN = 39
_NAMES = 11


def legend(glyphs: Glyphs) -> list[tuple[str, str]]:
    entries = [
        (
            f"{glyphs.reached[MAX]} {glyphs.reached[MIN]} {glyphs.reached[CHANCE]}",
            "MAX, MIN, chance",
        ),
        (f"{glyphs.unreached[MAX]} {glyphs.unreached[MIN]}", "not visited"),
        ("[ ]", "the current node"),
        ("{ }", "the selected node"),
        ("≥4  ≤4", "a bound on the value"),
        ("v=4", "v so far, but no bound yet"),
        ("α=4", "MAX is sure of 4 or more"),
        ("β=4", "MIN is sure of 4 or less"),
        (glyphs.across[Line.PATH] * 4, "the path; last, best line"),
        (glyphs.across[Line.CHOSEN] * 4, "a node's chosen child"),
        (glyphs.across[Line.SKIPPED] * 2 + glyphs.cut + " (7)", "a cut; a pruned leaf"),
        ("+12", "nodes inside a fold"),
        (f"12{glyphs.right}", "siblings out of sight"),
        (f"{glyphs.down[Line.PATH]} B {glyphs.down[Line.PATH]} C", "the path, and a sibling"),
        ("2:O5", "in a game: ply 2, O plays 5"),
    ]
    return [entry for entry in entries if not (glyphs.is_ascii and entry[1] == "not visited")]


def _section(canvas: Canvas, title: str, entries: list[tuple[str, str]]) -> list[Styled]:
    cells: list[Styled] = []
    for name, meaning in entries:
        name = canvas.glyphs.tight(name)
        cells.append([(name + " " * (_NAMES - width_of(name)), Ink.KEY), (meaning, Ink.PLAIN)])
    rows = -(-len(cells) // max(1, (canvas.width - 2) // _COLUMN))
    lines: list[Styled] = [[(title, Ink.STRONG)]]
    for row in zip_longest(*(cells[at : at + rows] for at in range(0, len(cells), rows))):
        lines.append([])
        for name_cell, (meaning, ink) in filter(None, row):
            lines[-1] += [name_cell, (canvas.glyphs.text(meaning).ljust(_COLUMN - _NAMES), ink)]
    return [*lines, []]


def show_help(shell: Shell, sections: dict[str, Sequence[Key]], with_legend: bool = True) -> None:
    def lines(canvas: Canvas) -> list[Styled]:
        found = []
        for title, keys in {**sections, "Anywhere": GLOBAL_KEYS}.items():
            entries = [(" ".join(key.names(canvas.glyphs.is_ascii)), key.help) for key in keys]
            found += _section(canvas, title, entries)
        if with_legend:
            found += _section(canvas, "Reading the tree", legend(canvas.glyphs))
        return found[:-1]

    shell.open(Reader(shell, "Help", lines))
