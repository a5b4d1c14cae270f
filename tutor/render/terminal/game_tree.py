"""A small game's whole tree, with a board for each node as in a textbook.

Where there are too few rows for every level's boards, those nearest the current node keep theirs.
"""

from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from tutor.core.frame import Frame, Status
from tutor.core.move_order import MoveOrder
from tutor.core.steps import Bound
from tutor.core.trace import Trace
from tutor.core.tree import MIN, ROOT
from tutor.explain.games import in_a_word, sees_the_end, short_name
from tutor.games.position_tree import PositionTree
from tutor.render.terminal import labels, layout
from tutor.render.terminal.board import CHEQUERED, SIDE_INKS, draw_small, small_size
from tutor.render.terminal.canvas import Box, Canvas, Pieces, Style, Target, measure, width_of
from tutor.render.terminal.glyphs import ASCII, UNICODE, Glyphs
from tutor.render.terminal.highlights import Highlights
from tutor.render.terminal.layout import Layout, Spacing
from tutor.render.terminal.painter import KIND_INKS, Painter

_MOST_NODES = 120
_SPACINGS = [Spacing(gap, gap + (gap > 1), 0) for gap in (18, 13, 9, 6, 4, 3, 2, 1)]
_MOST_EDGE_ROWS = 5


class Words(Enum):
    """Where a node's writing goes."""

    ROOMY = "beside its board: its name and value, its result, and α and β"
    TIGHT = "beside its board: its value, and α and β until it has a result"
    UNDER = "under its board"
    ALONE = "with no board"


class Form(NamedTuple):
    words: Words
    is_spaced: bool
    board: tuple[int, int]
    width: int  # of a node
    layout: Layout

    @property
    def is_beside(self) -> bool:
        return self.words in (Words.ROOMY, Words.TIGHT)

    @property
    def is_one_row(self) -> bool:
        """Then no level need lose its boards."""
        return self.is_beside and self.board[1] == 1

    @property
    def rows(self) -> int:
        """Of a level with its boards."""
        return max(self.board[1], 3) if self.is_beside else self.board[1] + 2

    def boarded(self, levels: int, height: int) -> int:
        """How many levels can have boards, if each of the others takes a row."""
        spare = height - (2 * levels - 1)
        return -1 if spare < 0 else min(levels, spare // (self.rows - 1))


class Survey:
    """What is the same at every step of a pass."""

    def __init__(
        self,
        trace: Trace,
        move_order: MoveOrder,
        width: int | None,
        is_ascii: bool,
        blanks: tuple[int, int],
        *_: object,
    ) -> None:
        """With no `width`, it is for a figure, which is as wide as it needs to be."""
        tree, glyphs = trace.tree, ASCII if is_ascii else UNICODE
        assert isinstance(tree, PositionTree)
        self.levels, self.forms = (
            move_order.levels(_MOST_NODES if width else layout.MOST_NODES) or [],
            list[Form](),
        )
        self.gutter = 2 + max(3, *(width_of(short_name(each)) for each in tree.game.players))
        nodes = [node for level in self.levels for node in level]
        if not nodes:
            return
        ends = [node for node in nodes if not move_order.drawn_children(node)]
        digits = layout.value_width(trace, lambda text: width_of(glyphs.tight(text)), ends)
        digits = max(digits, len(glyphs.text("-∞")))
        name = max(width_of(labels.short_name(tree, node)) for node in nodes)
        move = max(width_of(labels.edge_text(tree, node)) for node in nodes) + 2
        won = (in_a_word(tree, tree.score(node), True) for node in ends if tree.is_win(node))
        result, value = max([len("table"), *map(width_of, won)]), digits + 2 + is_ascii
        blank, abreast = blanks
        roomy = max(result, name + 1 + max(value, blank + 1), 2 * digits + 5, abreast * (blank + 2))
        boards = [*map(tree.board, nodes)]
        self._is_chequered = boards[0].look in CHEQUERED
        for words, is_spaced in [(w, s) for w in Words for s in (True, False)][:-1]:
            sizes = [small_size(board, glyphs, is_spaced) for board in boards]
            board = (
                (0, 0)
                if words is Words.ALONE
                else (max(w for w, _ in sizes), max(h for _, h in sizes))
            )
            across = {
                Words.ROOMY: board[0] + 2 + roomy,
                Words.TIGHT: board[0] + 2 + max(result, value),
            }.get(words, max(board[0], value + 1, result))
            widths = dict.fromkeys(nodes, max(across, move))
            found: Layout | None = layout.tidy(move_order, widths, _SPACINGS[-2])
            if width:
                found = layout.roomiest(move_order, widths, width - self.gutter - 1, _SPACINGS)
            if found and (words is Words.ROOMY or not blank):
                self.forms.append(Form(words, is_spaced, board, across, found))

    def best(self, height: int) -> Form | None:
        """With as many boards as there can be. One level of them alone would mislead."""
        count = len(self.levels)

        def merit(form: Form) -> tuple[int, bool]:
            """Without spaces, a chequered board is squashed."""
            boarded = form.boarded(count, height)
            return (
                count if form.is_one_row and boarded >= 0 else boarded,
                form.is_spaced and self._is_chequered,
            )

        boarded = [each for each in self.forms if each.words is not Words.ALONE]
        form = max(boarded, key=merit, default=None)
        if form and form.boarded(count, height) >= (0 if form.is_one_row else min(2, count)):
            return form
        alone = (each for each in self.forms if each.words is Words.ALONE)
        return next(alone, None) if 2 * count - 1 <= height else None

    def rows_wanted(self, form: Form) -> int:
        return len(self.levels) * (form.rows + 1) - 1


_survey = lru_cache(maxsize=8)(Survey)


def survey_of(frame: Frame, width: int, glyphs: Glyphs, marks: Highlights) -> Survey:
    blanks = (marks.paper.widest, marks.paper.abreast) if marks.paper else (0, 0)
    is_settled = frame.current_pass.outcome is not None  # until then a table may reorder moves
    return _survey(frame.trace, frame.move_order, width, glyphs.is_ascii, blanks, is_settled)


def draw_game_tree(
    canvas: Canvas, frame: Frame, marks: Highlights, survey: Survey, form: Form
) -> None:
    _GameView(canvas, frame, marks, survey, form).draw()


class _GameView:
    def __init__(
        self, canvas: Canvas, frame: Frame, marks: Highlights, survey: Survey, form: Form
    ) -> None:
        assert isinstance(frame.tree, PositionTree)
        self.canvas, self.frame, self.tree = canvas, frame, frame.tree
        self.levels, self.form = survey.levels, form
        self.painter = Painter(canvas, frame, marks, has_room_beside=True, knows_leaves=True)
        self.left = survey.gutter + (canvas.width - survey.gutter - form.layout.width) // 2
        count = len(self.levels)
        kept = form.boarded(count, canvas.height)
        focus = ROOT if frame.shows_result and marks.selected < 0 else self.painter.focus
        first = max(
            0, min(self.tree.depths[focus] + 2 - kept, count - kept, self.tree.depths[focus])
        )
        self.in_full = range(first, first + kept)

    def _x(self, node: int) -> int:
        """Of its edges: the middle of its board."""
        form, x = self.form, self.left + self.form.layout.xs[node]
        return x - form.width // 2 + form.board[0] // 2 if form.is_beside else x

    def draw(self) -> None:
        canvas, count = self.canvas, len(self.levels)
        rows = [self.form.rows if depth in self.in_full else 1 for depth in range(count)]
        edge = max(1, min((canvas.height - sum(rows)) // max(count - 1, 1), _MOST_EDGE_ROWS))
        top = y = max(0, canvas.height - sum(rows) - edge * (count - 1)) // 2
        for depth, level in enumerate(self.levels):
            self._name_level(level, y, rows[depth])
            for node in level:
                if children := [
                    (each, self._x(each)) for each in self.frame.move_order.drawn_children(node)
                ]:
                    between = range(y + rows[depth], y + rows[depth] + edge)
                    self.painter.family(node, self._x(node), between, children)
                    if self.form.is_beside:  # its words may be taller than its board
                        gap = range(y + self.form.board[1], between.start)
                        self.painter.stem(node, self._x(node), gap, [each for each, _ in children])
            for node in sorted(level, key=self.painter.is_marked):
                self._node(node, y, rows[depth])
            y += rows[depth] + edge
        self.painter.write_edge_notes()
        self._legend(top, rows[0])

    def _name_level(self, level: list[int], y: int, rows: int) -> None:
        move_order, kind = self.frame.move_order, self.tree.kinds[level[0]]
        names = [short_name(self.tree.game.players[kind is MIN]), kind.name]
        names = names if any(map(move_order.drawn_children, level)) else []
        for row, name in enumerate(names[:rows], y):
            self.canvas.put(1, row, name, KIND_INKS[kind])
        if self.tree.depths[level[0]] == move_order.depth_limit and len(names) < rows:
            self.canvas.put(1, y + len(names), "limit"[: 5 if self.left > 6 else 3], Style.FAINT)

    def _legend(self, y: int, rows: int) -> None:
        """In the corner beside the root, if it is free."""
        win, tree = self.tree.game.win, self.tree
        lines = [
            f"{value:>{len(str(-win))}} {in_a_word(tree, value, True)}" for value in (win, 0, -win)
        ]
        if tree.position.quick_wins:
            lines[1] = "less 1 a ply"
            lines[1:] = lines[:0:-1]
        lines = lines if rows >= len(lines) else [f"({win} means {in_a_word(tree, win, True)})"]
        x = self.canvas.width - 1 - max(map(width_of, lines))
        if all(not "".join(row[x - 2 :]).strip() for row in self.canvas.rows[y : y + len(lines)]):
            for row, line in enumerate(lines, y):
                self.canvas.put(x, row, line, Style.FAINT)

    def _result(self, node: int) -> Pieces:
        """`X wins` or `draw`, once that is proved; or the node's note."""
        tree, frame, painter = self.tree, self.frame, self.painter
        state, value, is_sure = frame.state(node), None, sees_the_end(frame)
        if tree.result(node) is not None:
            value, is_sure = tree.score(node), True
        elif state and node not in painter.marks.masked and not painter.paper:
            best = Bound.LOWER if state.v > 0 else Bound.UPPER
            is_won = state.bound is best and state.v != 0 and not tree.position.quick_wins
            value = state.v if state.bound is Bound.EXACT or is_won else None
        if (note := labels.note(frame, node)) or value is None:
            return [(self.canvas.glyphs.tight(note), Style.FAINT)] if note else []
        winner, word = tree.winner(value), in_a_word(tree, value, is_sure)
        ink = Style.FAINT if painter.ink(node) is Style.FAINT else SIDE_INKS[winner]
        return [(word, Style.PLAIN if ink is Style.STRONG else ink)] if word else []

    def _node(self, node: int, y: int, rows: int) -> None:
        form, painter, x = self.form, self.painter, self._x(node)
        is_roomy = form.words is Words.ROOMY
        label, result = painter.label(node, named=is_roomy), self._result(node)
        if not is_roomy and not painter.is_drawn_as_leaf(node):
            label = [piece for piece in label if piece[0] != " "]
        label, window = painter.bracketed(node, label), painter.window(node)
        if rows == 1 and not form.is_one_row:
            start = x - min(measure(label) // 2, form.board[0] // 2 + 1 if form.is_beside else 99)
            end = painter.write(start, y, label, node)
            if node == ROOT or (form.is_beside and end - start + measure(result) < form.width):
                painter.write(end + 1, y, window if node == ROOT else result, node)
            return
        board = Box(x - form.board[0] // 2, y, *form.board)
        is_faded = painter.ink(node) is Style.FAINT
        draw_small(self.canvas, board, self.tree.board(node), form.is_spaced, is_faded)
        columns = range(board.x, board.right)
        self.canvas.targets += [Target(row, columns, node) for row in range(y, board.bottom)]
        is_open = painter.status(node) is Status.OPEN
        if not form.is_beside:
            if measure(window) > form.width + form.layout.spacing.siblings - 1:
                window = painter.window(node, is_bare=True)
            fits = measure(window) < form.width + form.layout.spacing.siblings
            detail = window if window and fits and (is_open or not result) else result
            for row, pieces in enumerate((label, detail), board.bottom):
                painter.write(x - measure(pieces) // 2, row, pieces, node)
            return
        x, top = board.right + 1, y + max(0, rows - 3) // 2
        painter.write(x - (label[0][0][:1] in "[{" and not painter.paper), top, label, node)
        if rows == 1:
            return
        if is_roomy:
            painter.write(x, top + 1, result, node)
            if window:
                painter.write_window(x, top + 2, window, node)
            return
        lines = (
            [[piece] for piece in window[::2]] if window and (is_open or not result) else [result]
        )
        for row, pieces in enumerate(lines, top + 1):
            painter.write(x, row, pieces, node)
