"""A user's own evaluation, for any game."""

import inspect
import numbers
import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from math import isfinite
from typing import Any

from tutor.core.tree import MAX_LEVELS
from tutor.core.values import Value, simplify
from tutor.games.game import Game
from tutor.system.errors import TutorError
from tutor.system.text import printable, shorten
from tutor.system.user_code import UserCode


def takes(function: Callable[..., Any], count: int) -> bool:
    try:
        inspect.signature(function).bind(*range(count))
    except (TypeError, ValueError):
        return False
    return True


def shown(found: object) -> str:
    return printable(shorten(repr(found), 40))


def read_win(code: UserCode, usual: int) -> int:
    win = getattr(code.subject, "WIN", usual)
    if win is not usual and not (type(win) is int and MAX_LEVELS < win < 10**15):
        raise TutorError(f"{code.name}: WIN must be a whole number above {MAX_LEVELS}.")
    return win


def estimate(code: UserCode, function: object, found: object, game: Game[Any, Any]) -> Value:
    """What an evaluation returned, as an exact value that no one could take for a win."""
    if isinstance(found, bool) or not isinstance(found, numbers.Real) or found != found:
        raise code.fault(function, f"it returned {shown(found)}, which is not a number.")
    number: Any = found
    if not abs(number) < (most := game.win - game.longest):
        advice = "Scale it down, or set WIN to a larger number in the file."
        if isinstance(number, float) and not isfinite(number):
            advice = "Leave wins to the tutor: it calls this only while the game goes on."
        raise code.fault(
            function,
            f"it returned {shown(number)}, but a win scores {game.win:,}, so an evaluation must "
            f"lie between -{most:,} and {most:,}. {advice}",
        )
    if isinstance(found, numbers.Integral):
        return int(found)
    # Twelve digits, so that 0.1 + 0.2 ties with 0.3.
    return simplify(
        found if isinstance(found, Fraction) else Fraction(f"{round(float(found), 12):.12g}")
    )


def _asks_whose_turn(function: Callable[..., Any]) -> bool:
    """Under a name such as `player`, a mark is expected, and True would be quietly wrong."""
    if not takes(function, 2):
        return False
    return bool(re.search("(?i)^is|first|maximi", list(inspect.signature(function).parameters)[1]))


class OwnEvaluation:
    def __init__(self, source: str | Callable[..., Any], game: Game[Any, Any]) -> None:
        self._code = UserCode.from_file(source) if isinstance(source, str) else UserCode(source)
        self._function = self._find() if isinstance(source, str) else source
        self._takes_turn = not takes(self._function, 1)
        if self._takes_turn and not _asks_whose_turn(self._function):
            wanted = (
                "it must take (board), or (board, is_first_players_turn), and always score for "
                "the first player."
            )
            raise self._code.fault(self._function, wanted)
        self._game, self.path = game, self._code.path
        self.win = read_win(self._code, game.win)

    def _find(self) -> Callable[..., Any]:
        """The one called `evaluate`, or the only one."""
        module: Any = self._code.subject
        own = [
            each
            for each in vars(module).values()
            if inspect.isfunction(each) and each.__module__ == module.__name__
        ]
        found: Callable[..., Any] | None = getattr(
            module, "evaluate", own[0] if len(own) == 1 else None
        )
        if not callable(found):
            raise TutorError(
                f"{self._code.name} needs a function evaluate(board). "
                "`minimax-tutor template evaluation` prints one."
            )
        return found

    def terms(self, state: object) -> Mapping[str, Value]:
        game, code = self._game, self._code
        turn = [game.is_first_players_turn(state)] if self._takes_turn else []
        found = code.call(self._function, game.for_evaluation(state), *turn)
        return {"from your own function": estimate(code, self._function, found, game)}
