"""A learner's function as a player: what it chooses on a board, and finding out how to ask it."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from tutor.codecheck.analysis.source import Scope
from tutor.codecheck.boards import result_formats as answers
from tutor.codecheck.boards.result_formats import Reading
from tutor.codecheck.call_strategies import board_formats as board_forms
from tutor.codecheck.call_strategies import tictactoe
from tutor.codecheck.call_strategies.tictactoe import BoardWay
from tutor.codecheck.call_traces import TracedCall, calls_in
from tutor.codecheck.cases import boards as facts
from tutor.codecheck.crashes import Crash
from tutor.codecheck.harness.recursion import plain
from tutor.codecheck.sandbox.budget import Budget
from tutor.codecheck.sandbox.process import Data
from tutor.codecheck.trees.result_formats import said

_STEPS_A_PROBE, _STEPS_A_BOARD = 300_000, 12_000_000
_USUALLY = 0.6
_OWES_A_MOVE = re.compile(r"(best|optimal|ai|computer|bot|choose|find|get|pick)(next)?move")
_WAYS_A_FORM, _MOST_FORMS = 4, 4


class Choice(NamedTuple):
    moves: list[int]  # a function that only scores may give several the best score
    said: str = ""
    crash: Crash | None = None
    after: str = ""  # the board as it left it

    def is_right(self, cells: str) -> bool:
        return bool(self.moves) and set(self.moves) <= set(facts.best_moves(cells))


class Asker:
    def __init__(self, budget: Budget, way: BoardWay) -> None:
        self.budget, self.way = budget, way
        self._replies: dict[str, Data] = {}

    def reply(self, cells: str, steps: int = _STEPS_A_PROBE) -> Data:
        if cells not in self._replies:
            self._replies[cells] = self.budget.call(self._request(cells), steps)
        return self._replies[cells]

    def calls(self, cells: str) -> list[TracedCall]:
        """Return each call that its search makes on this board."""
        request = {**self._request(cells), "trace": True}
        return calls_in(self.budget.call(request, _STEPS_A_PROBE))

    def _request(self, cells: str) -> Data:
        way = self.way
        return {**way.calling.request(cells), "form": way.form.data(way.holder), "cells": cells}

    def plays(self, mark: str) -> str:
        """The mark that its search first adds on this player's turn, if it can read the board."""
        cells = facts.quiet(mark)
        seen = self.reply(cells).get("seen", [])
        if len(seen) < 3 or any("?" in each for each in seen):
            return ""
        after = {facts.played(cells, m, each): each for m in facts.free(cells) for each in "XO"}
        return after.get(seen[1], "")

    def is_broken(self) -> bool:
        """Whether it crashes as it would on a board of any form."""
        crash = Crash.of(self.reply(facts.quiet("O")))
        return crash is not None and crash.is_of_any_input

    def choice(self, cells: str, reading: Reading, steps: int = _STEPS_A_BOARD) -> Choice:
        if not reading.sign:
            reply = self.reply(cells, steps)
            move, crash = reading.move(cells, reply), Crash.of(reply)
            moves = [] if move is None or crash else [move]
            return Choice(moves, said(reply.get("result")), crash, reply.get("after", ""))
        scores, after = {}, cells
        for move in facts.free(cells):
            reply = self.reply(child := facts.played(cells, move), steps)
            if (score := reading.score(reply)) is None:
                return Choice([], said(reply.get("result")), Crash.of(reply))
            scores[move], after = score, after if reply["after"] == child else reply["after"]
        best = max(scores.values())
        moves = [move for move in scores if scores[move] == best]
        return Choice(moves, f"{best * reading.sign + 0:g}", None, after)


class Player(NamedTuple):
    mark: str
    asker: Asker
    reading: Reading
    right: float  # the share of the probes
    legal: float
    is_seen: bool  # to make this player's moves in its search; or, unseen, to be always right

    @property
    def merit(self) -> tuple[float, float]:
        return self.right, self.legal


def _player(asker: Asker, mark: str, reading: Reading) -> Player:
    choices = [
        (cells, asker.choice(cells, reading, _STEPS_A_PROBE)) for cells in facts.probes(mark)
    ]
    right = sum(choice.is_right(cells) for cells, choice in choices) / len(choices)
    legal = sum(bool(choice.moves) for _, choice in choices) / len(choices)
    searched = facts.other(mark) if reading.sign else mark
    is_seen = asker.plays(searched) == searched or (right == 1 and not asker.plays(searched))
    return Player(mark, asker, reading, right, legal, is_seen)


def _best_reading(asker: Asker, mark: str) -> Player | None:
    """Where it returns a score and a move, a right score must not hide a wrong move."""
    replies = [asker.reply(cells) for cells in facts.probes(mark)]
    players = [_player(asker, mark, each) for each in answers.of_moves(replies)]
    players = [each for each in players if each.legal >= _USUALLY]
    is_a_number = all(type(each.get("result")) in (int, float) for each in replies)
    if _OWES_A_MOVE.search(plain(asker.way.calling.function.name)):
        if is_a_number and not players:  # however wrong they are, they are meant as cells
            is_from_1 = asker.way.form.layout.endswith(("from 1", "after #", "digits"))
            return _player(asker, mark, Reading(f"a cell from {int(is_from_1)}"))
    elif not players or (is_a_number and all(each.legal < 1 for each in players)):
        scoring = (_player(asker, mark, each) for each in answers.of_scores(replies))
        players += [each for each in scoring if each.legal >= _USUALLY]
    return max(players, key=lambda each: (each.legal, each.right), default=None)


class Fitting:
    def __init__(self, budget: Budget, scope: Scope) -> None:
        self._budget, self._scope, self._ways = budget, scope, tictactoe.ways(scope)
        self.witness: Asker | None = None  # one way in which it was seen to read a board
        self.crashes: list[Crash] = []

    def players(self) -> list[Player]:
        """For each side that it can be asked to play."""
        if tictactoe.is_cs50(self._scope):
            self.witness = asker = Asker(self._budget, next(self._ways(tictactoe.CS50)))
            return [_player(asker, mark, answers.CS50)._replace(is_seen=True) for mark in "XO"]
        found: list[list[Player]] = []
        for form in islice(self._readable_forms(), _MOST_FORMS):
            found.append(self._players_with(form))
            if found[-1] and all(each.right == 1 for each in found[-1]):
                return found[-1]
            if self.witness and not found[-1] and self.witness.is_broken():
                return []
        return next(filter(None, found), [])

    def _readable_forms(self) -> Iterator[board_forms.Form]:
        """If it leaves something strange in a cell, that is most likely its own sign for an empty
        one. But it may be a mistake, so such forms are tried where no other can be read."""
        strange: list[Asker] = []
        for form in board_forms.forms(self._scope):
            askers = (Asker(self._budget, way) for way in self._first_ways(form))
            if self._budget.is_spent:
                break
            if asker := next(filter(self._is_readable, askers), None):
                if "?" in asker.reply(facts.quiet("O"))["after"]:
                    strange.append(asker)
                else:
                    self.witness = self.witness or asker
                    yield form
        if strange and not self.witness:
            self.witness = strange[0]
            yield strange[0].way.form

    def _first_ways(self, form: board_forms.Form) -> list[BoardWay]:
        """The first for each way of setting what lies outside its parameters."""
        firsts: dict[int, BoardWay] = {}
        for way in self._ways(form):
            firsts.setdefault(id(way.calling.globals), way)
        return [*firsts.values()][:_WAYS_A_FORM]

    def _is_readable(self, asker: Asker) -> bool:
        reply = asker.reply(facts.quiet("O"))
        if crash := Crash.of(reply):
            self.crashes.append(crash)
        if asker.plays("O"):
            return True
        if crash or "?" in reply["after"] or any("?" in each for each in reply["seen"][1:]):
            return False
        # It may search a form of its own, in which no board is seen.
        is_busy = reply["steps"] > 100 and len(reply["seen"]) == 1
        return is_busy and any((p := _best_reading(asker, m)) and p.right == 1 for m in "XO")

    def _players_with(self, form: board_forms.Form) -> list[Player]:
        best: dict[str, Player] = {}
        for way in self._ways(form):
            asker = Asker(self._budget, way)
            is_unseen = len(asker.reply(facts.quiet("O")).get("seen", ())) == 1
            if not (is_unseen or asker.plays("X") == "X" or asker.plays("O") == "O"):
                continue
            for mark in "XO":
                if mark not in best or best[mark].right < 1:
                    player = _best_reading(asker, mark)
                    if (
                        player
                        and player.is_seen
                        and (mark not in best or player.merit > best[mark].merit)
                    ):
                        best[mark] = player
            if self._budget.is_spent or [each.right for each in best.values()] == [1, 1]:
                break
        return [*best.values()]
