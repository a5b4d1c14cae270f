"""A user's own game, from four functions. Whatever they return is checked before it is believed."""

import inspect
import os
from collections.abc import Hashable, Iterable, Mapping, Sequence
from numbers import Real
from textwrap import wrap
from typing import Any

from tutor.core.tree import MAX_LEVELS
from tutor.core.values import Value
from tutor.games.game import Board, Game, Look, Record
from tutor.games.own_data import (
    MOST_MOVES,
    Move,
    board_rows,
    copy_of,
    frozen_key,
    labelled,
    loosely,
    natural_order,
)
from tutor.games.own_evaluation import estimate, read_win, shown, takes
from tutor.system.errors import TutorError
from tutor.system.text import listed, printable, shorten
from tutor.system.user_code import UserCode

State = tuple[Any, bool]  # the user's own, and whether the first player is to move


_NEEDED = {"start": "", "moves": "state", "play": "state, move", "result": "state"}
_OPTIONAL = {"board": "state", "evaluate": "state", "turn": "state"}
_PASS = Move("pass", None)  # all that a player can do while the other moves again
_MOST_ROWS, _MOST_COLUMNS = 20, 60


class OwnGame(Game[State, Move]):
    rules = "Type a move, or choose one from the list."
    is_steady = False  # it may shuffle them

    def __init__(self, source: object) -> None:
        """`source` is a file's path, or anything that has the functions."""
        self._code = code = (
            UserCode.from_file(source) if isinstance(source, str) else UserCode(source)
        )
        self._own = own = self._holder_of_the_functions()
        code.subject = own
        for name, parameters in {**_NEEDED, **_OPTIONAL}.items():
            function, count = getattr(own, name, None), len(parameters.split())
            counts = (0, 1) if name == "start" else (count,)
            if function is not None and not any(takes(function, each) for each in counts):
                raise code.fault(function, f"it must be a function {name}({parameters}).")
        stem = os.path.splitext(code.name)[0] if code.path else "Your game"
        self.title = printable(shorten(str(getattr(own, "TITLE", stem)), 60))
        self.win, self.depth = read_win(code, 1000), getattr(own, "DEPTH", None)
        if self.depth is not None and not (
            type(self.depth) is int and 0 < self.depth <= MAX_LEVELS
        ):
            raise TutorError(f"{code.name}: DEPTH must be None, or from 1 to {MAX_LEVELS}.")
        names = getattr(own, "PLAYERS", ("Player 1", "Player 2"))
        if not isinstance(names, Sequence) or len(names) != 2 or str(names[0]) == str(names[1]):
            raise TutorError(f'{code.name}: PLAYERS must be two names, such as ("X", "O").')
        first, second = (printable(shorten(str(name), 10)) for name in names)
        self.players = first, second
        self.has_evaluation = hasattr(own, "evaluate")

    def _holder_of_the_functions(self) -> Any:
        """The file itself, or the one class in it that has them."""

        def missing(holder: object) -> list[str]:
            return [name for name in _NEEDED if not callable(getattr(holder, name, None))]

        subject = self._code.subject
        if inspect.ismodule(subject) and missing(subject):
            classes = [c for c in vars(subject).values() if inspect.isclass(c) and not missing(c)]
            subject = classes[0] if len(classes) == 1 else subject
        if inspect.isclass(subject):
            subject = self._code.call(subject)
        if lacks := [f"{name}({_NEEDED[name]})" for name in missing(subject)]:
            raise TutorError(
                f"{self._code.name} has no function {listed(lacks, joiner='or')}. "
                "`minimax-tutor template game` prints a game to start from."
            )
        return subject

    def _ask(self, function: Any, state: State, *more: object) -> Any:
        return self._code.call(function, self.for_evaluation(state), *more)

    def for_evaluation(self, state: State) -> object:
        return self._code.call(copy_of, state[0])

    def start(self, position: str, notes: list[str]) -> State:
        start = self._own.start
        if position and not takes(start, 1):
            raise self._code.fault(start, 'to take a position, it must be start(position="").')
        state = self._code.call(start, *([position] if position or not takes(start, 0) else []))
        if state is None:
            raise self._code.fault(start, "it returned None. It must return the first state.")
        first = state, self._said_turn((state, True))
        if not position and (result := self.result(first)) is not None:
            notes.append(
                f"The game is over before its first move, since result gives {result}. "
                "It should give None while the game goes on."
            )
        return first

    def _said_turn(self, state: State) -> bool:
        """Whether the first player is really to move. Without `turn`, they take turns."""
        if (function := getattr(self._own, "turn", None)) is None:
            return state[1]
        found = self._ask(function, state)
        if isinstance(found, bool) or not isinstance(found, Real) or found not in (1, -1):
            wanted = "Return 1 if the first player is to move, and -1 for the second."
            raise self._code.fault(function, f"it returned {shown(found)}. {wanted}")
        return found == 1

    def is_first_players_turn(self, state: State) -> bool:
        return state[1]

    def moves(self, state: State) -> Sequence[Move]:
        if self.result(state) is not None:
            return []
        if self._said_turn(state) != state[1]:
            return [_PASS]
        function, code = self._own.moves, self._code
        found = self._ask(function, state)
        if not isinstance(found, Iterable):
            raise code.fault(function, f"it returned {shown(found)}, and not a list.")
        moves: list[Move] = code.call(labelled, found)
        labels = {move.label for move in moves}
        if not moves:
            problem = f"there is no move at {shown(state[0])}, but result says None there."
        elif len(moves) > MOST_MOVES:
            problem = f"it gave more than {MOST_MOVES:,} moves, which is the limit."
        elif len(labels) < len(moves) or "" in labels or "_at_0x" in moves[0].label:
            problem = "each move must print as a name of its own, as numbers and tuples do."
        else:
            return sorted(moves, key=natural_order) if isinstance(found, set | frozenset) else moves
        raise code.fault(function, problem)

    def play(self, state: State, move: Move) -> State:
        if move is _PASS:
            return state[0], not state[1]
        if (after := self._ask(self._own.play, state, move.own)) is None:
            raise self._code.fault(self._own.play, "it returned None. Return the next state.")
        return after, not state[1]

    def result(self, state: State) -> int | None:
        found = self._ask(self._own.result, state)
        if found is None:
            return None
        if isinstance(found, bool) or not isinstance(found, Real) or found not in (1, 0, -1):
            raise self._code.fault(
                self._own.result,
                f"it returned {shown(found)}. Return 1 if the first player has won, -1 if "
                "the second has, 0 for a draw, and None while the game goes on.",
            )
        return int(float(found))

    def terms(self, state: State) -> Mapping[str, Value]:
        if (function := getattr(self._own, "evaluate", None)) is None:
            return {"the game has no evaluate function": 0}
        found = self._ask(function, state)
        return {"from its evaluate function": estimate(self._code, function, found, self)}

    def key(self, state: State, plies_left: int | None) -> Hashable:
        return self._code.call(frozen_key, state[0]), state[1]

    def label(self, state: State, move: Move) -> str:
        return move.label

    def read_record(self, text: str, notes: list[str]) -> Record:
        words, depth = [""], 0
        for character in text:
            depth += (character in "([") - (character in ")]")
            if depth <= 0 and (character.isspace() or character in ",;"):
                words.append("")
            else:
                words[-1] += character
        return Record([word for word in words if word])

    def read_move(self, state: State, typed: str) -> Move | None:
        moves = self.moves(state)
        found = [move for move in moves if move.label == typed]
        found = found or [move for move in moves if loosely(move.label) == loosely(typed)]
        return found[0] if len(found) == 1 else None

    def board(self, state: State, last: Move | None) -> Board:
        if (function := getattr(self._own, "board", None)) is None:
            lines = wrap(shorten(self._code.call(str, state[0]), 90), 30)
            return Board(Look.TEXT, [*map(printable, lines)] or [""], pieces=("", ""))
        found = self._ask(function, state)
        if not isinstance(found, Iterable):
            raise self._code.fault(function, "it must return text, or a list of rows.")
        rows, is_grid = self._code.call(board_rows, found)
        first, second = (name[:1].upper() + name[:1].lower() for name in self.players)
        first, second = ("X", "O") if first == second else (first, second)
        board = Board(Look.GRID if is_grid else Look.TEXT, rows, pieces=(first, second))
        if len(rows) > _MOST_ROWS or board.width > _MOST_COLUMNS:
            limit = f"a board can have {_MOST_ROWS} rows of {_MOST_COLUMNS} characters."
            raise self._code.fault(function, limit)
        return board
