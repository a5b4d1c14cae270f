"""The miniature style, for trees that are compared side by side: an inner node is only a shape."""

from tutor.core.frame import Frame, Status
from tutor.render.terminal import labels, layout
from tutor.render.terminal.canvas import Canvas, Style, measure, width_of
from tutor.render.terminal.glyphs import Glyphs
from tutor.render.terminal.highlights import Highlights
from tutor.render.terminal.layout import Spacing
from tutor.render.terminal.levels import NodeStyle, PlacedLevel, draw_levels
from tutor.render.terminal.painter import NodePainter
from tutor.render.terminal.plan import rule_width

_SPACINGS = [Spacing(4, 7), Spacing(3, 4), Spacing(2, 3), Spacing(1, 2), Spacing(1, 1)]
_LEAF_ROWS = 2


class MiniatureStyle(NodeStyle):
    """Draws an inner node as its rule and shape, and a leaf as its value over its name or a cut."""

    max_edge_rows = 4
    shows_edge_labels = False
    shows_leaf_names = True

    @classmethod
    def node_width(cls, frame: Frame, node: int, glyphs: Glyphs) -> int:
        if not frame.tree.is_leaf(node):
            return rule_width(frame.tree, node, glyphs) + 1
        value = glyphs.tight(labels.leaf_text(frame.tree, node))
        if not cls.shows_leaf_names:
            return width_of(value)
        name = glyphs.text(labels.short_name(frame.tree, node))
        return max(width_of(value), width_of(name), 2)

    def node_rows(self, depth: int) -> int:
        return _LEAF_ROWS if depth == len(self.levels) - 1 else 1

    def draw_margin(self, level: PlacedLevel) -> None:
        """Draw nothing, because a miniature has no margin."""

    def draw_node(self, node: int, level: PlacedLevel) -> None:
        painter = self.painter
        x = self.column(node)
        if not painter.tree.is_leaf(node):
            title = painter.title(node, with_name=False)
            self.canvas.write(x - measure(title) // 2, level.y, title)
            return
        value = painter.value(node, with_parentheses=False)
        caption = [(painter.name(node) if self.shows_leaf_names else "", Style.FAINT)]
        if painter.status(node) is Status.PRUNED:
            value = [(text, Style.SKIPPED) for text, _ in value]
            caption = [(painter.glyphs.cut, Style.ERROR)]
        self.canvas.write(x - measure(value) // 2, level.y, value)
        start = x - measure(caption) // 2
        covered = self.canvas.rows[level.y + 1][start : start + measure(caption)]
        if not "".join(covered).strip():  # a neighbour's edges may pass under a shallow leaf
            self.canvas.write(start, level.y + 1, caption)


class _NamelessMiniatureStyle(MiniatureStyle):
    """Leaves out the leaves' names, so that only their values take room."""

    shows_leaf_names = False


def draw_miniature(frame: Frame, width: int, height: int, glyphs: Glyphs) -> Canvas | None:
    """Return a small picture of a stored tree, or None if even that is wider than `width`.

    The picture is taller than `height` only if its levels can be no closer.
    """
    tree = frame.tree.stored()
    move_order = frame.move_order
    for style, max_width in ((MiniatureStyle, width - 1), (_NamelessMiniatureStyle, width)):
        widths = [style.node_width(frame, node, glyphs) for node in range(len(tree))]
        if tree_layout := layout.roomiest_layout(move_order, widths, max_width, _SPACINGS):
            break
    else:
        return None
    edge_rows = (height - _LEAF_ROWS) // max(tree.height, 1) - 1
    edge_rows = max(MiniatureStyle.min_edge_rows, min(edge_rows, MiniatureStyle.max_edge_rows))
    canvas = Canvas(width, tree.height * (1 + edge_rows) + _LEAF_ROWS, glyphs)
    painter = NodePainter(canvas, frame, Highlights())
    levels = move_order.levels(len(tree)) or []
    left = (width - tree_layout.width) // 2
    draw_levels(style(painter, move_order, levels, tree_layout, left))
    return canvas
