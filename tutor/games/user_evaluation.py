"""A user's own evaluation function, for any game, and the checks on what it returns."""

import inspect
import numbers
import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from math import isfinite
from typing import Any

from tutor.core.tree import MAX_LEVELS
from tutor.core.values import Value, simplify
from tutor.games.game import GameRules
from tutor.system.errors import TutorError
from tutor.system.text import printable, shorten
from tutor.system.user_code import UserCode


def accepts_arguments(function: Callable[..., Any], count: int) -> bool:
    """Return whether a function can be called with this many positional arguments."""
    try:
        inspect.signature(function).bind(*range(count))
    except (TypeError, ValueError):
        return False
    return True


def short_repr(value: object) -> str:
    """Return a user's value in a short and printable form, for an error message."""
    return printable(shorten(repr(value), 40))


def read_win_score(code: UserCode, default: int) -> int:
    """Return the WIN that the user's code sets, if any. Raises TutorError if it is unusable."""
    win_score = getattr(code.namespace, "WIN", default)
    is_valid = type(win_score) is int and MAX_LEVELS < win_score < 10**15
    if win_score is not default and not is_valid:
        raise TutorError(f"{code.name}: WIN must be a whole number above {MAX_LEVELS}.")
    return win_score


def validate_evaluation(
    code: UserCode, function: object, returned: Any, game: GameRules[Any, Any]
) -> Value:
    """Return what a user's evaluation function returned, as an exact value.

    Raises TutorError if it is not a number, or is so large that it could be taken for a win.
    """
    is_real = isinstance(returned, numbers.Real) and not isinstance(returned, bool)
    if not is_real or returned != returned:  # only NaN differs from itself
        raise code.error_in(function, f"it returned {short_repr(returned)}, which is not a number.")
    limit = game.win - game.longest
    if not abs(returned) < limit:
        advice = "Scale it down, or set WIN to a larger number in the file."
        if isinstance(returned, float) and not isfinite(returned):
            advice = "Leave wins to the tutor: it calls this only while the game goes on."
        raise code.error_in(
            function,
            f"it returned {short_repr(returned)}, but a win scores {game.win:,}, so an evaluation "
            f"must lie between -{limit:,} and {limit:,}. {advice}",
        )
    if isinstance(returned, numbers.Integral):
        return int(returned)
    if isinstance(returned, Fraction):
        return simplify(returned)
    # Keep twelve digits, so that 0.1 + 0.2 ties with 0.3.
    return simplify(Fraction(f"{round(float(returned), 12):.12g}"))


def _takes_turn_flag(function: Callable[..., Any]) -> bool:
    """Return whether a function's second parameter is named like a flag for whose turn it is.

    Under a name such as `player` it expects a mark, and passing True would be quietly wrong.
    """
    if not accepts_arguments(function, 2):
        return False
    second_parameter = list(inspect.signature(function).parameters)[1]
    return bool(re.search("(?i)^is|first|maximi", second_parameter))


def _find_evaluation_function(code: UserCode) -> Callable[..., Any]:
    """Return a file's `evaluate`, or its only function. Raises TutorError if it has neither."""
    module: Any = code.namespace
    functions = [
        value
        for value in vars(module).values()
        if inspect.isfunction(value) and value.__module__ == module.__name__
    ]
    only_function = functions[0] if len(functions) == 1 else None
    function: Callable[..., Any] | None = getattr(module, "evaluate", only_function)
    if not callable(function):
        raise TutorError(
            f"{code.name} needs a function evaluate(board). "
            "`minimax-tutor template evaluation` prints one."
        )
    return function


class UserEvaluation:
    """A user's function that replaces a game's evaluation."""

    def __init__(self, source: str | Callable[..., Any], game: GameRules[Any, Any]) -> None:
        """Load a function, or a file's path. Raises TutorError if it takes the wrong arguments."""
        if isinstance(source, str):
            self._code = UserCode.from_file(source)
            self._function = _find_evaluation_function(self._code)
        else:
            self._code = UserCode(source)
            self._function = source
        self._needs_turn = not accepts_arguments(self._function, 1)
        if self._needs_turn and not _takes_turn_flag(self._function):
            raise self._code.error_in(
                self._function,
                "it must take (board), or (board, is_first_players_turn), and always score for "
                "the first player.",
            )
        self._game = game
        self.path = self._code.path
        self.win_score = read_win_score(self._code, game.win)

    def terms(self, state: object) -> Mapping[str, Value]:
        """Call the user's function on a state, and return its value as the only term."""
        game = self._game
        turn = [game.is_first_players_turn(state)] if self._needs_turn else []
        returned = self._code.call(self._function, game.evaluation_input(state), *turn)
        value = validate_evaluation(self._code, self._function, returned, game)
        return {"from your own function": value}
