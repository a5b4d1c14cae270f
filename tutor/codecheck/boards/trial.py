"""Trying a function on boards, the fullest first, so that its first wrong move is the smallest."""

import ast
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

from tutor.codecheck.analysis.source import Scope
from tutor.codecheck.analysis.vocabulary import Role, named_for, parameter_roles, role_of
from tutor.codecheck.boards import cs50, diagnosis
from tutor.codecheck.boards import result_formats as answers
from tutor.codecheck.boards import wrong_values as returns
from tutor.codecheck.boards.probing import Asker, Choice, Fitting, Player
from tutor.codecheck.boards.pruning import pruning_of
from tutor.codecheck.boards.scores import wrong_score
from tutor.codecheck.boards.wrong_moves import blunder, spoken_cells
from tutor.codecheck.call_strategies import tictactoe
from tutor.codecheck.call_strategies.tree_strategy import ALPHABETA, ALPHABETA_NAMES
from tutor.codecheck.cases import boards as facts
from tutor.codecheck.crashes import OUR_CALL, Crash
from tutor.codecheck.findings import Criterion, Fault, Finding, Verdict
from tutor.codecheck.protocol import Mistake
from tutor.codecheck.sandbox.budget import Budget
from tutor.codecheck.sandbox.process import Candidate
from tutor.codecheck.trees.judging import Standard
from tutor.core.catalogue import EXHAUSTIVE
from tutor.system.text import counted, listed

_STEPS = 25_000_000
_NEVER_CUTS = "α and β must move as moves are searched, and the loop must stop once they cross."
_UNSEEN_CUTS = "Its calls did not show what it prunes, so that was not checked."


def _arguments(cells: str, algorithm: str = EXHAUSTIVE) -> list[str]:
    return ["--game", facts.GAME, "--position", facts.spelled(cells), "--algorithm", algorithm]


class BoardTrial:
    def __init__(self, candidate: Candidate, scope: Scope, pruning: Standard) -> None:
        self._candidate, self._scope, self._pruning = candidate, scope, pruning
        self._found = Finding(
            scope.function.title, Verdict.RIGHT, family=tictactoe.FAMILY, noun="board"
        )
        self.is_recognised = False  # as a player of tic-tac-toe, whatever its verdict

    def _stopped_by(self, crash: Crash) -> Finding:
        """Return the finding for a crash that says nothing about the search."""
        if excuse := crash.excuse(self._scope.source):
            return self._found.unchecked(excuse)
        return self._found.unchecked(crash.advice, crash.kind != "NameError")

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
        gives_moves = not any(player.reading.sign for player in players.values())
        boards = [cells for cells in facts.trials(gives_moves) if facts.mover(cells) in players]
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
                return self._found.unchecked(excuse)
            choices.append((cells, choice))
            wrong += [] if choice.is_right(cells) else [(cells, choice)]
            if budget.is_spent:
                break
        self._found = self._found._replace(trials=len(choices))
        if wrong:
            return self._on_failure(players[facts.mover(wrong[0][0])], choices, wrong)
        return (
            self._wrong_score(players.values(), choices)
            or self._broken_course_rule(players, choices)
            or self._with_pruning(players.values(), self._right(boards, choices, [*players]))
        )

    def _wrong_score(self, players: Iterable[Player], choices: diagnosis.Choices) -> Finding | None:
        for player in (player for player in players if not player.reading.sign):
            own = (cells for cells, _ in choices if facts.mover(cells) == player.mark)
            replies = {cells: player.asker.reply(cells) for cells in own}
            if found := wrong_score(self._scope, player.reading, replies):
                cells, words = found
                fault = Fault(words, _arguments(cells), board=cells)
                return self._found.faulty(self._explained(fault, player, []), Criterion.ANSWERS)
        return None

    def _broken_course_rule(
        self, players: Mapping[str, Player], choices: diagnosis.Choices
    ) -> Finding | None:
        if not tictactoe.is_cs50(self._scope):
            return None
        asker = players["X"].asker  # CS50's one function plays both sides
        broken = [*cs50.broken_rules(asker, [cells for cells, _ in choices])]
        if not broken:
            return None
        cells = broken[0][0]
        crash = Crash.of(asker.reply(cells))
        line = crash.line if crash else next((call.line for call in asker.calls(cells)), None)
        message = " ".join(words for _, words in broken)
        fault = Fault(message, _arguments(cells), line=line, board=cells)
        return self._found.faulty(fault, Criterion.COURSE_RULES)

    def _with_pruning(self, players: Iterable[Player], found: Finding) -> Finding:
        claimants = {
            function.name
            for function in self._scope.all(ast.FunctionDef)
            if any(role_of(parameter.arg) is Role.ALPHA for parameter in function.args.args)
        }
        if self._scope.says(ALPHABETA_NAMES) or Role.ALPHA in parameter_roles(self._scope).values():
            claimants.add(self._scope.function.name)
        if found.verdict is not Verdict.RIGHT or not claimants:
            return found
        is_seen, missed = pruning_of(players, claimants)
        if missed is None:
            return found if is_seen else found._replace(remarks=(*found.remarks, _UNSEEN_CUTS))
        when = f" on {missed.mark}'s turn" if missed.mark else ""
        if tictactoe.is_cs50(self._scope):
            remark = f"It has α and β, but never cuts{when}. CS50 does not ask it to prune."
            return found._replace(remarks=(*found.remarks, remark))
        words = (
            f"Its answers are right, but it was never seen to cut{when}. From here it searches "
            f"the rows {facts.spelled(missed.needless)}, which should be pruned."
        )
        name = "never cutting for one player" if missed.mark else "never cutting"
        arguments = _arguments(missed.start, ALPHABETA)
        fault = Fault(words, arguments, Mistake(name, _NEVER_CUTS), board=missed.start)
        return self._found.faulty(fault, Criterion.PRUNING)

    def _explained(self, fault: Fault, player: Player, wrong_moves: Sequence[int]) -> Fault:
        """Add the first wrong score that the program's own calls show, and the line to blame."""
        cells, asker = fault.board, player.asker
        starts, samples = [cells], facts.probes(player.mark)[:6]
        if player.reading.sign:
            starts = [facts.played(cells, m) for m in (*wrong_moves, *facts.best_moves(cells))]
            samples = [child for board in samples[:3] for child in facts.children(board)]
        searches = [asker.calls(start) for start in starts]
        words, line = returns.first_wrong_score(
            searches,
            map(asker.calls, samples),
            may_prune=bool(named_for(self._scope, Role.ALPHA)),
            gives_a_score=bool(player.reading.sign),
        )
        if not words and not player.reading.sign:
            line = next((call.line for call in searches[0]), None)
        return fault._replace(message=f"{fault.message} {words}".strip(), line=line)

    def _unfitted(self, fitting: Fitting) -> Finding:
        witness, source = fitting.witness, self._scope.source
        if witness:
            self._found = self._found._replace(call=witness.way.calling.words())
            return self._unanswered(witness)
        # Of all the ways to call it, those that met a fault of its own came furthest.
        for crash in fitting.crashes:
            if crash.kind in ("Missing", "Asks", "Endless") or crash.is_of_any_input:
                self.is_recognised = crash.kind == "Missing"
                return self._stopped_by(crash)
        for crash in fitting.crashes:
            if crash.kind in ("AttributeError", "OSError", "Overfull") and crash.excuse(source):
                return self._stopped_by(crash)
        rules = [f.title for f in self._scope.reach if f.name not in self._scope.recursion]
        place = f", with its rules in {listed(rules[:4], len(rules))}" if rules else ""
        reason = f"It plays on a board of its own making{place}. `check` cannot build that board."
        return self._found.unchecked(reason, is_of_unknown_form=True)

    def _unanswered(self, asker: Asker) -> Finding:
        """Return the finding for a function that searches the board, but gives no answer."""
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
            return self._stopped_by(crash)
        if crash:
            fault = Fault(crash.sentence, _arguments(cells), crash.mistake, crash.line, board=cells)
        elif gives_a_move and all(asker.reply(c)["result"] is None for c in boards):
            fault = Fault(blunder(cells, Choice([], "None"), False), _arguments(cells), board=cells)
        elif not returned:
            return self._found.unchecked("It returns nothing, and plays no move.")
        else:
            reason = "It searches the board, but no move or score can be read in what it returns."
            return self._found.unchecked(reason, is_of_unknown_form=True)
        failed = Criterion.RUNS if crash else Criterion.ANSWERS
        return self._found._replace(trials=1).faulty(fault, failed)

    def _right(self, boards: list[str], choices: diagnosis.Choices, marks: list[str]) -> Finding:
        remarks = [] if marks[1:] else [f"It was tried as {marks[0]}, the only side that it plays."]
        for cells, choice in choices:
            slow = [move for move in choice.moves if move not in facts.wins_at_once(cells)]
            if slow and facts.wins_at_once(cells):
                quick = spoken_cells(facts.wins_at_once(cells))
                remarks.append(
                    f"It may dawdle, but still wins: with the rows {facts.spelled(cells)} it would "
                    f"take {facts.spoken(slow[0])}, though {quick} wins at once. "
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
            return found.unchecked(reason)
        return found

    def _mistake(
        self, player: Player, choices: diagnosis.Choices, wrong: diagnosis.Choices
    ) -> Mistake | None:
        swapped = answers.Reading(answers.SWAPPED)
        if tictactoe.is_cs50(self._scope) and all(
            player.asker.choice(cells, swapped).is_right(cells) for cells, _ in choices
        ):
            return diagnosis.SWAPPED
        right = [(cells, choice) for cells, choice in choices if choice.is_right(cells)]
        return diagnosis.proved_mistake(wrong, right, self._scope, self._pruning)

    def _on_failure(
        self, player: Player, choices: diagnosis.Choices, wrong: diagnosis.Choices
    ) -> Finding:
        (cells, choice), mistake = wrong[0], self._mistake(player, choices, wrong)
        words = blunder(cells, choice, bool(player.reading.sign))
        is_sure = tictactoe.is_cs50(self._scope) or player.right == 1
        # Some never score a finished game, since whoever calls them tests for that first.
        is_unfair = player.reading.sign and all(facts.wins_at_once(each) for each, _ in wrong)
        is_known = player.asker.way.is_known and not is_unfair
        if not (is_sure or (not choice.crash and (mistake or is_known))):
            reason = f"On {facts.spelled(cells)}: {words} {OUR_CALL} Try that board yourself."
            return self._found.unchecked(reason)
        arguments = _arguments(cells)
        wrong_moves = [move for move in choice.moves if move not in facts.best_moves(cells)]
        for move in wrong_moves[:1]:
            arguments += ["--beside", f"move={move + 1}"]
        line = choice.crash.line if choice.crash else None
        fault = Fault(words, arguments, mistake, line, board=cells)
        if not choice.crash:
            fault = self._explained(fault, player, wrong_moves)
        crashes = sum(choice.crash is not None for _, choice in choices)
        return self._found.faulty(
            fault, Criterion.RUNS if 2 * crashes > len(choices) else Criterion.ANSWERS
        )
