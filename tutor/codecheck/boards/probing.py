"""A learner's function as a player: what it chooses on a board, and finding out how to ask it."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from tutor.codecheck.analysis.search_kinds import is_cs50_minimax
from tutor.codecheck.analysis.source import FunctionScope
from tutor.codecheck.boards.result_formats import (
    BoardNotation,
    BoardResultFormat,
    possible_move_formats,
    possible_score_formats,
)
from tutor.codecheck.call_strategies.board_formats import BoardFormat, possible_board_formats
from tutor.codecheck.call_strategies.tictactoe import (
    CS50_FORMAT,
    BoardStrategy,
    BoardStrategyFinder,
    PlayerSetup,
)
from tutor.codecheck.call_traces import TracedCall, traced_calls
from tutor.codecheck.cases import boards
from tutor.codecheck.crashes import Crash
from tutor.codecheck.harness.call_graph import normalize_name
from tutor.codecheck.harness.protocol import JsonObject
from tutor.codecheck.results import describe_result
from tutor.codecheck.sandbox.budget import CallBudget

_STEPS_PER_PROBE = 300_000
_STEPS_PER_BOARD = 12_000_000
_USUALLY = 0.6
_MUST_RETURN_MOVE = re.compile(r"(best|optimal|ai|computer|bot|choose|find|get|pick)(next)?move")
_MAX_SETUPS_PER_FORMAT = 4
_MAX_FORMATS = 4


class MoveChoice(NamedTuple):
    """What a function chose on one board."""

    moves: list[int]  # a function that only scores may give several the best score
    result_text: str = ""  # what it returned, or the best score
    crash: Crash | None = None
    board_after: str = ""  # the board as it left it

    def is_right(self, cells: str) -> bool:
        """Return whether it chose a move, and every move that it chose is a best one."""
        return bool(self.moves) and set(self.moves) <= set(boards.best_moves(cells))


class BoardCaller:
    """Calls a function on boards with one strategy, and remembers the replies."""

    def __init__(self, budget: CallBudget, strategy: BoardStrategy) -> None:
        self.budget = budget
        self.strategy = strategy
        self._replies: dict[str, JsonObject] = {}

    def reply(self, cells: str, step_limit: int = _STEPS_PER_PROBE) -> JsonObject:
        """Return the child's reply for this board, calling the function only the first time."""
        if cells not in self._replies:
            self._replies[cells] = self.budget.call(self.strategy.request_for(cells), step_limit)
        return self._replies[cells]

    def quiet_reply(self) -> JsonObject:
        """Return the reply for one fixed board, with O to move, that any program must search."""
        return self.reply(boards.quiet_board("O"))

    def trace(self, cells: str) -> list[TracedCall]:
        """Return each call that the function's search makes on this board."""
        request = {**self.strategy.request_for(cells), "trace": True}
        return traced_calls(self.budget.call(request, _STEPS_PER_PROBE))

    def first_mark_placed(self, turn: str) -> str:
        """Return the mark that the search first adds on this player's turn, or "" if unseen."""
        cells = boards.quiet_board(turn)
        visited = self.reply(cells).get("visited", [])
        if len(visited) < 3 or any("?" in board for board in visited):
            return ""
        for move in boards.empty_cells(cells):
            for mark in "XO":
                if boards.after_move(cells, move, mark) == visited[1]:
                    return mark
        return ""

    def crashes_on_any_board(self) -> bool:
        """Return whether the function crashes as it would on a board in any format."""
        crash = Crash.from_reply(self.quiet_reply())
        return crash is not None and crash.happens_on_any_input

    def choose(
        self, cells: str, result_format: BoardResultFormat, step_limit: int = _STEPS_PER_BOARD
    ) -> MoveChoice:
        """Return the move that the function makes on this board, or those that it scores best."""
        if result_format.is_score_only:
            return self._choose_by_scores(cells, result_format, step_limit)
        reply = self.reply(cells, step_limit)
        move = result_format.read_move(cells, reply)
        crash = Crash.from_reply(reply)
        return MoveChoice(
            moves=[] if move is None or crash else [move],
            result_text=describe_result(reply.get("result")),
            crash=crash,
            board_after=reply.get("board_after", ""),
        )

    def _choose_by_scores(
        self, cells: str, result_format: BoardResultFormat, step_limit: int
    ) -> MoveChoice:
        scores = {}
        board_after = cells
        for move in boards.empty_cells(cells):
            child = boards.after_move(cells, move)
            reply = self.reply(child, step_limit)
            score = result_format.read_score(reply)
            if score is None:
                return MoveChoice([], describe_result(reply.get("result")), Crash.from_reply(reply))
            scores[move] = score
            if reply["board_after"] != child:
                board_after = reply["board_after"]
        best_score = max(scores.values())
        return MoveChoice(
            moves=[move for move in scores if scores[move] == best_score],
            result_text=f"{best_score * result_format.score_sign + 0:g}",
            board_after=board_after,
        )


class ProbedPlayer(NamedTuple):
    """A way to make a function play one side, and how it fared on the probe boards."""

    mark: str
    caller: BoardCaller
    result_format: BoardResultFormat
    share_right: float
    share_legal: float
    # Its search was seen to make this side's moves; or none was seen, but it was always right.
    plays_this_side: bool

    @property
    def is_always_right(self) -> bool:
        return self.share_right == 1

    def is_better_than(self, other: "ProbedPlayer") -> bool:
        return (self.share_right, self.share_legal) > (other.share_right, other.share_legal)


def _probe_player(caller: BoardCaller, mark: str, result_format: BoardResultFormat) -> ProbedPlayer:
    probes = boards.probe_boards(mark)
    choices = {cells: caller.choose(cells, result_format, _STEPS_PER_PROBE) for cells in probes}
    share_right = sum(choice.is_right(cells) for cells, choice in choices.items()) / len(probes)
    share_legal = sum(bool(choice.moves) for choice in choices.values()) / len(probes)
    # A function that scores is asked about the boards that follow this side's moves.
    turn = boards.opponent(mark) if result_format.is_score_only else mark
    placed = caller.first_mark_placed(turn)
    return ProbedPlayer(
        mark=mark,
        caller=caller,
        result_format=result_format,
        share_right=share_right,
        share_legal=share_legal,
        plays_this_side=placed == turn or (share_right == 1 and not placed),
    )


def _best_player(caller: BoardCaller, mark: str) -> ProbedPlayer | None:
    """Return the player with the result format that makes the most sense, or None if none does.

    A format with a move is preferred, so that a right score cannot hide a wrong move.
    """

    def usually_legal(formats: Iterator[BoardResultFormat]) -> list[ProbedPlayer]:
        probed = (_probe_player(caller, mark, result_format) for result_format in formats)
        return [player for player in probed if player.share_legal >= _USUALLY]

    replies = [caller.reply(cells) for cells in boards.probe_boards(mark)]
    players = usually_legal(possible_move_formats(replies))
    returns_numbers = all(type(reply.get("result")) in (int, float) for reply in replies)
    if _MUST_RETURN_MOVE.search(normalize_name(caller.strategy.plan.function.name)):
        if returns_numbers and not players:  # however wrong they are, they are meant as cells
            is_from_one = caller.strategy.board_format.counts_from_one
            notation = BoardNotation.CELL_FROM_1 if is_from_one else BoardNotation.CELL_FROM_0
            return _probe_player(caller, mark, BoardResultFormat(notation))
    elif not players or (returns_numbers and all(player.share_legal < 1 for player in players)):
        players += usually_legal(possible_score_formats(replies))
    return max(players, key=lambda player: (player.share_legal, player.share_right), default=None)


class BoardProber:
    """Tries board formats and call strategies until the function is seen to play."""

    def __init__(self, budget: CallBudget, scope: FunctionScope) -> None:
        self._budget = budget
        self._scope = scope
        self._finder = BoardStrategyFinder(scope)
        self.reading_caller: BoardCaller | None = None  # with which it was seen to read a board
        self.crashes: list[Crash] = []

    def find_players(self) -> list[ProbedPlayer]:
        """Return a player for each side that the function can be asked to play."""
        if is_cs50_minimax(self._scope):
            return self._cs50_players()
        first_players: list[ProbedPlayer] = []
        for board_format in islice(self._readable_formats(), _MAX_FORMATS):
            players = self._players_for(board_format)
            if players and all(player.is_always_right for player in players):
                return players
            if not players and self.reading_caller and self.reading_caller.crashes_on_any_board():
                return []
            first_players = first_players or players
        return first_players

    def _cs50_players(self) -> list[ProbedPlayer]:
        caller = BoardCaller(self._budget, next(self._finder.strategies(CS50_FORMAT)))
        self.reading_caller = caller
        result_format = BoardResultFormat(BoardNotation.ROW_COLUMN)
        players = (_probe_player(caller, mark, result_format) for mark in "XO")
        return [player._replace(plays_this_side=True) for player in players]

    def _readable_formats(self) -> Iterator[BoardFormat]:
        """Yield each board format that the function is seen to read.

        If it leaves something unknown in a cell, that is most likely its own sign for an empty one.
        But it may be a mistake, so such a format is yielded if no other can be read.
        """
        fallback = None
        for board_format in possible_board_formats(self._scope):
            if self._budget.is_spent:
                break
            strategies = self._first_strategy_per_setup(board_format)
            callers = (BoardCaller(self._budget, strategy) for strategy in strategies)
            caller = next(filter(self._reads_the_board, callers), None)
            if caller is None:
                continue
            if "?" in caller.quiet_reply()["board_after"]:
                fallback = fallback or caller
            else:
                self.reading_caller = self.reading_caller or caller
                yield board_format
        if fallback and not self.reading_caller:
            self.reading_caller = fallback
            yield fallback.strategy.board_format

    def _first_strategy_per_setup(self, board_format: BoardFormat) -> list[BoardStrategy]:
        """Return one strategy for each way of setting what lies outside the parameters."""
        by_setup: dict[PlayerSetup, BoardStrategy] = {}
        for strategy in self._finder.strategies(board_format):
            by_setup.setdefault(strategy.player_setup, strategy)
        return [*by_setup.values()][:_MAX_SETUPS_PER_FORMAT]

    def _reads_the_board(self, caller: BoardCaller) -> bool:
        """Return whether the function understands the board that it is given. Note any crash."""
        reply = caller.quiet_reply()
        crash = Crash.from_reply(reply)
        if crash:
            self.crashes.append(crash)
        if caller.first_mark_placed("O"):
            return True
        if crash or any("?" in board for board in (reply["board_after"], *reply["visited"][1:])):
            return False
        # It may convert the board to a format of its own, so that none is seen in its search.
        if reply["steps"] <= 100 or len(reply["visited"]) != 1:
            return False
        players = (_best_player(caller, mark) for mark in "XO")
        return any(player and player.is_always_right for player in players)

    def _players_for(self, board_format: BoardFormat) -> list[ProbedPlayer]:
        """Return the best player for each side, among the strategies for this board format."""
        best: dict[str, ProbedPlayer] = {}
        unsettled = ["X", "O"]
        for strategy in self._finder.strategies(board_format):
            caller = BoardCaller(self._budget, strategy)
            hides_its_boards = len(caller.quiet_reply().get("visited", ())) == 1
            if not (hides_its_boards or any(caller.first_mark_placed(m) == m for m in "XO")):
                continue
            for mark in unsettled:
                player = _best_player(caller, mark)
                if player is None or not player.plays_this_side:
                    continue
                if mark not in best or player.is_better_than(best[mark]):
                    best[mark] = player
            unsettled = [m for m in unsettled if m not in best or not best[m].is_always_right]
            if self._budget.is_spent or not unsettled:
                break
        return [*best.values()]
