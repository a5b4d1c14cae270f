"""Trying a function on boards, the fullest first, so that its first wrong move is the smallest."""

import ast
from collections.abc import Iterator, Sequence
from itertools import islice

from tutor.codecheck.analysis.search_kinds import ALPHABETA, MINIMAX, is_cs50_minimax
from tutor.codecheck.analysis.source import FunctionScope
from tutor.codecheck.analysis.vocabulary import NameRole, parameters_named_for
from tutor.codecheck.boards.diagnosis import SWAPS_ROW_AND_COLUMN, proved_mistake
from tutor.codecheck.boards.faults import broken_cs50_rules, describe_moves, describe_wrong_choice
from tutor.codecheck.boards.probing import BoardCaller, BoardProber, MoveChoice, ProbedPlayer
from tutor.codecheck.boards.pruning import functions_that_claim_to_prune, observe_pruning
from tutor.codecheck.boards.result_formats import BoardNotation, BoardResultFormat
from tutor.codecheck.boards.returned_scores import find_wrong_score
from tutor.codecheck.boards.wrong_values import first_wrong_score
from tutor.codecheck.cases import boards
from tutor.codecheck.crashes import CALL_WAS_A_GUESS, Crash
from tutor.codecheck.findings import (
    Criterion,
    Fault,
    Finding,
    ProgramFamily,
    ProgramMistake,
    Verdict,
)
from tutor.codecheck.harness import protocol
from tutor.codecheck.sandbox.budget import CallBudget
from tutor.codecheck.sandbox.process import ProgramProcess
from tutor.system.text import counted, listed

_STEPS_FOR_TRIAL = 25_000_000
_CUT_RULE = "Update α and β as moves are searched, and stop the loop once they cross."
_PRUNING_NOT_SEEN = "Its pruning was not checked, since `check` could not see it in the calls."
# Crashes that come from the program, whatever format its board was given in.
_FORMAT_INDEPENDENT_KINDS = (
    protocol.MODULE_MISSING,
    protocol.INPUT_REQUESTED,
    protocol.ENDLESS_LOOP,
)
_SETUP_CRASH_KINDS = ("AttributeError", "OSError", protocol.DISK_LIMIT_REACHED)


def _tutor_arguments(cells: str, algorithm: str = MINIMAX) -> list[str]:
    """Return the arguments that open the tutor on this board."""
    position = boards.as_rows(cells)
    return ["--game", boards.GAME_NAME, "--position", position, "--algorithm", algorithm]


class BoardTrial:
    """Finds out how to make one function play tic-tac-toe, and judges it on many boards."""

    def __init__(self, process: ProgramProcess, scope: FunctionScope) -> None:
        self._process = process
        self._scope = scope
        self._is_cs50 = is_cs50_minimax(scope)
        self._base_finding = Finding(
            scope.function.qualified_name,
            Verdict.RIGHT,
            family=ProgramFamily.TICTACTOE,
            trial_noun="board",
        )
        self._players: dict[str, ProbedPlayer] = {}  # by mark
        self._choices: list[tuple[str, MoveChoice]] = []
        self._wrong_choices: list[tuple[str, MoveChoice]] = []
        self.is_recognised = False  # as a player of tic-tac-toe, whatever its verdict

    def run(self) -> Finding:
        """Try the function, and return the finding on it."""
        prober = BoardProber(CallBudget.for_probing(self._process), self._scope)
        self._players = {player.mark: player for player in prober.find_players()}
        self.is_recognised = prober.reading_caller is not None
        if not self._players:
            if prober.reading_caller:
                return self._finding_without_answers(prober.reading_caller)
            return self._finding_without_board(prober.crashes)
        self._base_finding = self._base_finding._replace(call_description=self._describe_calls())
        gives_moves = not any(p.result_format.is_score_only for p in self._players.values())
        all_boards = boards.trial_boards(include_trivial=gives_moves)
        trial_boards = [cells for cells in all_boards if boards.mover(cells) in self._players]
        interruption = self._play(trial_boards)
        if interruption and not self._wrong_choices:
            return self._finding_for_crash(interruption)
        self._base_finding = self._base_finding._replace(trial_count=len(self._choices))
        if self._wrong_choices:
            return self._finding_for_wrong_moves()
        return (
            self._finding_for_wrong_score()
            or self._finding_for_cs50_rules()
            or self._check_pruning(self._passing_finding(trial_boards))
        )

    def _describe_calls(self) -> str:
        """Return how the function is called, which may differ between the two sides."""
        notations = {
            player.caller.strategy.plan.describe(): player.result_format.notation
            for player in self._players.values()
        }
        calls = (f"{call}, to get {notation.value}" for call, notation in notations.items())
        return "; and as ".join(calls)

    def _play(self, trial_boards: Sequence[str]) -> Crash | None:
        """Try each board. If a crash with an outside cause other than time ends that, return it."""
        budget = CallBudget(self._process, _STEPS_FOR_TRIAL)
        for player in self._players.values():
            player.caller.budget = budget
        for cells in trial_boards:
            if self._has_enough_failures(cells):
                break
            player = self._players[boards.mover(cells)]
            choice = player.caller.choose(cells, player.result_format)
            if choice.crash and choice.crash.is_out_of_time:
                break
            if choice.crash and choice.crash.outside_cause(self._scope.source):
                return choice.crash
            self._choices.append((cells, choice))
            if not choice.is_right(cells):
                self._wrong_choices.append((cells, choice))
            if budget.is_spent:
                break
        return None

    def _has_enough_failures(self, next_board: str) -> bool:
        """Return whether a failure is known, and the remaining boards are too slow to try."""
        if not self._wrong_choices:
            return False
        first_failure, _ = self._wrong_choices[0]
        max_empty = max(boards.MAX_EMPTY_TRIED_IN_FULL + 1, first_failure.count("."))
        return next_board.count(".") > max_empty

    def _finding_for_crash(self, crash: Crash) -> Finding:
        """Return the finding for a crash that says nothing about the search."""
        finding = crash.as_finding(self._base_finding, self._scope.source)
        if crash.outside_cause(self._scope.source):  # which no adapter for trees would mend
            return finding._replace(is_of_unknown_form=False)
        return finding

    def _finding_without_board(self, crashes: Sequence[Crash]) -> Finding:
        """Return the finding for a function that could read no board that it was given."""
        scope = self._scope
        # Of all the ways to call it, those that met a fault of its own came furthest.
        for crash in crashes:
            if crash.kind in _FORMAT_INDEPENDENT_KINDS or crash.happens_on_any_input:
                self.is_recognised = crash.kind == protocol.MODULE_MISSING
                return self._finding_for_crash(crash)
        for crash in crashes:
            if crash.kind in _SETUP_CRASH_KINDS and crash.outside_cause(scope.source):
                return self._finding_for_crash(crash)
        helpers = [f.qualified_name for f in scope.reachable if f.name not in scope.recursive_names]
        reason = "`check` cannot build the kind of board that it plays on."
        if helpers:
            reason += f" The game's rules are in {listed(helpers[:4], len(helpers))}."
        return self._base_finding.as_unchecked(reason, is_of_unknown_form=True)

    def _finding_without_answers(self, caller: BoardCaller) -> Finding:
        """Return the finding for a function that searches the board, but gives no answer."""
        description = caller.strategy.plan.describe()
        self._base_finding = self._base_finding._replace(call_description=description)
        mark = caller.first_mark_placed("O")
        own_turns = (
            c for c in boards.trial_boards(include_trivial=False) if boards.mover(c) == mark
        )
        tried = [*islice(own_turns, 50), *boards.probe_boards(mark or "O")]
        for cells in tried:
            if crash := Crash.from_reply(caller.reply(cells)):
                return self._finding_for_crash_on(cells, crash, caller)
        returned = self._scope.function.returned_expressions
        if not returned:
            return self._base_finding.as_unchecked("It returns nothing, and plays no move.")
        means_to_return_move = any(isinstance(value, ast.Name | ast.Tuple) for value in returned)
        if means_to_return_move and all(caller.reply(cells)["result"] is None for cells in tried):
            cells = tried[0]
            message = describe_wrong_choice(cells, MoveChoice([], "None"), is_score_only=False)
            fault = Fault(message, _tutor_arguments(cells), board=cells)
            return self._base_finding._replace(trial_count=1).with_fault(fault, Criterion.ANSWERS)
        reason = "It searches the board, but no move or score can be read in what it returns."
        return self._base_finding.as_unchecked(reason, is_of_unknown_form=True)

    def _finding_for_crash_on(self, cells: str, crash: Crash, caller: BoardCaller) -> Finding:
        """Return a fault for a crash on this board, unless our call may have caused it."""
        may_be_our_call = crash.may_be_format_mismatch or not caller.strategy.is_certain
        if may_be_our_call or crash.outside_cause(self._scope.source):
            return self._finding_for_crash(crash)
        fault = Fault(
            crash.sentence, _tutor_arguments(cells), crash.mistake, crash.line, board=cells
        )
        return self._base_finding._replace(trial_count=1).with_fault(fault, Criterion.RUNS)

    def _finding_for_wrong_score(self) -> Finding | None:
        """Return a fault if a function whose moves are right returns a wrong score beside one."""
        for player in self._players.values():
            if player.result_format.is_score_only:
                continue
            own_turns = (cells for cells, _ in self._choices if boards.mover(cells) == player.mark)
            replies = {cells: player.caller.reply(cells) for cells in own_turns}
            if wrong_score := find_wrong_score(self._scope, player.result_format, replies):
                cells, message = wrong_score
                fault = Fault(message, _tutor_arguments(cells), board=cells)
                fault = self._add_traced_detail(fault, player, wrong_moves=[])
                return self._base_finding.with_fault(fault, Criterion.ANSWERS)
        return None

    def _finding_for_cs50_rules(self) -> Finding | None:
        """Return a fault if the function is for CS50, and breaks one of that project's rules."""
        if not self._is_cs50:
            return None
        caller = self._players["X"].caller  # CS50's one function plays both sides
        broken = [*broken_cs50_rules(caller, [cells for cells, _ in self._choices])]
        if not broken:
            return None
        cells, _ = broken[0]
        crash = Crash.from_reply(caller.reply(cells))
        line = crash.line if crash else next((call.line for call in caller.trace(cells)), None)
        message = " ".join(sentence for _, sentence in broken)
        fault = Fault(message, _tutor_arguments(cells), line=line, board=cells)
        return self._base_finding.with_fault(fault, Criterion.COURSE_RULES)

    def _passing_finding(self, trial_boards: Sequence[str]) -> Finding:
        """Return the finding on a function with no wrong move: unchecked, if too few were tried."""
        untried = trial_boards[len(self._choices) :]
        finding = self._base_finding._replace(is_out_of_time=bool(untried))
        finding = finding.with_remarks(*self._caveats())
        if untried and untried[0].count(".") <= boards.MAX_EMPTY_TRIED_IN_FULL:
            return finding.as_unchecked(
                f"It was right on {counted(len(self._choices), 'board')}, then ran out of time too "
                "soon for a verdict. Take any pause or slow work out of the search."
            )
        return finding

    def _caveats(self) -> Iterator[str]:
        """Yield a remark if it plays only one side, and one if it may pass over a quick win."""
        if len(self._players) == 1:
            (mark,) = self._players
            yield f"It was tried as {mark}, the only side that it plays."
        for cells, choice in self._choices:
            quick_wins = boards.immediate_wins(cells)
            slow_moves = [move for move in choice.moves if move not in quick_wins]
            if quick_wins and slow_moves:
                yield (
                    f"It does not always win as soon as it can. On the board "
                    f"{boards.as_rows(cells)} it would take {boards.describe_move(slow_moves[0])}, "
                    f"though {describe_moves(quick_wins)} wins at once. "
                    "To cure that, score an earlier win higher."
                )
                return

    def _check_pruning(self, finding: Finding) -> Finding:
        """Return the finding, with a remark or a fault if it claims to prune but is not seen to."""
        pruning_functions = functions_that_claim_to_prune(self._scope)
        if finding.verdict is not Verdict.RIGHT or not pruning_functions:
            return finding
        evidence = observe_pruning(self._players.values(), pruning_functions)
        missed = evidence.missed_cut
        if missed is None:
            return finding if evidence.is_conclusive else finding.with_remarks(_PRUNING_NOT_SEEN)
        when = f" on {missed.mark}'s turn" if missed.mark else ""
        if self._is_cs50:
            remark = f"It has α and β, but never cuts{when}. CS50 does not ask it to prune."
            return finding.with_remarks(remark)
        message = (
            f"Its answers are right, but it was never seen to cut{when}. From this board it "
            f"searches {boards.as_rows(missed.needless_board)}, which should be pruned."
        )
        name = "never cutting for one player" if missed.mark else "never cutting"
        fault = Fault(
            message=message,
            tutor_arguments=_tutor_arguments(missed.start, ALPHABETA),
            mistake=ProgramMistake(name, _CUT_RULE),
            board=missed.start,
        )
        return self._base_finding.with_fault(fault, Criterion.PRUNING)

    def _finding_for_wrong_moves(self) -> Finding:
        cells, choice = self._wrong_choices[0]
        player = self._players[boards.mover(cells)]
        mistake = self._diagnose(player)
        is_score_only = player.result_format.is_score_only
        message = describe_wrong_choice(cells, choice, is_score_only=is_score_only)
        if not self._is_programs_fault(player, choice, mistake):
            return self._base_finding.as_unchecked(
                f"On the board {boards.as_rows(cells)}: {message} {CALL_WAS_A_GUESS} "
                "Try that board yourself."
            )
        arguments = _tutor_arguments(cells)
        wrong_moves = [move for move in choice.moves if move not in boards.best_moves(cells)]
        if wrong_moves:
            arguments += ["--beside", f"move={wrong_moves[0] + 1}"]
        fault = Fault(message, arguments, mistake, board=cells)
        if choice.crash:
            fault = fault._replace(line=choice.crash.line)
        else:
            fault = self._add_traced_detail(fault, player, wrong_moves)
        crash_count = sum(choice.crash is not None for _, choice in self._choices)
        criterion = Criterion.RUNS if 2 * crash_count > len(self._choices) else Criterion.ANSWERS
        return self._base_finding.with_fault(fault, criterion)

    def _is_programs_fault(
        self, player: ProbedPlayer, choice: MoveChoice, mistake: ProgramMistake | None
    ) -> bool:
        """Return whether a wrong choice is surely the program's own, and not due to our call."""
        if self._is_cs50 or player.is_always_right:
            return True
        if choice.crash:
            return False
        # Some never score a finished game, since whoever calls them tests for that first.
        may_expect_unfinished = player.result_format.is_score_only and all(
            boards.immediate_wins(cells) for cells, _ in self._wrong_choices
        )
        is_call_fair = player.caller.strategy.is_certain and not may_expect_unfinished
        return mistake is not None or is_call_fair

    def _diagnose(self, player: ProbedPlayer) -> ProgramMistake | None:
        swapped = BoardResultFormat(BoardNotation.COLUMN_ROW)
        if self._is_cs50 and all(
            player.caller.choose(cells, swapped).is_right(cells) for cells, _ in self._choices
        ):
            return SWAPS_ROW_AND_COLUMN
        right = [(cells, choice) for cells, choice in self._choices if choice.is_right(cells)]
        return proved_mistake(self._wrong_choices, right, self._scope)

    def _add_traced_detail(
        self, fault: Fault, player: ProbedPlayer, wrong_moves: Sequence[int]
    ) -> Fault:
        """Return the fault with the first wrong score in the program's calls, and its line."""
        cells = fault.board
        is_score_only = player.result_format.is_score_only
        probes = boards.probe_boards(player.mark)
        if is_score_only:
            moves = (*wrong_moves, *boards.best_moves(cells))
            starts = [boards.after_move(cells, move) for move in moves]
            samples = [child for board in probes[:3] for child in boards.children(board)]
        else:
            starts = [cells]
            samples = probes[:6]
        searches = [player.caller.trace(start) for start in starts]
        sentence, line = first_wrong_score(
            searches,
            map(player.caller.trace, samples),
            may_prune=bool(parameters_named_for(self._scope, NameRole.ALPHA)),
            is_score_only=is_score_only,
        )
        if not sentence and not is_score_only:
            line = next((call.line for call in searches[0]), None)
        return fault.with_sentence(sentence)._replace(line=line)
