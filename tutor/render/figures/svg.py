"""A figure as SVG, in black and white."""

from functools import lru_cache
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from tutor.core.tree import CHANCE, MAX
from tutor.games.game import Board, Look
from tutor.render.figures.board_shapes import BLACK, shapes
from tutor.render.figures.figure import RADIUS, Figure, Spot
from tutor.render.figures.scribbles import SIZE
from tutor.render.terminal.canvas import width_of
from tutor.render.terminal.glyphs import Line

_WIDTHS = {Line.PLAIN: 1, Line.SKIPPED: 1, Line.CHOSEN: 2.2, Line.PATH: 4}
_DASHES = "4 3"
_GREY = "#555"


def add(parent: Element, tag: str, **attributes: object) -> Element:
    given = {key.replace("_", "-"): value for key, value in attributes.items() if value is not None}
    return SubElement(parent, tag, {key: str(value) for key, value in given.items()})


@lru_cache(maxsize=16_384, typed=True)  # the sheets of a class repeat nearly every element
def markup(tag: str, text: str = "", **attributes: object) -> str:
    """Return one element as text."""
    element = add(Element("g"), tag, **attributes)
    element.text = text
    return tostring(element, encoding="unicode")


def add_text(parent: Element, x: float, y: float, text: str, **attributes: object) -> None:
    if text:
        add(parent, "text", x=f"{x:g}", y=f"{y + 5:g}", **attributes).text = text


def _edge(svg: Element, parent: Spot, spot: Spot) -> None:
    x, y, top = parent.x, parent.bottom, spot.top
    is_skipped = spot.line is Line.SKIPPED
    look = {"stroke": _GREY if is_skipped else "black", "stroke_width": _WIDTHS[spot.line]}
    dashes = _DASHES if is_skipped else None
    add(svg, "line", x1=x, y1=y, x2=spot.x, y2=top, stroke_dasharray=dashes, **look)
    if spot.edge:
        (middle, level), width = spot.label_place(parent), 7 * width_of(spot.edge) + 2
        add(svg, "rect", x=middle - width / 2, y=level - 7, width=width, height=14, fill="white")
        add_text(svg, middle, level - 1, spot.edge, font_size=12, font_style="italic")
    if spot.is_cut_off:
        middle, level = spot.cut_place(parent)
        cross = f"M{middle - 6} {level - 6}l12 12m0 -12l-12 12"
        add(svg, "path", d=cross, stroke="black", stroke_width=2.5, **{"class": "cut"})


def _grey(percent: int) -> str:
    return "#" + f"{255 - 255 * percent // 100:02x}" * 3


def add_board(
    group: Element, board: Board, centre: tuple[int, int], room: tuple[int, int], is_faded: bool
) -> dict[str, int]:
    """Returns its frame, which is left to be drawn."""
    drawn = add(group, "g", opacity=0.45 if is_faded else None, **{"class": "board"})
    left, top = (middle - side // 2 for middle, side in zip(centre, room, strict=True))
    frame = {"x": left, "y": top, "width": room[0], "height": room[1]}
    add(drawn, "rect", fill="white", **frame)
    for x, y, width, height, fill, is_round, has_edge, text in shapes(board, *centre, room):
        paint = {
            "fill": _grey(fill or 0),
            "stroke": "black" if has_edge else None,
            "stroke_width": 0.5,
        }
        if is_round:
            add(drawn, "circle", cx=x, cy=y, r=width / 2, **paint)
        elif fill is not None:
            add(
                drawn,
                "rect",
                x=x - width / 2,
                y=y - height / 2,
                width=width,
                height=height,
                **paint,
            )
        size = round(0.78 * height)
        family = "monospace" if board.look is Look.TEXT else None
        ink = "white" if fill == BLACK else "black"
        kept = text.replace(" ", "\u00a0")
        add_text(drawn, x, y - 5 + 0.36 * size, kept, font_size=size, fill=ink, font_family=family)
    return frame


def _board(group: Element, spot: Spot, board: Board, look: dict[str, object]) -> None:
    frame = add_board(group, board, (spot.x, spot.y), spot.size, spot.is_pruned)
    add(group, "rect", **frame, **{**look, "fill": "none"})
    if spot.kind is None:
        add_text(group, spot.x, spot.bottom + 10, spot.score, font_size=12, font_weight="bold")
        add_text(group, spot.x, spot.bottom + 24, spot.name, font_size=12)
        return
    add_text(group, spot.left - 4, spot.y, spot.name, font_size=12, text_anchor="end")
    add_text(group, spot.right + 4, spot.y - 4, spot.value, text_anchor="start", font_weight="bold")
    add_text(group, spot.right + 6, spot.y + 9, spot.note, text_anchor="start", font_size=10)


def _node(svg: Element, spot: Spot) -> None:
    x, y, r = spot.x, spot.y, RADIUS
    group = add(svg, "g", id=f"n{spot.node}", fill=_GREY if spot.is_pruned else None)
    look: dict[str, object] = {
        "fill": "#ccc" if spot.is_current else "white",
        "stroke": _GREY if spot.is_pruned else "black",
        "stroke_width": 2.5 if spot.is_current else 1.3,
        "stroke_dasharray": _DASHES if spot.is_pruned else None,
    }
    if spot.board:
        _board(group, spot, spot.board, look)
        return
    if spot.kind is None:
        half = spot.value_room // 2
        add(group, "rect", x=x - half, y=y - r, width=2 * half, height=26, **look)
        add_text(group, x, y - 3, spot.value)
        add_text(group, x, y + 20, spot.name, font_size=12)
        if spot.is_pruned:
            add(group, "path", d=f"M{x - half} {y + 10}L{x + half} {y - r}", stroke="#888")
        return
    down = 0 if spot.kind is CHANCE else 1 if spot.kind is MAX else -1
    if down:
        corners = f"{x},{y - down * r} {x - r - 3},{y + down * r} {x + r + 3},{y + down * r}"
        add(group, "polygon", points=corners, **look)
    else:
        add(group, "circle", cx=x, cy=y, r=r, **look)
    if spot.holds_its_name:
        add_text(group, x, y + 6 * down, spot.name, font_size=12)
    else:
        add_text(group, x - r - 4, y, spot.name, font_size=12, text_anchor="end")
    add_text(group, x + r + 4, y - 4, spot.value, text_anchor="start", font_weight="bold")
    add_text(group, x + r + 6, y + 9, spot.note, text_anchor="start", font_size=10)


def blank_svg(width: float, height: float, title: str, shown_width: float | None) -> Element:
    """`shown_width` is in points."""
    scale, unit = (shown_width / width, "pt") if shown_width else (1, "")
    svg = add(
        Element("document"),
        "svg",
        xmlns="http://www.w3.org/2000/svg",
        width=f"{width * scale:g}{unit}",
        height=f"{height * scale:g}{unit}",
        viewBox=f"0 0 {width:g} {height:g}",
        font_family="Helvetica, Arial, Liberation Sans, DejaVu Sans, sans-serif",
        font_size=14,
        text_anchor="middle",
    )
    add(svg, "title").text = title or "A game tree"
    add(svg, "rect", width=width, height=height, fill="white")
    return svg


def as_svg(figure: Figure, title: str, shown_width: float | None = None) -> str:
    width = figure.width
    svg = blank_svg(width, figure.height, title, shown_width)
    for name, y in figure.levels:
        add_text(svg, 12, y, name, text_anchor="start", font_size=12)
    if figure.horizon:
        across = f"M12 {figure.horizon}H{width - 12}"
        add(svg, "path", d=across, stroke="black", stroke_dasharray="1 4")
        add_text(svg, 12, figure.horizon + 7, "depth limit", text_anchor="start", font_size=10)
    for spot in figure.spots[1:]:
        _edge(svg, figure.spots[spot.parent], spot)
    for spot in figure.spots:
        _node(svg, spot)
    for each in figure.working:
        add_text(
            svg,
            each.x,
            each.y - 1,
            each.text,
            font_size=SIZE,
            fill=_GREY if each.is_struck else None,
        )
        if each.is_struck:
            stroke = f"M{each.x - each.width / 2 - 1:g} {each.y + 4:g}l{each.width + 2:g} -8"
            add(svg, "path", d=stroke, stroke="black", stroke_width=0.6, **{"class": "struck"})
    for y, line in figure.caption_lines():
        add_text(svg, width // 2, y, line, font_size=13)
    indent(svg)
    return tostring(svg, encoding="unicode") + "\n"
