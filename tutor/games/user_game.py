"""A user's own game, from four functions. Whatever they return is checked before it is believed."""

import inspect
import os
from collections.abc import Hashable, Iterable, Mapping, Sequence
from numbers import Real
from textwrap import wrap
from typing import Any

from tutor.core.tree import MAX_LEVELS
from tutor.core.values import Value
from tutor.games.game import Board, BoardStyle, GameRecord, GameRules
from tutor.games.user_data import (
    MAX_MOVES,
    UserMove,
    board_rows,
    copy_state,
    hashable_key,
    label_moves,
    natural_sort_key,
    normalise_label,
)
from tutor.games.user_evaluation import (
    accepts_arguments,
    read_win_score,
    short_repr,
    validate_evaluation,
)
from tutor.system.errors import TutorError
from tutor.system.text import listed, printable, shorten
from tutor.system.user_code import UserCode

# The user's own state, and whether the first player is to move. Turns strictly alternate here, so
# a player passes whenever the user's `turn` says that the other moves again.
UserState = tuple[Any, bool]

# The functions that a user writes, with their parameters.
_REQUIRED_FUNCTIONS = {"start": "", "moves": "state", "play": "state, move", "result": "state"}
_OPTIONAL_FUNCTIONS = {"board": "state", "evaluate": "state", "turn": "state"}
_PASS = UserMove("pass", None)
_DEFAULT_WIN_SCORE = 1000
_MAX_BOARD_ROWS = 20
_MAX_BOARD_COLUMNS = 60


def _missing_functions(namespace: object) -> list[str]:
    """Return the names of the required functions that a module, class or object lacks."""
    return [name for name in _REQUIRED_FUNCTIONS if not callable(getattr(namespace, name, None))]


def _find_game_object(code: UserCode) -> Any:
    """Return what has the game's functions: the user's module, or an instance of their class.

    Raises TutorError if a required function is missing.
    """
    namespace = code.namespace
    if inspect.ismodule(namespace) and _missing_functions(namespace):
        classes = [value for value in vars(namespace).values() if inspect.isclass(value)]
        game_classes = [cls for cls in classes if not _missing_functions(cls)]
        if len(game_classes) == 1:
            namespace = game_classes[0]
    if inspect.isclass(namespace):
        namespace = code.call(namespace)
    if missing := _missing_functions(namespace):
        signatures = [f"{name}({_REQUIRED_FUNCTIONS[name]})" for name in missing]
        raise TutorError(
            f"{code.name} has no function {listed(signatures, joiner='or')}. "
            "`minimax-tutor template game` prints a game to start from."
        )
    return namespace


def _validate_signatures(code: UserCode) -> None:
    """Raise TutorError if one of the game's functions takes the wrong number of arguments."""
    for name, parameters in {**_REQUIRED_FUNCTIONS, **_OPTIONAL_FUNCTIONS}.items():
        function = getattr(code.namespace, name, None)
        # `start` may take a position.
        counts = (0, 1) if name == "start" else (len(parameters.split()),)
        if function is not None and not any(accepts_arguments(function, n) for n in counts):
            raise code.error_in(function, f"it must be a function {name}({parameters}).")


def _read_title(code: UserCode) -> str:
    """Return the game's TITLE, or else the name of its file."""
    default = os.path.splitext(code.name)[0] if code.path else "Your game"
    return printable(shorten(str(getattr(code.namespace, "TITLE", default)), 60))


def _read_depth(code: UserCode) -> int | None:
    """Return the game's DEPTH, or None if it sets none. Raises TutorError if it is unusable."""
    depth = getattr(code.namespace, "DEPTH", None)
    if depth is None or (type(depth) is int and 0 < depth <= MAX_LEVELS):
        return depth
    raise TutorError(f"{code.name}: DEPTH must be None, or from 1 to {MAX_LEVELS}.")


def _read_players(code: UserCode) -> tuple[str, str]:
    """Return the game's PLAYERS, or the usual names. Raises TutorError unless they are two."""
    names = getattr(code.namespace, "PLAYERS", ("Player 1", "Player 2"))
    if not isinstance(names, Sequence) or len(names) != 2 or str(names[0]) == str(names[1]):
        raise TutorError(f'{code.name}: PLAYERS must be two names, such as ("X", "O").')
    first, second = (printable(shorten(str(name), 10)) for name in names)
    return first, second


def _is_number_among(value: object, allowed: tuple[int, ...]) -> bool:
    """Return whether a value is one of these numbers. True and False do not count as numbers."""
    return isinstance(value, Real) and not isinstance(value, bool) and value in allowed


class UserGame(GameRules[UserState, UserMove]):
    """The rules of a game that a user wrote. Any method raises TutorError if their code fails."""

    rules = "Type a move, or choose one from the list, then press Enter."
    is_steady = False  # the user's `moves` may shuffle them

    def __init__(self, source: object) -> None:
        """Load a game from a file's path, or from anything that has the functions."""
        code = UserCode.from_file(source) if isinstance(source, str) else UserCode(source)
        self._code = code
        self._functions = _find_game_object(code)
        code.namespace = self._functions
        _validate_signatures(code)
        self.title = _read_title(code)
        self.win = read_win_score(code, _DEFAULT_WIN_SCORE)
        self.depth = _read_depth(code)
        self.players = _read_players(code)
        self.has_evaluation = hasattr(self._functions, "evaluate")

    def _call_on_copy(self, function: Any, state: UserState, *arguments: object) -> Any:
        """Call one of the user's functions, giving it a copy of their own state."""
        return self._code.call(function, self.evaluation_input(state), *arguments)

    def evaluation_input(self, state: UserState) -> object:
        user_state, _ = state
        return self._code.call(copy_state, user_state)

    def start(self, position: str, notes: list[str]) -> UserState:
        start = self._functions.start
        if position and not accepts_arguments(start, 1):
            raise self._code.error_in(start, 'to take a position, it must be start(position="").')
        if position or not accepts_arguments(start, 0):
            user_state = self._code.call(start, position)
        else:
            user_state = self._code.call(start)
        if user_state is None:
            raise self._code.error_in(start, "it returned None. It must return the first state.")
        state = user_state, self._turn_by_users_rules((user_state, True))
        if not position and (result := self.result(state)) is not None:
            notes.append(
                f"The game is over before its first move, since result gives {result}. "
                "It should give None while the game goes on."
            )
        return state

    def _turn_by_users_rules(self, state: UserState) -> bool:
        """Return whether the user's `turn` gives the move to the first player.

        If they wrote no `turn`, the players alternate.
        """
        function = getattr(self._functions, "turn", None)
        if function is None:
            return self.is_first_players_turn(state)
        turn = self._call_on_copy(function, state)
        if not _is_number_among(turn, (1, -1)):
            advice = "Return 1 if the first player is to move, and -1 for the second."
            raise self._code.error_in(function, f"it returned {short_repr(turn)}. {advice}")
        return bool(turn == 1)

    def is_first_players_turn(self, state: UserState) -> bool:
        return state[1]

    def moves(self, state: UserState) -> Sequence[UserMove]:
        """Return the user's moves, sorted if they are a set; or a pass if the other goes again."""
        if self.result(state) is not None:
            return []
        if self._turn_by_users_rules(state) != self.is_first_players_turn(state):
            return [_PASS]
        function = self._functions.moves
        returned = self._call_on_copy(function, state)
        if not isinstance(returned, Iterable):
            problem = f"it returned {short_repr(returned)}, and not a list."
            raise self._code.error_in(function, problem)
        moves: list[UserMove] = self._code.call(label_moves, returned)
        self._validate_moves(moves, state)
        if isinstance(returned, set | frozenset):
            moves.sort(key=natural_sort_key)
        return moves

    def _validate_moves(self, moves: list[UserMove], state: UserState) -> None:
        """Raise TutorError if there are no moves or too many, or if their labels are unusable."""
        user_state, _ = state
        labels = {move.label for move in moves}
        if not moves:
            problem = f"there is no move at {short_repr(user_state)}, but result returns None."
        elif len(moves) > MAX_MOVES:
            problem = f"it gave more than {MAX_MOVES:,} moves, which is the limit."
        elif len(labels) < len(moves) or "" in labels or "_at_0x" in moves[0].label:
            # The last is Python's default repr, which holds an address that differs at each call.
            problem = "each move must print as a name of its own, as numbers and tuples do."
        else:
            return
        raise self._code.error_in(self._functions.moves, problem)

    def play(self, state: UserState, move: UserMove) -> UserState:
        user_state, is_first_players_turn = state
        if move is not _PASS:
            function = self._functions.play
            user_state = self._call_on_copy(function, state, move.original)
            if user_state is None:
                raise self._code.error_in(function, "it returned None. Return the next state.")
        return user_state, not is_first_players_turn

    def result(self, state: UserState) -> int | None:
        result = self._call_on_copy(self._functions.result, state)
        if result is None:
            return None
        if not _is_number_among(result, (1, 0, -1)):
            raise self._code.error_in(
                self._functions.result,
                f"it returned {short_repr(result)}. Return 1 if the first player has won, -1 if "
                "the second has, 0 for a draw, and None while the game goes on.",
            )
        return int(float(result))

    def terms(self, state: UserState) -> Mapping[str, Value]:
        """Return the value of the user's `evaluate` as the only term, or 0 if they wrote none."""
        function = getattr(self._functions, "evaluate", None)
        if function is None:
            return {"the game has no evaluate function": 0}
        returned = self._call_on_copy(function, state)
        value = validate_evaluation(self._code, function, returned, self)
        return {"from its evaluate function": value}

    def key(self, state: UserState, plies_left: int | None) -> Hashable:
        user_state, is_first_players_turn = state
        return self._code.call(hashable_key, user_state), is_first_players_turn

    def label(self, state: UserState, move: UserMove) -> str:
        return move.label

    def read_record(self, text: str, notes: list[str]) -> GameRecord:
        """Split moves at spaces, commas and semicolons, except within brackets: `(1, 1) (0,2)`."""
        moves = [""]
        bracket_depth = 0
        for character in text:
            if character in "([":
                bracket_depth += 1
            elif character in ")]":
                bracket_depth -= 1
            if bracket_depth <= 0 and (character.isspace() or character in ",;"):
                moves.append("")
            else:
                moves[-1] += character
        return GameRecord([move for move in moves if move])

    def read_move(self, state: UserState, typed: str) -> UserMove | None:
        """Return the move with this label, or else the only one that matches it leniently."""
        moves = self.moves(state)
        matches = [move for move in moves if move.label == typed]
        if not matches:
            wanted = normalise_label(typed)
            matches = [move for move in moves if normalise_label(move.label) == wanted]
        return matches[0] if len(matches) == 1 else None

    def board(self, state: UserState, last_move: UserMove | None) -> Board:
        """Return what the user's `board` gives, or the state as it prints if they wrote none."""
        function = getattr(self._functions, "board", None)
        if function is None:
            user_state, _ = state
            lines = wrap(shorten(self._code.call(str, user_state), 90), 30)
            return Board(
                BoardStyle.TEXT, [printable(line) for line in lines] or [""], pieces=("", "")
            )
        returned = self._call_on_copy(function, state)
        if not isinstance(returned, Iterable):
            raise self._code.error_in(function, "it must return text, or a list of rows.")
        rows, is_grid = self._code.call(board_rows, returned)
        board = Board(
            BoardStyle.GRID if is_grid else BoardStyle.TEXT, rows, pieces=self._piece_letters()
        )
        if len(rows) > _MAX_BOARD_ROWS or board.width > _MAX_BOARD_COLUMNS:
            problem = f"a board can have {_MAX_BOARD_ROWS} rows of {_MAX_BOARD_COLUMNS} characters."
            raise self._code.error_in(function, problem)
        return board

    def _piece_letters(self) -> tuple[str, str]:
        """Return each player's initial in both cases, or X and O if their initials are the same."""
        first, second = (name[:1].upper() + name[:1].lower() for name in self.players)
        return ("X", "O") if first == second else (first, second)
