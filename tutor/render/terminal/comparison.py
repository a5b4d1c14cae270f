"""A comparison as a table with bars, over the tree as each order of moves prunes it."""

from collections.abc import Iterator, Mapping

from tutor.core.frame import Frame, Status
from tutor.explain import comparison_text as chart
from tutor.explain.comparison import Comparison
from tutor.render.terminal import labels, layout
from tutor.render.terminal.canvas import Canvas, Pieces, Style, measure, width_of, wrap
from tutor.render.terminal.glyphs import Glyphs, Line
from tutor.render.terminal.highlights import Highlights
from tutor.render.terminal.layout import Spacing
from tutor.render.terminal.painter import Painter
from tutor.render.terminal.plan import plan_for
from tutor.render.terminal.whole import draw_whole

_LONGEST_BAR = 60
_ROWS_OF_WORDS = 14  # that go with the trees
_SPACINGS = [Spacing(gap, wider, 0) for gap, wider in ((4, 7), (3, 4), (2, 3), (1, 2), (1, 1))]


def _table(found: Comparison, width: int, glyphs: Glyphs) -> Iterator[Pieces]:
    rows = chart.searches(found)
    known = [(counts.visited, counts.evaluated) for counts in rows.values() if counts]
    most = [max(column) for column in zip(*known or [(1, 1)], strict=True)]
    names, digits = max(map(len, rows)), len(f"{most[0]:,}")
    column = max(digits + 2, min((width - names) // 2 - 3, _LONGEST_BAR))
    bar, across = column - digits - 1, glyphs.across[Line.PLAIN]
    rule = (f" {glyphs.down[Line.PLAIN]} ", Style.FAINT)
    titles = [(f"{title:{column}}", Style.STRONG) for title in ("nodes visited", "leaves read")]
    yield [(" " * names, Style.PLAIN), rule, titles[0], rule, titles[1]]
    joint = across + glyphs.junction(*[Line.PLAIN] * 4) + across
    yield [(joint.join([across * names, across * column, across * column]), Style.FAINT)]
    for name, counts in rows.items():
        row = [(f"{name:{names}}", Style.PLAIN)]
        for number, whole in (
            zip((counts.visited, counts.evaluated), most, strict=True) if counts else ()
        ):
            filled = max(1, bar * number // whole)
            row += [
                rule,
                (f"{number:>{digits},} ", Style.STRONG),
                (glyphs.text("▆") * filled, Style.PLAIN),
            ]
            row.append((glyphs.across[Line.SKIPPED] * (bar - filled), Style.SKIPPED))
        yield row if counts else [*row, rule, (chart.why_missing(found, name), Style.FAINT)]


def _in_full(frame: Frame, width: int, height: int, glyphs: Glyphs) -> Canvas | None:
    plan = plan_for(frame, width, glyphs)
    if plan.width_needed() > width:
        return None
    rows = max(plan.rows_needed(3), min(height, plan.rows_needed(9)))
    draw_whole(canvas := Canvas(width, rows, glyphs), frame, Highlights(keeps_windows=False))
    return canvas


def _in_miniature(frame: Frame, width: int, height: int, glyphs: Glyphs) -> Canvas | None:
    """An inner node is only its shape."""
    tree, move_order = frame.tree.stored(), frame.move_order
    names = {leaf: glyphs.text(labels.short_name(tree, leaf)) for leaf in tree.leaves()}
    widths = [1] * len(tree)
    for leaf, name in names.items():
        widths[leaf] = max(width_of(glyphs.tight(labels.leaf_text(tree, leaf))), width_of(name), 2)
    if (found := layout.roomiest(move_order, widths, width - 1, _SPACINGS)) is None:
        return None
    pitch = max(2, min((height - 2) // max(tree.height, 1), 5))
    canvas = Canvas(width, tree.height * pitch + 2, glyphs)
    painter, left = Painter(canvas, frame, Highlights()), (width - found.width) // 2
    for node, depth in enumerate(tree.depths):
        x, y = left + found.xs[node], depth * pitch
        if node not in names:
            children = [
                (child, left + found.xs[child]) for child in move_order.children_from_left(node)
            ]
            painter.family(node, x, range(y + 1, y + pitch), children, has_moves=False)
            canvas.write(x, y, painter.title(node, named=False))
            continue
        value, is_skipped = (
            painter.value(node, parentheses=False),
            frame.status(node) is Status.PRUNED,
        )
        under = (glyphs.cut, Style.ERROR) if is_skipped else (names[node], Style.FAINT)
        canvas.write(
            x - measure(value) // 2, y, [(value[0][0], Style.SKIPPED)] if is_skipped else value
        )
        canvas.write(x - measure([under]) // 2, y + 1, [under])
    return canvas


def _trees(ends: Mapping[str, Frame], size: tuple[int, int], glyphs: Glyphs) -> Iterator[Pieces]:
    """Side by side if they can be, or else one under another."""
    for abreast in (len(ends), 1) if ends else ():
        width, height = size[0] // abreast, (size[1] - _ROWS_OF_WORDS) * abreast // len(ends)
        for draw in (_in_full, _in_miniature):
            drawn = [draw(frame, width, height, glyphs) for frame in ends.values()]
            if not all(drawn):
                continue
            sheet = None
            for number, (name, picture) in enumerate(zip(ends, filter(None, drawn), strict=True)):
                if sheet is None or abreast == 1:
                    sheet = Canvas(size[0], picture.height + 2, glyphs)
                x, count = number % abreast * width, len(chart.skipped_leaves(ends[name]))
                title = f"{name}: skips {count or 'none'}"
                sheet.put(x + (width - len(title)) // 2, 1, title, Style.STRONG)
                sheet.paste(picture, x, 2)
                if number % abreast == abreast - 1:
                    yield from (sheet.runs(y) for y in range(sheet.height))
            return
    yield from ([], [("The tree is too large to draw here.", Style.FAINT)])


def comparison_rows(
    found: Comparison, ends: Mapping[str, Frame], size: tuple[int, int], glyphs: Glyphs
) -> list[Pieces]:
    rows = [*_table(found, size[0], glyphs), *_trees(ends, size, glyphs)]
    for line in map(glyphs.text, chart.remarks(found)):
        parts = [line] if len(line) <= size[0] else wrap(line, size[0])
        rows += [[(part, Style.PLAIN)] for part in parts]
    return rows
