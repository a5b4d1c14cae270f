"""The board style: a small game's whole tree, with a board for each node as in a textbook.

Where there are too few rows for every level's boards, those nearest the current node keep theirs.
"""

from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from tutor.core.frame import Frame, Status
from tutor.core.move_order import MoveOrder
from tutor.core.steps import Bound
from tutor.core.trace import Trace
from tutor.core.tree import NO_NODE, ROOT
from tutor.core.values import Value
from tutor.explain.games import outcome_text, sees_the_end
from tutor.games.game import Board, short_player_name
from tutor.games.position_tree import PositionTree
from tutor.render.terminal import labels, layout
from tutor.render.terminal.board import (
    CHEQUERED,
    PLAYER_STYLES,
    draw_small_board,
    small_board_size,
)
from tutor.render.terminal.canvas import SPACE, Box, Canvas, Pieces, Style, measure, width_of
from tutor.render.terminal.glyphs import Glyphs
from tutor.render.terminal.highlights import BlankSize, Highlights
from tutor.render.terminal.layout import Spacing, TreeLayout
from tutor.render.terminal.levels import MIN_FIGURE_WIDTH, NodeStyle, PlacedLevel, draw_levels
from tutor.render.terminal.painter import NodePainter, Panning, seat_style

_MAX_SCREEN_NODES = 120
_SPACINGS = [*(Spacing(gap, gap + 1) for gap in (18, 13, 9, 6, 4, 3, 2)), Spacing(1, 1)]
_FIGURE_SPACING = Spacing(2, 3)
_ROWS_BESIDE = 3  # of the text beside a board
_ROWS_UNDER = 2  # of the text under a board


class TextPlacement(Enum):
    """The places for a node's text, from the largest choice to the smallest."""

    ROOMY = auto()  # beside its board: its name and value, its result, and α and β
    TIGHT = auto()  # beside its board: its value, and α and β until it has a result
    UNDER = auto()  # under its board
    NO_BOARD = auto()


class NodeFormat(NamedTuple):
    """One size for the nodes of a game's tree, and the layout of the tree at that size."""

    placement: TextPlacement
    is_spaced: bool  # whether a board has spaces between its cells
    board_width: int
    board_rows: int
    node_width: int
    layout: TreeLayout

    @property
    def has_boards(self) -> bool:
        return self.placement is not TextPlacement.NO_BOARD

    @property
    def has_text_beside(self) -> bool:
        return self.placement in (TextPlacement.ROOMY, TextPlacement.TIGHT)

    @property
    def fits_in_one_row(self) -> bool:
        """Whether a board and its label fit in one row, so that no level need lose its boards."""
        return self.has_text_beside and self.board_rows == 1

    @property
    def full_rows(self) -> int:
        """The height of a level that is drawn in full."""
        if self.has_text_beside:
            return max(self.board_rows, _ROWS_BESIDE)
        return self.board_rows + _ROWS_UNDER

    def count_full_levels(self, level_count: int, height: int) -> int:
        """Return how many levels can be drawn in full, if each of the others takes one row.

        Return -1 if there is not even one row for each.
        """
        spare_rows = height - (2 * level_count - 1)
        return -1 if spare_rows < 0 else min(level_count, spare_rows // (self.full_rows - 1))


class _TextWidths(NamedTuple):
    """The columns that a node's text needs in each placement, and that a move needs."""

    roomy: int
    tight: int
    under: int
    move: int


class GamePlan:
    """The formats in which a game's tree fits a width. They are the same at each step of a pass."""

    def __init__(
        self,
        trace: Trace,
        move_order: MoveOrder,
        width: int | None,
        glyphs: Glyphs,
        blanks: BlankSize,
    ) -> None:
        """Give None as `width` to plan a figure, which is as wide as it needs to be."""
        assert isinstance(trace.tree, PositionTree)
        self._tree = tree = trace.tree
        self._move_order = move_order
        self._glyphs = glyphs
        self._width = width
        self.gutter = 2 + max(
            3, *(width_of(short_player_name(player)) for player in tree.game.players)
        )
        self.levels = move_order.levels(_MAX_SCREEN_NODES if width else layout.MOST_NODES) or []
        self.formats: list[NodeFormat] = []  # from the largest to the smallest
        self._nodes = [node for level in self.levels for node in level]
        if not self._nodes:
            return
        text_widths = self._measure_text(trace, blanks)
        boards = [tree.board(node) for node in self._nodes]
        self._is_chequered = boards[0].style in CHEQUERED
        sizes = {is_spaced: self._board_size(boards, is_spaced) for is_spaced in (True, False)}
        # Only the roomy placement has room for an exam's blanks.
        for placement in [TextPlacement.ROOMY] if blanks.width else TextPlacement:
            if placement is TextPlacement.NO_BOARD:
                self._add_format(placement, True, (0, 0), text_widths)
                continue
            for is_spaced, board_size in sizes.items():
                self._add_format(placement, is_spaced, board_size, text_widths)

    def _measure_text(self, trace: Trace, blanks: BlankSize) -> _TextWidths:
        """Return the widths that the text of any node can need at any step."""
        tree = self._tree
        glyphs = self._glyphs
        ends = [node for node in self._nodes if not self._move_order.drawn_children(node)]
        number = layout.value_width(trace, lambda text: width_of(glyphs.tight(text)), ends)
        number = max(number, len(glyphs.text("-∞")))
        value = number + 1 + len(glyphs.text("≥"))  # after the node's shape
        name = max(width_of(labels.name_beside_board(tree, node)) for node in self._nodes)
        wins = [outcome_text(tree, tree.score(node), True) for node in ends if tree.is_win(node)]
        result = max(map(width_of, ["table", *wins]))
        label = name + 1 + max(value, blanks.width + 1)
        window = max(len("α= β=") + 2 * number, blanks.row_width)
        return _TextWidths(
            roomy=max(result, label, window),
            tight=max(result, value),
            under=max(result, value + 1),
            move=max(width_of(labels.edge_text(tree, node)) for node in self._nodes) + 2,
        )

    def _board_size(self, boards: Sequence[Board], is_spaced: bool) -> tuple[int, int]:
        """Return the width and the height that hold any of these boards."""
        sizes = [small_board_size(board, self._glyphs, is_spaced) for board in boards]
        return max(width for width, _ in sizes), max(height for _, height in sizes)

    def _add_format(
        self,
        placement: TextPlacement,
        is_spaced: bool,
        board_size: tuple[int, int],
        text_widths: _TextWidths,
    ) -> None:
        """Lay the tree out with nodes of this kind, and add that to `formats` if it fits."""
        board_width, board_rows = board_size
        if placement is TextPlacement.ROOMY:
            node_width = board_width + 2 + text_widths.roomy
        elif placement is TextPlacement.TIGHT:
            node_width = board_width + 2 + text_widths.tight
        else:
            node_width = max(board_width, text_widths.under)
        widths = dict.fromkeys(self._nodes, max(node_width, text_widths.move))
        if self._width:
            max_width = self._width - self.gutter - 1
            tree_layout = layout.roomiest_layout(self._move_order, widths, max_width, _SPACINGS)
        else:
            tree_layout = layout.tidy_layout(self._move_order, widths, _FIGURE_SPACING)
        if tree_layout:
            self.formats.append(
                NodeFormat(placement, is_spaced, board_width, board_rows, node_width, tree_layout)
            )

    def best_format(self, height: int) -> NodeFormat | None:
        """Return the format that shows the most boards in this height, or None if none fits."""
        level_count = len(self.levels)
        if 2 * level_count - 1 > height:
            return None

        def levels_with_boards(node_format: NodeFormat) -> int:
            if node_format.fits_in_one_row:
                return level_count
            return node_format.count_full_levels(level_count, height)

        def merit(node_format: NodeFormat) -> tuple[int, bool]:
            # Without spaces, a chequered board looks squashed.
            return levels_with_boards(node_format), node_format.is_spaced and self._is_chequered

        with_boards = [candidate for candidate in self.formats if candidate.has_boards]
        best = max(with_boards, key=merit, default=None)
        if best and levels_with_boards(best) >= min(2, level_count):  # one level would mislead
            return best
        return next((candidate for candidate in self.formats if not candidate.has_boards), None)


@lru_cache(maxsize=8)
def _cached_plan(
    trace: Trace,
    move_order: MoveOrder,
    width: int,
    glyphs: Glyphs,
    blanks: BlankSize,
    is_pass_over: bool,
) -> GamePlan:
    """Return a plan. Until its pass is over a table may reorder moves, so it is then made anew."""
    return GamePlan(trace, move_order, width, glyphs, blanks)


def plan_game(frame: Frame, width: int, glyphs: Glyphs, highlights: Highlights) -> GamePlan:
    """Return the plan of this frame's game for a canvas of this width. Recent plans are cached."""
    blanks = BlankSize.of(highlights.exam)
    is_pass_over = frame.current_pass.outcome is not None
    return _cached_plan(frame.trace, frame.move_order, width, glyphs, blanks, is_pass_over)


class BoardNodeStyle(NodeStyle):
    """Draws a node as its board, with its value and its result beside it or under it."""

    has_room_beside_edges = True

    def __init__(
        self,
        canvas: Canvas,
        frame: Frame,
        highlights: Highlights,
        plan: GamePlan,
        node_format: NodeFormat,
    ) -> None:
        assert isinstance(frame.tree, PositionTree)
        painter = NodePainter(canvas, frame, highlights, knows_leaves=True)
        left = plan.gutter + (canvas.width - plan.gutter - node_format.layout.width) // 2
        super().__init__(painter, frame.move_order, plan.levels, node_format.layout, left)
        self._tree = frame.tree
        self._format = node_format
        self._full_depths = self._choose_full_depths()

    def _choose_full_depths(self) -> range:
        """Return the depths of the levels that are drawn in full: those nearest the focus."""
        level_count = len(self.levels)
        count = self._format.count_full_levels(level_count, self.canvas.height)
        starts_at_root = self.frame.shows_result and self.painter.highlights.selected == NO_NODE
        focus = 0 if starts_at_root else self._tree.depths[self.painter.focus]
        first = max(0, min(focus + 2 - count, level_count - count, focus))
        return range(first, first + count)

    def node_rows(self, depth: int) -> int:
        return self._format.full_rows if depth in self._full_depths else 1

    def column(self, node: int) -> int:
        """Return the column of the middle of a node's board."""
        x = super().column(node)
        if self._format.has_text_beside:
            return x - self._format.node_width // 2 + self._format.board_width // 2
        return x

    def stem_top(self, level: PlacedLevel) -> int:
        if self._format.has_text_beside:  # the text may be taller than the board
            return min(level.y + self._format.board_rows, level.bottom)
        return level.bottom

    def draw_margin(self, level: PlacedLevel) -> None:
        lines = []
        if any(map(self.move_order.drawn_children, level.nodes)):
            mover = self.painter.view(level.nodes[0]).mover
            style = seat_style(mover.seat)
            lines += [(labels.player_name(self._tree, mover), style), (mover.name, style)]
        if level.depth == self.move_order.depth_limit:
            lines.append(("limit" if self.left > 6 else "lim", Style.FAINT))
        for y, (text, style) in enumerate(lines[: level.node_rows], level.y):
            self.canvas.put(1, y, text, style)

    def draw_node(self, node: int, level: PlacedLevel) -> None:
        if level.node_rows == 1 and not self._format.fits_in_one_row:
            self._draw_label_alone(node, level.y)
            return
        width = self._format.board_width
        box = Box(self.column(node) - width // 2, level.y, width, self._format.board_rows)
        is_faded = self.painter.style(node) is Style.FAINT
        draw_small_board(self.canvas, box, self._tree.board(node), self._format.is_spaced, is_faded)
        self.canvas.add_target(box, node)
        if self._format.has_text_beside:
            self._draw_text_beside(node, box.right + 1, level)
        else:
            self._draw_text_under(node, box.bottom)

    def _draw_label_alone(self, node: int, y: int) -> None:
        """Draw a node in one row, followed by the root's α and β, or by a result if that fits."""
        painter = self.painter
        label = self._label(node)
        overhang = measure(label) // 2
        if self._format.has_text_beside:
            overhang = min(overhang, self._format.board_width // 2 + 1)
        start = self.column(node) - overhang
        end = painter.write(start, y, label, node)
        if node == ROOT:
            painter.write(end + 1, y, painter.window(node), node)
        elif self._format.has_text_beside:
            result = self._result(node)
            if end - start + measure(result) < self._format.node_width:
                painter.write(end + 1, y, result, node)

    def _draw_text_under(self, node: int, top: int) -> None:
        painter = self.painter
        max_width = self._format.node_width + self.layout.spacing.siblings - 1
        window = painter.window(node)
        if measure(window) > max_width:
            window = painter.window(node, with_names=False)
        detail = self._result(node)
        if measure(window) <= max_width and self._prefers_window(node, window, detail):
            detail = window
        for y, pieces in enumerate((self._label(node), detail), top):
            painter.write(self.column(node) - measure(pieces) // 2, y, pieces, node)

    def _draw_text_beside(self, node: int, x: int, level: PlacedLevel) -> None:
        painter = self.painter
        top = level.y + max(0, level.node_rows - _ROWS_BESIDE) // 2
        has_bracket = painter.is_highlighted(node) and not painter.exam
        painter.write(x - 1 if has_bracket else x, top, self._label(node), node)
        if level.node_rows == 1:
            return
        result = self._result(node)
        window = painter.window(node)
        if self._format.placement is TextPlacement.ROOMY:
            painter.write(x, top + 1, result, node)
            if window:
                painter.write_window(x, top + 2, window, node)
        elif self._prefers_window(node, window, result):
            variables = window[::2]  # without the spaces between them
            for y, variable in enumerate(variables, top + 1):
                painter.write(x, y, [variable], node)
        else:
            painter.write(x, top + 1, result, node)

    def _prefers_window(self, node: int, window: Pieces, result: Pieces) -> bool:
        """Return whether to show α and β, where there is room only for them or for the result."""
        return bool(window) and (self.painter.status(node) is Status.OPEN or not result)

    def _label(self, node: int) -> Pieces:
        """Return a node's label. Outside the roomy placement it has no name and no space."""
        is_roomy = self._format.placement is TextPlacement.ROOMY
        has_name = is_roomy and bool(labels.name_beside_board(self._tree, node))
        label = self.painter.label(node, with_name=has_name)
        if not is_roomy:
            label = [piece for piece in label if piece != SPACE]
        return self.painter.add_brackets(node, label)

    def _proved_value(self, node: int) -> Value | None:
        """Return the value that the search has proved for a node, or None if none may be shown."""
        state = self.frame.state(node)
        if state is None or node in self.painter.highlights.masked or self.painter.exam:
            return None
        winning_bound = Bound.LOWER if state.v > 0 else Bound.UPPER
        is_won = state.bound is winning_bound and state.v != 0
        if state.bound is Bound.EXACT or (is_won and not self._tree.position.quick_wins):
            return state.v
        return None

    def _result(self, node: int) -> Pieces:
        """Return a node's note, if it has one; or else `X wins` or `draw`, once that is proved."""
        tree = self._tree
        if note := self.painter.note(node):
            return [(self.canvas.glyphs.tight(note), Style.FAINT)]
        is_over = tree.result(node) is not None
        value = tree.score(node) if is_over else self._proved_value(node)
        if value is None:
            return []
        text = outcome_text(tree, value, is_over or sees_the_end(self.frame))
        if not text:
            return []
        if self.painter.style(node) is Style.FAINT:
            return [(text, Style.FAINT)]
        winner = tree.winner(value)
        return [(text, Style.PLAIN if winner is None else PLAYER_STYLES[winner])]

    def finish(self, levels: Sequence[PlacedLevel]) -> Panning:
        """Say what the scores mean, in the corner beside the root if that is free."""
        root_level = levels[0]
        lines = self._legend(root_level.node_rows)
        x = self.canvas.width - 1 - max(map(width_of, lines))
        rows = self.canvas.rows[root_level.y : root_level.y + len(lines)]
        if not any("".join(row[x - 2 :]).strip() for row in rows):
            for y, line in enumerate(lines, root_level.y):
                self.canvas.put(x, y, line, Style.FAINT)
        return Panning()

    def _legend(self, max_rows: int) -> list[str]:
        """Return lines that give the scores of a win, a draw and a loss; or one, for a win."""
        tree = self._tree
        if tree.has_estimates and not tree.reads_evaluations:
            return [f"in {tree.position.unit.plural} for {short_player_name(tree.game.players[0])}"]
        win = tree.game.win
        width = len(str(-win))
        won, drawn, lost = (
            f"{value:>{width}} {outcome_text(tree, value, True)}" for value in (win, 0, -win)
        )
        lines = [won, lost, "less 1 a ply"] if tree.position.quick_wins else [won, drawn, lost]
        if len(lines) > max_rows:
            return [f"({win} means {outcome_text(tree, win, True)})"]
        return lines


def fit_board_style(canvas: Canvas, frame: Frame, highlights: Highlights) -> NodeStyle | None:
    """Return the board style in the best format that fits the whole game, or None.

    A game that is written out for questions gets None unless it has room for boards, because it
    can be drawn like any other tree.
    """
    plan = plan_game(frame, canvas.width, canvas.glyphs, highlights)
    node_format = plan.best_format(canvas.height)
    assert isinstance(frame.tree, PositionTree)
    if node_format and (node_format.has_boards or frame.tree.keeps_board_in_sight):
        return BoardNodeStyle(canvas, frame, highlights, plan, node_format)
    return None


def _figure_format(plan: GamePlan, needs_windows: bool, max_boards: int) -> NodeFormat:
    """Return the largest format that fits a usual page, or else the narrowest that will do."""
    if sum(map(len, plan.levels)) > max_boards:
        return plan.formats[-1]
    placements = [TextPlacement.ROOMY]
    if not needs_windows:
        placements.append(TextPlacement.TIGHT)
    candidates = [candidate for candidate in plan.formats if candidate.placement in placements]
    for candidate in candidates:
        if candidate.layout.width < MIN_FIGURE_WIDTH - plan.gutter:
            return candidate
    return candidates[-1]


def draw_board_figure(
    frame: Frame, glyphs: Glyphs, highlights: Highlights, max_boards: int
) -> Canvas:
    """Return a picture of a game's whole tree, on a canvas that is as large as it needs to be.

    A tree of more than `max_boards` nodes is drawn without boards.
    """
    plan = GamePlan(frame.trace, frame.move_order, None, glyphs, BlankSize())
    node_format = _figure_format(plan, highlights.keeps_windows, max_boards)
    width = max(MIN_FIGURE_WIDTH, node_format.layout.width + plan.gutter + 2)
    level_count = len(plan.levels)
    height = level_count * node_format.full_rows + 2 * (level_count - 1)
    canvas = Canvas(width, height, glyphs)
    draw_levels(BoardNodeStyle(canvas, frame, highlights, plan, node_format))
    return canvas
