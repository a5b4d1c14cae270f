"""Trying a function on boards, the fullest first, so that its first wrong move is the smallest."""

import ast
from itertools import islice

from tutor.codecheck.boards import answers, diagnosis, facts
from tutor.codecheck.boards.players import Asker, Choice, Fitting, Player
from tutor.codecheck.budget import Budget
from tutor.codecheck.candidate import Candidate
from tutor.codecheck.crashes import Crash
from tutor.codecheck.families import tictactoe
from tutor.codecheck.findings import Fault, Finding, Verdict
from tutor.codecheck.judge import Standard
from tutor.codecheck.protocol import Mistake
from tutor.codecheck.source import Scope
from tutor.codecheck.vocabulary import Role, named_for
from tutor.search.catalogue import EXHAUSTIVE
from tutor.system.text import counted, listed

_STEPS = 25_000_000
_ADVICE = (
    "The surest form is minimax(board, depth, is_max) on a list of 'X', 'O' and ' ' that it is "
    "given, with no other state."
)


def _cells(moves: list[int]) -> str:
    return listed([facts.spoken(move) for move in moves], joiner="or")


def _blunder(cells: str, choice: Choice, is_scoring: bool) -> str:
    mark, best = facts.mover(cells), facts.best_moves(cells)
    wins = facts.wins_at_once(cells)
    if choice.crash:
        return choice.crash.sentence
    if not choice.moves:
        lack = "no score" if is_scoring else "no legal move"
        lack += ", in its own numbering" if any(map(str.isdigit, choice.said)) else ""
        return (
            f"It returns {choice.said}, which is {lack}. {mark} should take {_cells(wins or best)}."
        )
    move = next(each for each in choice.moves if each not in best)
    deed, may = f"It takes {facts.spoken(move)}, and so", is_scoring and bool(choice.moves[1:])
    if is_scoring:
        deed = f"Of {mark}'s moves, {facts.spoken(move)} gets its best score, {choice.said}"
        deed += ", in a tie. So it may" if may else ". So it"
    if facts.outcome(cells, best[0]) == 1:
        how = f"{_cells(wins)} wins at once" if wins else f"{_cells(best)} forces one"
        return f"{deed} {'miss' if may else 'misses'} a win: {how}."
    rival, threats = facts.other(mark), facts.wins_at_once(facts.played(cells, move))
    s = "" if may else "s"
    if threats:
        return f"{deed} fail{s} to block: {rival} then wins with {_cells(threats)}."
    return f"{deed} let{s} {rival} force a win, where {_cells(best)} would draw."


def _arguments(cells: str) -> list[str]:
    return ["--game", facts.GAME, "--position", facts.spelled(cells), "--algorithm", EXHAUSTIVE]


class BoardTrial:
    def __init__(self, candidate: Candidate, scope: Scope, pruning: Standard) -> None:
        self._candidate, self._scope, self._pruning = candidate, scope, pruning
        self._found = Finding(
            scope.function.title, Verdict.RIGHT, family=tictactoe.FAMILY, noun="board"
        )
        self.is_recognised = False  # as a player of tic-tac-toe, whatever its verdict

    def _unchecked(self, reason: str) -> Finding:
        return self._found._replace(verdict=Verdict.UNCHECKED, reason=reason)

    def finding(self) -> Finding:
        fitting = Fitting(Budget.to_fit(self._candidate), self._scope)
        players = {player.mark: player for player in fitting.players()}
        self.is_recognised = fitting.witness is not None
        if not players:
            return self._unfitted(fitting)
        calls = {each.asker.way.calling.words(): each.reading for each in players.values()}
        call = "; and as ".join(f"{words}, for {each.style}" for words, each in calls.items())
        self._found, budget = self._found._replace(call=call), Budget(self._candidate, _STEPS)
        for player in players.values():
            player.asker.budget = budget
        boards = [
            c for c in facts.trials(tictactoe.is_cs50(self._scope)) if facts.mover(c) in players
        ]
        choices: list[tuple[str, Choice]] = []
        wrong: list[tuple[str, Choice]] = []
        for cells in boards:
            player = players[facts.mover(cells)]
            if wrong and cells.count(".") > max(facts.ALL_UP_TO + 1, wrong[0][0].count(".")):
                break
            crash = (choice := player.asker.choice(cells, player.reading)).crash
            if crash and crash.kind == "Overtime":
                break
            if crash and (excuse := crash.excuse(self._scope.source)):
                if wrong:
                    break
                return self._unchecked(excuse)
            choices.append((cells, choice))
            wrong += [] if choice.is_right(cells) else [(cells, choice)]
            if budget.is_spent:
                break
        self._found = self._found._replace(trials=len(choices), passed=len(choices) - len(wrong))
        if wrong:
            return self._on_failure(players[facts.mover(wrong[0][0])], choices, wrong)
        return self._right(boards, choices, [*players])

    def _unfitted(self, fitting: Fitting) -> Finding:
        witness, source = fitting.witness, self._scope.source
        if witness:
            self._found = self._found._replace(call=witness.way.calling.words())
            return self._unanswered(witness)
        # Of all the ways to call it, those that met a fault of its own came furthest.
        for crash in fitting.crashes:
            if crash.kind in ("Missing", "Asks", "Endless") or crash.is_of_any_input:
                self.is_recognised = crash.kind == "Missing"
                return self._unchecked(crash.excuse(source) or crash.advice)
        return self._unchecked(f"It was not seen to search any form of 3×3 board. {_ADVICE}")

    def _unanswered(self, asker: Asker) -> Finding:
        """It was seen to search the board, but never got as far as an answer."""
        mark = asker.plays("O")
        fullest = islice((each for each in facts.trials(False) if facts.mover(each) == mark), 50)
        boards = [*fullest, *facts.probes(mark or "O")]
        crashes = ((cells, Crash.of(asker.reply(cells))) for cells in boards)
        cells, crash = next((each for each in crashes if each[1]), (boards[0], None))
        nodes = ast.walk(self._scope.function.definition)
        returned = [each.value for each in nodes if isinstance(each, ast.Return) and each.value]
        gives_a_move = any(isinstance(each, ast.Name | ast.Tuple) for each in returned)
        if crash and (
            crash.excuse(self._scope.source) or crash.may_be_a_misfit or not asker.way.is_known
        ):
            return self._unchecked(crash.excuse(self._scope.source) or crash.advice)
        if crash:
            fault = Fault(crash.sentence, _arguments(cells), crash.mistake, crash.line, board=cells)
        elif gives_a_move and all(asker.reply(c)["result"] is None for c in boards):
            fault = Fault(
                _blunder(cells, Choice([], "None"), False), _arguments(cells), board=cells
            )
        else:
            lack = "" if returned else "It returns nothing, and plays no move."
            return self._unchecked(
                lack or f"It searches the board, but gives no move or score. {_ADVICE}"
            )
        return self._found._replace(verdict=Verdict.FAULT, fault=fault, trials=1)

    def _right(self, boards: list[str], choices: diagnosis.Choices, marks: list[str]) -> Finding:
        remarks = [] if marks[1:] else [f"It was tried as {marks[0]}, the only side that it plays."]
        if named_for(self._scope, Role.ALPHA):
            remarks.append("On a board only its moves are checked, not what it prunes.")
        for cells, choice in choices:
            slow = [move for move in choice.moves if move not in facts.wins_at_once(cells)]
            if slow and facts.wins_at_once(cells):
                remarks.append(
                    f"It may dawdle, but still wins: with the rows {facts.spelled(cells)} it would "
                    f"take {facts.spoken(slow[0])}, though {_cells(facts.wins_at_once(cells))} "
                    "wins at once. "
                    "Scoring an earlier win higher cures that."
                )
                break
        found = self._found._replace(
            remarks=tuple(remarks), is_out_of_time=len(choices) < len(boards)
        )
        if found.is_out_of_time and boards[len(choices)].count(".") <= facts.ALL_UP_TO:
            reason = (
                f"It was right on {counted(len(choices), 'board')}, then out of time, too soon for "
                "a verdict. Take any pause or slow work out of the search."
            )
            return found._replace(verdict=Verdict.UNCHECKED, reason=reason)
        return found

    def _mistake(
        self, player: Player, choices: diagnosis.Choices, wrong: diagnosis.Choices
    ) -> Mistake | None:
        swapped = answers.Reading(answers.SWAPPED)
        if tictactoe.is_cs50(self._scope) and all(
            player.asker.choice(cells, swapped).is_right(cells) for cells, _ in wrong[:20]
        ):
            return diagnosis.SWAPPED
        right = [(cells, choice) for cells, choice in choices if choice.is_right(cells)]
        return diagnosis.likely_mistake(wrong, right, self._scope, self._pruning)

    def _on_failure(
        self, player: Player, choices: diagnosis.Choices, wrong: diagnosis.Choices
    ) -> Finding:
        (cells, choice), mistake = wrong[0], self._mistake(player, choices, wrong)
        words = _blunder(cells, choice, bool(player.reading.sign))
        is_sure = tictactoe.is_cs50(self._scope) or player.right == 1
        # Some never score a finished game, since whoever calls them tests for that first.
        is_unfair = player.reading.sign and all(facts.wins_at_once(each) for each, _ in wrong)
        is_known = player.asker.way.is_known and not is_unfair
        if not (is_sure or (not choice.crash and (mistake or is_known))):
            doubt = f"It may be meant to be called in another way. {_ADVICE}"
            return self._unchecked(f"On {facts.spelled(cells)}: {words} {doubt}")
        arguments = _arguments(cells)
        for move in [each for each in choice.moves if each not in facts.best_moves(cells)][:1]:
            arguments += ["--beside", f"move={move + 1}"]
        line = choice.crash.line if choice.crash else None
        fault = Fault(words, arguments, mistake, line, board=cells)
        return self._found._replace(verdict=Verdict.FAULT, fault=fault)
