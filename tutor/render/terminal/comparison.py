"""A comparison of searches: a table with bars, over the tree as each order of moves prunes it."""

from collections.abc import Iterator, Mapping

from tutor.core.frame import Frame
from tutor.explain import comparison_text
from tutor.explain.comparison import Comparison
from tutor.render.terminal.canvas import Canvas, Pieces, Style, wrap
from tutor.render.terminal.glyphs import Glyphs, Line
from tutor.render.terminal.highlights import Highlights
from tutor.render.terminal.levels import draw_levels
from tutor.render.terminal.plan import plan_tree
from tutor.render.terminal.styles.label import LabelStyle
from tutor.render.terminal.styles.miniature import draw_miniature

_MAX_COLUMN_WIDTH = 60
_TEXT_ROWS = 14  # that the table and the remarks take from the trees
_MAX_PITCH = 9  # the most rows from one level of a tree to the next
_TITLE_ROWS = 2  # above each tree


def comparison_rows(
    comparison: Comparison, last_frames: Mapping[str, Frame], size: tuple[int, int], glyphs: Glyphs
) -> list[Pieces]:
    """Return the rows of the table, the trees and the remarks.

    `last_frames` holds the end of the search under each order of moves, by that order's name.
    """
    width, height = size
    rows = list(_table_rows(comparison, width, glyphs))
    rows += _tree_rows(last_frames, width, height - _TEXT_ROWS, glyphs)
    for remark in map(glyphs.text, comparison_text.remarks(comparison)):
        lines = [remark] if len(remark) <= width else wrap(remark, width)
        rows += [[(line, Style.PLAIN)] for line in lines]
    return rows


def _table_rows(comparison: Comparison, width: int, glyphs: Glyphs) -> Iterator[Pieces]:
    """Yield a heading, and for each search a row with its nodes visited and its leaves read."""
    searches = comparison_text.searches(comparison)
    known = [counts for counts in searches.values() if counts]
    most_visited = max((counts.visited for counts in known), default=1)
    most_evaluated = max((counts.evaluated for counts in known), default=1)
    name_width = max(map(len, searches))
    digits = len(f"{most_visited:,}")
    column_width = max(digits + 2, min((width - name_width) // 2 - 3, _MAX_COLUMN_WIDTH))
    divider = (f" {glyphs.down[Line.PLAIN]} ", Style.FAINT)

    def number_and_bar(number: int, most: int) -> Pieces:
        bar_width = column_width - digits - 1
        filled = max(1, bar_width * number // most)
        return [
            divider,
            (f"{number:>{digits},} ", Style.STRONG),
            (glyphs.text("▆") * filled, Style.PLAIN),
            (glyphs.across[Line.SKIPPED] * (bar_width - filled), Style.SKIPPED),
        ]

    heading = [(" " * name_width, Style.PLAIN)]
    for title in ("nodes visited", "leaves read"):
        heading += [divider, (title.ljust(column_width), Style.STRONG)]
    yield heading
    dash = glyphs.across[Line.PLAIN]
    rules = [dash * name_width, dash * column_width, dash * column_width]
    yield [(f"{dash}{glyphs.crossing}{dash}".join(rules), Style.FAINT)]
    for name, counts in searches.items():
        row = [(name.ljust(name_width), Style.PLAIN)]
        if counts:
            row += number_and_bar(counts.visited, most_visited)
            row += number_and_bar(counts.evaluated, most_evaluated)
        else:
            row += [divider, (comparison_text.why_missing(comparison, name), Style.FAINT)]
        yield row


def _tree_rows(
    last_frames: Mapping[str, Frame], width: int, height: int, glyphs: Glyphs
) -> list[Pieces]:
    """Return the rows of the trees: side by side if they fit, or else one under another."""
    if last_frames:
        if rows := _side_by_side(last_frames, width, height, glyphs):
            return rows
        pictures = _draw_trees(last_frames, width, height // len(last_frames), glyphs)
        if pictures:
            return [
                row
                for title, picture in pictures.items()
                for row in _rows_under_titles({title: picture}, width)
            ]
    return [[], [("The tree is too large to draw here.", Style.FAINT)]]


def _side_by_side(
    last_frames: Mapping[str, Frame], width: int, height: int, glyphs: Glyphs
) -> list[Pieces]:
    pictures = _draw_trees(last_frames, width // len(last_frames), height, glyphs)
    return _rows_under_titles(pictures, width) if pictures else []


def _draw_trees(
    last_frames: Mapping[str, Frame], width: int, height: int, glyphs: Glyphs
) -> dict[str, Canvas]:
    """Return each tree's picture by its title, all in one style; or nothing if they do not fit."""
    for draw in (_draw_with_labels, draw_miniature):
        pictures = {}
        for name, frame in last_frames.items():
            if picture := draw(frame, width, height, glyphs):
                skipped = len(comparison_text.skipped_leaves(frame))
                pictures[f"{name}: skips {skipped or 'none'}"] = picture
        if len(pictures) == len(last_frames):
            return pictures
    return {}


def _draw_with_labels(frame: Frame, width: int, height: int, glyphs: Glyphs) -> Canvas | None:
    """Return a picture of a tree in the label style, or None if it is wider than `width`."""
    plan = plan_tree(frame, width, glyphs)
    if plan.width_needed() > width:
        return None
    rows = max(plan.rows_needed(), min(height, plan.rows_needed(_MAX_PITCH)))
    canvas = Canvas(width, rows, glyphs)
    draw_levels(LabelStyle(canvas, frame, Highlights(keeps_windows=False)))
    return canvas


def _rows_under_titles(pictures: Mapping[str, Canvas], width: int) -> list[Pieces]:
    """Return the rows of pictures of one size, set side by side with a title over each."""
    first = next(iter(pictures.values()))
    canvas = Canvas(width, first.height + _TITLE_ROWS, first.glyphs)
    for index, (title, picture) in enumerate(pictures.items()):
        x = index * first.width
        canvas.put(x + (first.width - len(title)) // 2, 1, title, Style.STRONG)
        canvas.paste(picture, x, _TITLE_ROWS)
    return [canvas.runs(y) for y in range(canvas.height)]
