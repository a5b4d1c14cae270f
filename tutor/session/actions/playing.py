"""Handlers for a match against the computer."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol

from tutor.session.actions.action import Frontend

if TYPE_CHECKING:
    from tutor.session.match import Match

_SECONDS_TO_STOP = 2


class MatchFrontend(Frontend, Protocol):
    """A front end that shows a match."""

    match: Match
    is_holding_a_piece: bool  # on the screen, a move has been begun by pointing at a piece


def restart(frontend: MatchFrontend, _: str) -> None:
    """Start the match again from its first position."""
    frontend.match.restart()


def take_back(frontend: MatchFrontend, _: str) -> None:
    """Undo the user's last move, and any reply to it."""
    frontend.match.take_back()


def set_depth(frontend: MatchFrontend, plies: str) -> None:
    """Make the opponent search to this depth, or with no limit for `none`."""
    frontend.match.set_depth(plies)


def set_time(frontend: MatchFrontend, seconds: str) -> None:
    """Make the opponent think for this long a move, or to a fixed depth for `none`."""
    frontend.match.set_time(seconds)


def set_algorithm(frontend: MatchFrontend, name: str) -> None:
    """Change the opponent's algorithm. With no name, switch between alpha-beta and MCTS."""
    frontend.match.set_algorithm(name.lower())
    opponent = frontend.match.opponent
    description = opponent.describe_search()
    if opponent.mistake_rate != "never":
        description += f", which {opponent.mistake_rate} errs on purpose"
    frontend.say(f"You now play against {description}.")


def set_mistake_rate(frontend: MatchFrontend, how_often: str) -> None:
    """Set how often the opponent errs on purpose. With no text, take the next choice in turn."""
    frontend.match.set_mistake_rate(how_often)
    rate = frontend.match.opponent.mistake_rate
    if rate == "never":
        frontend.say("The opponent will play its best.")
    else:
        frontend.say(f"The opponent will {rate} make a mistake on purpose, if it can.")


def start_from_position(frontend: MatchFrontend, position: str) -> None:
    """Start a new game from a position that is typed as for `--position`."""
    frontend.match.begin_at(frontend.match.position.with_start(position))


def swap_sides(frontend: MatchFrontend, _: str) -> None:
    frontend.match.swap_sides()


def stop_thinking(frontend: MatchFrontend, _: str) -> None:
    """Cancel the search that the opponent or the coach is running."""
    frontend.match.thinking.cancel()
    frontend.match.thinking.wait(_SECONDS_TO_STOP)
