"""The pieces of SVG that exported figures and sheets share.

Every element is made by `element` or `container`, which escape what they are given. So a user's
text is never read as markup.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from html import escape
from itertools import chain, groupby

from tutor.games.game import BoardStyle
from tutor.render.figures.board_shapes import BoardShape, board_shapes
from tutor.render.figures.figure import PlacedBoard

DEFAULT_TITLE = "A game tree"
FADED_BOARD_OPACITY = 0.45

Attributes = dict[str, object]


def _attribute_text(attributes: Mapping[str, object]) -> str:
    """Return attributes as XML. `font_size` is `font-size`, and `class_` is `class`.

    An attribute whose value is None is left out.
    """
    return "".join(
        f' {name.rstrip("_").replace("_", "-")}="{escape(str(value))}"'
        for name, value in attributes.items()
        if value is not None
    )


@lru_cache(maxsize=16_384, typed=True)  # the sheets of a class repeat nearly every element
def element(tag: str, text: str = "", /, **attributes: object) -> str:
    """Return an element that holds text, or nothing."""
    opening = f"<{tag}{_attribute_text(attributes)}"
    return f"{opening}>{escape(text, quote=False)}</{tag}>" if text else f"{opening} />"


def container(tag: str, children: Iterable[str], /, **attributes: object) -> list[str]:
    """Return the lines of an element that holds other elements. Empty children are left out."""
    indented = [f"  {child}" for child in children if child]
    return [f"<{tag}{_attribute_text(attributes)}>", *indented, f"</{tag}>"]


def text_element(x: float, y: float, text: str, **attributes: object) -> str:
    """Return a text whose middle is at about `y`, or nothing if the text is empty."""
    return element("text", text, x=f"{x:g}", y=f"{y + 5:g}", **attributes) if text else ""


def document(
    children: Iterable[str],
    width: float,
    height: float,
    fonts: str,
    title: str = "",
    shown_width: float | None = None,
) -> list[str]:
    """Return the lines of an SVG with a white background, scaled to `shown_width` points."""
    scale = shown_width / width if shown_width else 1
    unit = "pt" if shown_width else ""
    background = element("rect", width=width, height=height, fill="white")
    return container(
        "svg",
        [element("title", title or DEFAULT_TITLE), background, *children],
        xmlns="http://www.w3.org/2000/svg",
        width=f"{width * scale:g}{unit}",
        height=f"{height * scale:g}{unit}",
        viewBox=f"0 0 {width:g} {height:g}",
        font_family=fonts,
        font_size=14,
        text_anchor="middle",
    )


def board_rectangle(placed: PlacedBoard) -> Attributes:
    """Return the attributes that give a `rect` the place and the size of a board."""
    return {"x": placed.left, "y": placed.top, "width": placed.width, "height": placed.height}


def board_group(placed: PlacedBoard, is_faded: bool = False) -> list[str]:
    """Return the lines of a group that draws a board, without its border."""
    opacity = FADED_BOARD_OPACITY if is_faded else None
    elements = chain.from_iterable(board_rows(placed))
    return container("g", elements, opacity=opacity, class_="board")


def board_rows(placed: PlacedBoard) -> Iterator[list[str]]:
    """Yield the elements that draw a board: its background, and then those of each row."""
    font_family = "monospace" if placed.board.style is BoardStyle.TEXT else None
    yield [element("rect", fill="white", **board_rectangle(placed))]
    for _, shapes in groupby(board_shapes(placed), lambda shape: shape.y):
        elements = []
        for shape in shapes:
            elements += [_shape_outline(shape), _shape_text(shape, font_family)]
        yield list(filter(None, elements))


def _shape_outline(shape: BoardShape) -> str:
    if shape.fill is None:
        return ""
    brightness = 255 - 255 * shape.fill // 100
    paint: Attributes = {
        "fill": "#" + f"{brightness:02x}" * 3,
        "stroke": "black" if shape.has_outline else None,
        "stroke_width": 0.5,
    }
    if shape.is_round:
        return element("circle", cx=shape.x, cy=shape.y, r=shape.width / 2, **paint)
    left = shape.x - shape.width / 2
    top = shape.y - shape.height / 2
    return element("rect", x=left, y=top, width=shape.width, height=shape.height, **paint)


def _shape_text(shape: BoardShape, font_family: str | None) -> str:
    font_size = round(0.78 * shape.height)
    return text_element(
        shape.x,
        shape.y - 5 + 0.36 * font_size,
        shape.text.replace(" ", "\u00a0"),  # SVG would collapse ordinary spaces
        font_size=font_size,
        fill=shape.text_colour,
        font_family=font_family,
    )
