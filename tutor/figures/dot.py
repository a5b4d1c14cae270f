"""A figure as Graphviz's DOT. Every size is fixed, so that no value can move a node."""

from html import escape

from tutor.drawing.canvas import width_of
from tutor.drawing.glyphs import Line
from tutor.figures.figure import LETTER, Figure, Spot
from tutor.tree import CHANCE, MAX, MIN

_SHAPES = {MAX: "triangle", MIN: "invtriangle", CHANCE: "ellipse", None: "box"}
_EDGES = {
    Line.PLAIN: [],
    Line.CHOSEN: ["penwidth=2.2"],
    Line.PATH: ["penwidth=4"],
    Line.SKIPPED: ["style=dashed", "color=gray40"],
}


def _quoted(*lines: str) -> str:
    """Graphviz reads backslashes and HTML entities in a label."""
    safe = (line.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;") for line in lines)
    return '"' + "\\n".join(line or " " for line in safe) + '"'


def _node(spot: Spot) -> str:
    text = max(spot.value_room, LETTER * width_of(spot.name))
    value = f"({spot.value})" if spot.is_pruned and not spot.kind else spot.value
    # The value goes in the wide half of a triangle.
    lines = (spot.name, value) if spot.kind in (MAX, CHANCE) else (value, spot.name)
    width = (1.5 * text + 22 if spot.kind else text + 16) / 72
    facts = [f"shape={_SHAPES[spot.kind]}", f"width={width:.2f}", f"label={_quoted(*lines)}"]
    facts += ["height=0.55"] * (spot.kind is None)
    facts += ["style=dashed", "color=gray40", "fontcolor=gray40"] * spot.is_pruned
    facts += ["style=filled", "fillcolor=gray80"] * spot.is_current
    facts += [f"xlabel={_quoted(spot.note)}"] * bool(spot.note)
    return f"  n{spot.node} [{', '.join(facts)}];"


def _edge(spot: Spot) -> str:
    facts = [*_EDGES[spot.line], *[f"label={_quoted(f' {spot.edge}')}"] * bool(spot.edge)]
    facts += [
        'headlabel="✕"',
        "labelfontsize=22",
        "labelangle=0",
        "labeldistance=1.6",
    ] * spot.is_cut_off
    return f"  n{spot.parent} -> n{spot.node}" + f" [{', '.join(facts)}]" * bool(facts) + ";"


def as_dot(figure: Figure) -> str:
    caption = "<br/>".join(escape(line).replace("\\", "\\\\") or " " for line in figure.caption)
    table = '<table border="0" fixedsize="true" width="520" height="50">'
    lines = [
        "digraph tree {",
        '  graph [ordering=out, nodesep=0.15, splines=line, fontname="Helvetica"];',
        f"  label=<{table}<tr><td>{caption}</td></tr></table>>;",
        '  node [fixedsize=shape, height=0.85, margin=0, fontname="Helvetica", fontsize=12];',
        '  edge [arrowhead=none, tailport=s, headport=n, fontname="Helvetica", fontsize=11];',
        *map(_node, figure.spots),
        *map(_edge, figure.spots[1:]),
    ]
    return "\n".join([*lines, "}", ""])
