"""A figure as Graphviz's DOT.

Every place is pinned: left to itself, Graphviz moves nodes to suit their labels, and may put one
node's label beside another.
"""

from collections.abc import Iterator
from html import escape

from tutor.core.tree import CHANCE, MAX, MIN
from tutor.games.game import EMPTY, Board, Look
from tutor.render.figures.board_shapes import cell_size, is_text, text_rows
from tutor.render.figures.figure import RADIUS, Figure, Spot
from tutor.render.figures.scribbles import SIZE
from tutor.render.terminal.canvas import width_of
from tutor.render.terminal.glyphs import Line

_SHAPES = {MAX: "triangle", MIN: "invtriangle", CHANCE: "circle", None: "box"}
_FADED = ["style=dashed", "color=gray40", "fontcolor=gray30"]
_EDGES = {
    Line.PLAIN: "penwidth=1",
    Line.CHOSEN: "penwidth=2.2",
    Line.PATH: "penwidth=4",
    Line.SKIPPED: ", ".join(_FADED),
}


def _quoted(text: str) -> str:
    """Graphviz reads backslashes and HTML entities in a label."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;") + '"'


def _pinned(name: str, x: float, y: float, *facts: str) -> str:
    return f'  {name} [pos="{x:g},{-y:g}!", {", ".join(facts)}];'


def _writing(
    name: str, x: float, y: float, text: str, size: int, side: int = 0, *facts: str
) -> Iterator[str]:
    """Text centred on x, or to its right (1) or left (-1)."""
    if text:
        width = 0.6 * size * width_of(text)
        box = f"shape=box, penwidth=0, width={width / 72:.2f}, height={size / 72:.2f}"
        words = f"label={_quoted(text)}, fontsize={size}"
        yield _pinned(name, x + side * width / 2, y, box, words, *facts)


def _cell(board: Board, row: int, column: int) -> str:
    is_dark = board.look in (Look.CHESS, Look.CHECKERS) and (row + column) % 2
    shade = "gray68" if (row, column) in board.marked else "gray85" if is_dark else "white"
    size = f'WIDTH="{cell_size(board)}" HEIGHT="{cell_size(board)}" FIXEDSIZE="TRUE"'
    return f'<TD {size} BGCOLOR="{shade}">{escape(board.rows[row][column].strip(EMPTY))}</TD>'


def _table(board: Board, is_faded: bool) -> str:
    """Graphviz's own kind of HTML."""
    if is_text(board) or board.look is Look.HEAPS:
        heaps = (
            " ".join([name, *row]) for name, row in zip(board.row_names, board.rows, strict=True)
        )
        lines = text_rows(board) if is_text(board) else heaps
        rows = [f'<TD ALIGN="LEFT">{escape(line) or " "}</TD>' for line in lines]
    else:
        rows = [
            "".join(_cell(board, y, x) for x in range(len(row))) for y, row in enumerate(board.rows)
        ]
    frame = f'BORDER="1" COLOR="{"gray60" if is_faded else "black"}" BGCOLOR="white"'
    body = "".join(f"<TR>{row}</TR>" for row in rows)
    return f'<<TABLE {frame} CELLBORDER="0" CELLSPACING="0" CELLPADDING="0">{body}</TABLE>>'


def _board(spot: Spot, board: Board) -> Iterator[str]:
    """It covers an unseen node of the usual kind, so that the figure can be read as a tree."""
    node, x, y = spot.node, spot.x, spot.y
    size = f"width={spot.size[0] / 72:.2f}", f"height={spot.size[1] / 72:.2f}"
    label = f"label={_quoted('' if spot.kind else spot.value)}"
    yield _pinned(
        f"n{node}",
        x,
        y,
        f"shape={_SHAPES[spot.kind]}",
        *size,
        label,
        "penwidth=0",
        "fontcolor=white",
    )
    letters = (
        f"fontsize={12 if cell_size(board) > 12 else 9}",
        f"fontcolor={'gray55' if spot.is_pruned else 'black'}",
    )
    box = "shape=box", *size, f"penwidth={4 * spot.is_current}"
    yield _pinned(f"board{node}", x, y, *box, *letters, f"label={_table(board, spot.is_pruned)}")
    if spot.kind is None:
        yield from _writing(f"value{node}", x, spot.bottom + 11, spot.score, 12)
        yield from _writing(f"name{node}", x, spot.bottom + 25, spot.name, 12)
        return
    yield from _writing(f"name{node}", spot.left - 6, y, spot.name, 12, -1)
    yield from _writing(f"value{node}", spot.right + 6, y - 4, spot.value, 14, 1)
    yield from _writing(f"note{node}", spot.right + 8, y + 10, spot.note, 9, 1)


def _node(spot: Spot) -> Iterator[str]:
    node, x, y, is_leaf = spot.node, spot.x, spot.y, spot.kind is None
    inside = spot.value if is_leaf else spot.name if spot.holds_its_name else ""
    width, height = (spot.value_room, 26) if is_leaf else (2 * RADIUS + 8, 2 * RADIUS + 4)
    facts = [f"shape={_SHAPES[spot.kind]}", f"width={width / 72:.2f}", f"height={height / 72:.2f}"]
    if spot.is_pruned:
        facts += _FADED
    if spot.is_current:
        facts += ["style=filled", "fillcolor=gray80"]
    yield _pinned(f"n{node}", x, y, *facts, f"label={_quoted(inside)}")
    if is_leaf:
        yield from _writing(f"name{node}", x, y + 23, spot.name, 12)
        return
    yield from _writing(f"name{node}", x - 22, y, "" if inside else spot.name, 12, -1)
    yield from _writing(f"value{node}", x + 22, y - 4, spot.value, 14, 1)
    yield from _writing(f"note{node}", x + 24, y + 10, spot.note, 9, 1)


def _edge(parent: Spot, spot: Spot) -> Iterator[str]:
    yield f"  n{parent.node} -> n{spot.node} [{_EDGES[spot.line]}];"
    white = "style=filled, fillcolor=white"
    yield from _writing(f"move{spot.node}", *spot.label_place(parent), spot.edge, 11, 0, white)
    if spot.is_cut_off:
        yield from _writing(f"cut{spot.node}", *spot.cut_place(parent), "✕", 20)


def as_dot(figure: Figure, shown_width: float | None = None) -> str:
    width, height = figure.width, figure.height
    corner = 'shape=point, style=invis, width=0, label=""'
    lines = [
        "digraph tree {",
        "  graph [layout=neato, inputscale=72, splines=line, outputorder=edgesfirst];",
        '  node [fixedsize=shape, margin=0, fontname="Helvetica", fontsize=12];',
        "  edge [arrowhead=none, tailport=s, headport=n];",
        _pinned("top_left", 0, 0, corner),
        _pinned("bottom_right", width, height, corner),
    ]
    if shown_width:  # in inches; Graphviz scales it until one side is reached
        lines.insert(2, f'  graph [size="{shown_width / 72:.3f},10000!"];')
    for spot in figure.spots:
        lines += _board(spot, spot.board) if spot.board else _node(spot)
    for spot in figure.spots[1:]:
        lines += _edge(figure.spots[spot.parent], spot)
    for number, each in enumerate(figure.working):
        label = (
            f"<<S>&#8201;{escape(each.text)}&#8201;</S>>, fontcolor=gray40"
            if each.is_struck
            else _quoted(each.text)
        )
        facts = f"shape=box, penwidth=0, width=0.1, height=0.1, label={label}, fontsize={SIZE}"
        lines.append(_pinned(f"working{number}", each.x, each.y, facts))
    for name, y in figure.levels:
        lines += _writing(f"level{y}", 12, y, name, 12, 1)
    if figure.horizon:
        lines += _writing("limit", 12, figure.horizon, "depth limit", 10, 1)
        lines.append(_pinned("limit_end", width - 12, figure.horizon, corner))
        lines.append("  limit -> limit_end [style=dotted, tailport=e, headport=w];")
    for y, line in figure.caption_lines():
        lines += _writing(f"caption{y}", width / 2, y, line, 11)
    return "\n".join([*lines, "}", ""])
