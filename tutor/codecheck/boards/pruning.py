"""Whether a search of a board that claims to prune does so.

Its moves may come in any order and its scores on any scale, so it is not held to exact cuts, as it
is on a tree. It must only be seen to cut at times on each player's turn.
"""

from collections.abc import Container, Iterable, Iterator, Sequence
from typing import NamedTuple

from tutor.codecheck.boards.probing import Player
from tutor.codecheck.boards.wrong_values import GAME
from tutor.codecheck.call_traces import TracedCall, true_windows
from tutor.codecheck.cases import boards as facts


class MissedCut(NamedTuple):
    start: str  # the board that it was given
    needless: str  # a board that it searched from there, and should have pruned
    mark: str  # on whose turn it never cuts, or "" for both


class Pruning(NamedTuple):
    is_seen: bool  # whether its calls showed enough to judge by
    missed: MissedCut | None = None


def pruning_of(players: Iterable[Player], claimants: Container[str]) -> Pruning:
    """`claimants` are the functions that claim to prune. A search may never come to call one."""
    cutting: set[str] = set()
    needless: list[tuple[str, str]] = []
    for start, calls in _searches(players):
        if not any(call.function in claimants for call in calls):
            continue
        if sum(1 for _ in true_windows(calls, GAME)) < len(calls):  # it has boards of its own
            return Pruning(is_seen=False)
        cutting |= _players_who_cut(calls)
        if len(cutting) == 2:
            return Pruning(is_seen=True)
        needless += [(start, board) for board in _needless_boards(calls)]
    for start, board in needless:
        mark = facts.other(facts.mover(board))
        if mark not in cutting:
            return Pruning(True, MissedCut(start, board, mark if cutting else ""))
    return Pruning(is_seen=False)


def _searches(players: Iterable[Player]) -> Iterator[tuple[str, list[TracedCall]]]:
    for player in players:
        for cells in facts.with_room_to_prune(player.mark):
            # A function that scores is asked about the boards that follow its player's moves.
            for start in facts.children(cells)[:2] if player.reading.sign else [cells]:
                yield start, player.asker.calls(start)


def _players_who_cut(calls: Sequence[TracedCall]) -> set[str]:
    """Return the marks on whose turns the search left some unfinished board unsearched."""
    searched: dict[int, set[str]] = {}
    for call in calls:
        if call.caller is not None and call.place != calls[call.caller].place:
            searched.setdefault(call.caller, set()).add(call.place)
    return {
        facts.mover(calls[index].place)
        for index, boards in searched.items()
        if not all(c in boards or facts.is_over(c) for c in facts.children(calls[index].place))
    }


def _needless_boards(calls: Sequence[TracedCall]) -> list[str]:
    """Return the unfinished boards that it searched straight after it should have cut."""
    needless = {index for index, (alpha, beta) in true_windows(calls, GAME) if alpha > beta}
    first = (calls[index] for index in sorted(needless) if calls[index].caller not in needless)
    return [call.place for call in first if not facts.is_over(call.place)]
