"""Handlers for a game against the search."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol

from tutor.session.actions.action import Frontend
from tutor.session.actions.changing import NO_SETTING_UP

if TYPE_CHECKING:
    from tutor.session.match import Match


class PlayFront(Frontend, Protocol):
    match: Match


def is_on(front: PlayFront) -> bool:
    return not front.match.is_over


def is_over(front: PlayFront) -> bool:
    return front.match.is_over


def again(front: PlayFront, _: str) -> None:
    front.match.restart()


def take_back(front: PlayFront, _: str) -> None:
    front.match.take_back()


def depth(front: PlayFront, plies: str) -> None:
    front.match.set_depth(plies)


def time(front: PlayFront, seconds: str) -> None:
    front.match.set_time(seconds)


def algorithm(front: PlayFront, name: str) -> None:
    front.match.set_algorithm(name.lower())
    front.say(f"You now play against {front.match.opponent.describe()}.")


def slips(front: PlayFront, how_often: str) -> None:
    front.match.set_slips(how_often)
    if (word := front.match.opponent.slips) == "never":
        front.say("It plays its best again.")
    else:
        front.say(f"It will {word} make a worse move on purpose, where it has one.")


def why_no_setting_up(front: PlayFront) -> str:
    return "" if front.match.position.game.palette else NO_SETTING_UP


def set_up(front: PlayFront, position: str) -> None:
    front.match.begin_at(front.match.position.begun_at(position))


def swap_sides(front: PlayFront, _: str) -> None:
    front.match.swap_sides()


def why_no_stop(front: PlayFront) -> str:
    return "" if front.match.thinking.is_running else "The search is not thinking."


def stop(front: PlayFront, _: str) -> None:
    front.match.thinking.cancel()
    front.match.thinking.wait(2)
