"""A figure as a LaTeX document that holds one `forest` environment."""

import unicodedata
from collections.abc import Iterator

from tutor.drawing.glyphs import Line
from tutor.export.figure import LABEL_SHARE, Figure, Spot
from tutor.model.tree import CHANCE, MAX, MIN
from tutor.system.errors import TutorError

_SCALE = 0.75
_WIDEST = 16_000  # TeX has no dimension above 16,384 pt
_SPELLED = {
    **{mark: f"\\{mark}" for mark in "#$%&_"},
    **{mark: f"{{{mark}}}" for mark in "[],=:;!?`'"},  # or forest, babel or a ligature takes them
    "\\": r"\textbackslash{}", "{": r"\textbraceleft{}", "}": r"\textbraceright{}",
    "^": r"\textasciicircum{}", "~": r"\textasciitilde{}", "|": r"\textbar{}", "-": "{-}",
    "<": r"\textless{}", ">": r"\textgreater{}", '"': r"\texttt{\char34}", "…": r"\dots{}",
    "α": r"$\alpha$", "β": r"$\beta$", "∞": r"$\infty$", "≤": r"$\leq$", "≥": r"$\geq$",
    "≈": r"$\approx$", "ß": r"\ss{}", "ø": r"\o{}", "Ø": r"\O{}", "æ": r"\ae{}", "ł": r"\l{}",
}  # fmt: skip
_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0308\u030a\u030c\u0327", "`'^~\"rvc", strict=True))
_SHAPES = {MAX: "max", MIN: "min", CHANCE: "chance"}
_EDGES = {
    Line.PLAIN: "thin",
    Line.CHOSEN: "line width=1.4pt",
    Line.PATH: "line width=2.8pt",
    Line.SKIPPED: "dashed, black!60",
}
_OPENING = r"""\documentclass[border=4pt]{standalone}
\usepackage{forest}
\usetikzlibrary{shapes.geometric, shapes.misc}
\begin{document}
\begin{forest}
  for tree={draw, font=\footnotesize, inner sep=0pt, anchor=center,
    parent anchor=south, child anchor=north},
  max/.style={regular polygon, regular polygon sides=3, minimum size=32pt},
  min/.style={max, shape border rotate=180},
  chance/.style={circle, minimum size=24pt},
  leaf/.style={minimum height=18pt},
  /tikz/move/.style={fill=white, inner sep=1pt, font=\scriptsize},"""


def _letter(character: str) -> str:
    if character in _SPELLED or character.isascii():
        return _SPELLED.get(character, character)
    base, *marks = list(unicodedata.normalize("NFD", character))
    if base.isascii() and len(marks) == 1 and marks[0] in _ACCENTS:
        return f"\\{_ACCENTS[marks[0]]}{{{base}}}"
    return f"{{[}}U+{ord(character):04X}{{]}}"  # pdfLaTeX has no glyph for it


def _tex(text: str) -> str:
    return "".join(map(_letter, unicodedata.normalize("NFC", text)))


def _number(text: str) -> str:
    return _tex(text).replace("{-}", "$-$")


def _point(x: float, y: float) -> str:
    return f"({x * _SCALE:g}pt, {-y * _SCALE:g}pt)"


def _writing(x: float, y: float, text: str, options: str) -> str:
    return f"\\node[inner sep=0pt, {options}] at {_point(x, y)} {{{text}}};" if text else ""


def _words(spot: Spot) -> Iterator[str]:
    """Written over the picture, so that no text can change a node's size or place."""
    x, y, small = spot.x, spot.y, r"font=\footnotesize"
    if spot.kind is None:
        yield _writing(x, y + 23, _tex(spot.name), small)
        if spot.is_pruned:
            half = spot.value_room / 2
            yield f"\\draw[black!45] {_point(x - half, y + 12)} -- {_point(x + half, y - 12)};"
        return
    if spot.holds_its_name:
        yield _writing(x, y, _tex(spot.name), small)
    else:
        yield _writing(x - 20, y, _tex(spot.name), f"{small}, anchor=east")
    yield _writing(x + 20, y - 3, _number(spot.value), "anchor=west")
    yield _writing(x + 22, y + 11, _number(spot.note), r"font=\tiny, anchor=west")


def _branch(spot: Spot, children: dict[int, list[Spot]], depth: int) -> Iterator[str]:
    leaf = f"leaf, minimum width={spot.value_room * _SCALE:g}pt"
    options = [
        f"{{{'' if spot.kind else _number(spot.value)}}}",
        _SHAPES[spot.kind] if spot.kind else leaf,
        f"before drawing tree={{x={spot.x * _SCALE:g}pt, y={-spot.y * _SCALE:g}pt}}",
        f"edge={{{_EDGES[spot.line]}}}",
    ]
    if spot.is_pruned:
        options.append("dashed, draw=black!60")
    if spot.is_current:
        options.append("fill=black!20")
    on_edge = ""
    if spot.edge:
        on_edge = f"node[pos={LABEL_SHARE}, move]{{{_tex(spot.edge)}}}"
    if spot.is_cut_off:
        on_edge += f" node[pos={spot.cut_share}, cross out, draw=black, solid, very thick]{{}}"
    if on_edge:
        options.append(f"edge label={{{on_edge.strip()}}}")
    yield f"{'  ' * depth}[{', '.join(options)}" + ("" if spot.node in children else "]")
    if spot.node in children:
        for child in children[spot.node]:
            yield from _branch(child, children, depth + 1)
        yield f"{'  ' * depth}]"


def as_tikz(figure: Figure) -> str:
    if max(figure.width, figure.height) * _SCALE > _WIDEST:
        raise TutorError("This figure is larger than TeX can draw. Use svg, or a smaller tree.")
    children: dict[int, list[Spot]] = {}
    for spot in figure.spots[1:]:
        children.setdefault(spot.parent, []).append(spot)
    width, height = figure.width, figure.height
    after = [
        f"\\path {_point(0, 0)} rectangle {_point(width, height)};",
        *(line for spot in figure.spots for line in _words(spot)),
        *(_writing(12, y, name, r"font=\footnotesize, anchor=west") for name, y in figure.levels),
        _writing(width / 2, height - 36, _tex(figure.caption[0]).replace(" {-}", " $-$"), ""),
        _writing(width / 2, height - 18, _tex(figure.caption[1]), ""),
    ]
    if y := figure.horizon:
        after.append(f"\\draw[dotted] {_point(12, y)} -- {_point(width - 12, y)};")
        after.append(_writing(12, y + 7, "depth limit", r"font=\tiny, anchor=west"))
    lines = [_OPENING, *_branch(figure.spots[0], children, 1), *(f"  {s}" for s in after if s)]
    return "\n".join([*lines, r"\end{forest}", r"\end{document}", ""])
