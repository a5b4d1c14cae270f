"""Handlers for a game against the search."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol

from tutor.session.actions.action import Front

if TYPE_CHECKING:
    from tutor.session.match import Match


class PlayFront(Front, Protocol):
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


def swap_sides(front: PlayFront, _: str) -> None:
    front.match.swap_sides()


def quick_wins(front: PlayFront, _: str) -> None:
    front.match.switch_quick_wins()


def why_no_stop(front: PlayFront) -> str:
    return "" if front.match.thinking.is_running else "The search is not thinking."


def stop(front: PlayFront, _: str) -> None:
    front.match.thinking.cancel()
    front.match.thinking.wait()
