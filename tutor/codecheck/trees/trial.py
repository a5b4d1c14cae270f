"""Trying a function on many trees, and finding the smallest on which it goes wrong."""

from collections.abc import Iterator, Sequence

from tutor.codecheck.analysis.source import Scope
from tutor.codecheck.analysis.vocabulary import Role, named_for
from tutor.codecheck.call_strategies import berkeley
from tutor.codecheck.call_strategies.arguments import Trust
from tutor.codecheck.call_strategies.nodes import is_template
from tutor.codecheck.call_traces import TracedCall, calls_in
from tutor.codecheck.cases.trees import COUNT, ENOUGH, Case, cases, narrow_cases, smaller
from tutor.codecheck.crashes import OUR_CALL, Crash
from tutor.codecheck.findings import Criterion, Fault, Finding, Verdict
from tutor.codecheck.sandbox.budget import Budget
from tutor.codecheck.sandbox.process import Candidate
from tutor.codecheck.trees.attribution import Blame, is_promised
from tutor.codecheck.trees.faults import fault_of, wrong_style
from tutor.codecheck.trees.judging import Run, Standard, is_answered, is_right, own_move_order
from tutor.codecheck.trees.probing import Fit, request
from tutor.codecheck.trees.result_formats import WHOLE, Reading
from tutor.codecheck.trees.wrong_values import cause_of_crash, first_wrong_value, placed_by_order
from tutor.core.settings import Settings
from tutor.core.tree import ROOT
from tutor.system.text import counted, listed

_STEPS, _STEPS_A_TREE, _STEPS_TO_SHRINK = 40_000_000, 4_000_000, 5_000_000
_READS_NOTHING = "It read no value of the tree that it was given."
_OWN_ORDER = "It searches children in an order of its own, which is right unless --order is given."
_UNPRUNED = "Only its answers were checked here, not what it prunes."
_PAUSES = "Its pauses were not waited for, but were counted as time."
_UNREAD = "Only the value was checked: nothing else that it returns could be read as a move."


class TreeTrial:
    def __init__(
        self,
        candidate: Candidate,
        scope: Scope,
        fit: Fit,
        standard: Standard,
        caller: Verdict | None,
    ) -> None:
        """`caller` is the verdict on a function that calls this one, if any has one."""
        if fit.way.family == berkeley.FAMILY:
            standard = berkeley.course_standard(standard)
        self._candidate, self._scope, self._fit, self._standard = candidate, scope, fit, standard
        # Where it only ever crashed, the form of its answer is unknown, so none is judged.
        self._way, self._reading = fit.way, fit.reading or Reading(None if fit.crash else WHOLE)
        self._is_sure = fit.way.trust is Trust.SURE
        self._caller = caller
        self._is_promised = is_promised(scope, fit)
        self._budget = Budget(candidate, _STEPS)
        self._runs: list[tuple[Case, Run]] = []
        self._failed: list[tuple[Case, Run]] = []
        call = fit.way.calling.words()
        call += f", for {fit.reading.words()}" if fit.reading else ""
        self._found = Finding(scope.function.title, Verdict.RIGHT, family=fit.way.family, call=call)

    def _run(self, case: Case) -> Run:
        return self._reading.run(case, self._budget.call(request(self._way, case), _STEPS_A_TREE))

    def _stopped_by(self, crash: Crash) -> Finding:
        """Return the finding for a crash that says nothing about the search."""
        if excuse := crash.excuse(self._scope.source):
            return self._found.unchecked(excuse, crash.is_a_misfit)
        return self._found.unchecked(crash.advice, crash.kind != "NameError")

    def _doubted(self, deed: str) -> Finding:
        arguments = self._way.calling.arguments
        unknown = [name for name in arguments if arguments[name].is_spare]
        if unknown:
            names = listed([f"`{name}`" for name in unknown])
            deed = f"`check` does not know what to pass as {names}. {deed}"
        found = self._found.unchecked(f"{deed} {OUR_CALL}", is_of_unknown_form=True)
        return found._replace(unknown_parameters=unknown)

    def finding(self) -> Finding:
        fit, source = self._fit, self._scope.source
        if fit.crash and not fit.explores and fit.crash.excuse(source):
            return self._stopped_by(fit.crash)
        if not self._is_sure and (crash := fit.crash) and not fit.explores:
            if not (crash.is_of_any_input or crash.kind == "Endless"):
                return self._doubted(crash.at_its_line(f"it {crash.deed}."))
            if not fit.has_read:
                return self._stopped_by(crash)
        elif not (self._is_sure or fit.explores):
            return self._doubted(_READS_NOTHING)
        if not (self._is_promised or fit.reading or fit.crash):
            return self._doubted("It returned neither a value nor a move.")
        last_crash = self._try_all()
        if self._runs and not (
            self._is_promised or any(r.looked or r.crash for _, r in self._runs)
        ):
            return self._doubted(_READS_NOTHING)
        if self._failed:
            return self._on_failure()
        if last_crash:
            return self._stopped_by(last_crash)
        return self._right(len(self._runs))

    def _try_all(self) -> Crash | None:
        """Try each tree. Return what kept it from the end, unless that was want of time."""
        for case in cases(self._way.trees):
            crash = (run := self._run(case)).crash
            if crash and crash.kind == "Overtime":
                break
            if crash and crash.excuse(self._scope.source):
                return crash
            self._runs.append((case, run))
            if not is_right(self._standard, case, run):
                self._failed.append((case, run))
            if self._budget.is_spent or (crash and crash.kind == "Endless"):
                break
        return None

    def _right(self, count: int, *remarks: str) -> Finding:
        is_cut_short = len(self._runs) < COUNT
        found = self._found._replace(
            trials=count,
            is_out_of_time=is_cut_short,
            remarks=(*self._way.remarks, *remarks, *self._remarks()),
        )
        if is_cut_short and "sleep" in self._scope.called_names:
            found = found._replace(remarks=(*found.remarks, _PAUSES))
        if is_cut_short and count < ENOUGH:
            reason = (
                f"It was right on {counted(count, 'tree')}, then out of time; a verdict needs "
                f"{ENOUGH}. Take any pause or slow work out of the search."
            )
            return found.unchecked(reason)
        standard = self._standard
        shows_bounds = standard.checker.takes_window and is_template(self._scope)
        for case in narrow_cases() if standard.demands_style and shows_bounds else ():
            if fault := wrong_style(standard.settings, case, self._run(case)):
                return found.faulty(fault, Criterion.COURSE_RULES)
        return found

    def _remarks(self) -> Iterator[str]:
        standard, runs = self._standard, self._runs[:ENOUGH]
        if self._reading.move is None and self._reading.value != WHOLE:
            yield _UNREAD
        if not standard.checker.takes_window and named_for(self._scope, Role.ALPHA):
            yield _UNPRUNED
        if not standard.checker.takes_window or self._failed:
            return
        if not all(is_right(standard._replace(demands_order=True), *each) for each in runs):
            yield _OWN_ORDER

    def _on_failure(self) -> Finding:
        blame = Blame(self._scope, self._fit, self._standard, self._runs, self._failed)
        if excuse := blame.excuse():
            return self._right(*excuse)
        case, run = self._shrunk()
        fault = fault_of(self._standard, case, run, self._reading.side)
        if not blame.is_its_own(case, run, self._caller):
            if run.crash and run.crash.is_of_any_input:
                return self._stopped_by(run.crash)
            place = f", at line {fault.line}" if fault.line else ""
            return self._doubted(f"On the tree {case.text()}{place}: {fault.message}")
        fault = self._explained(fault._replace(mistake=blame.mistake), case, run)
        if not fault.mistake:
            fault = fault._replace(message=f"{fault.message} {blame.pattern()}".strip())
        failed = self._first_failure()
        found = self._found._replace(trials=len(self._runs))
        if self._standard.counts_successors and failed is Criterion.PRUNING:
            found = found._replace(remarks=(berkeley.COURSE_RULES,))
        return found.faulty(fault._replace(given=self._given(case)), failed)

    def _first_failure(self) -> Criterion:
        ran = sum(bool({*run.looked} - {ROOT}) and not run.crash for _, run in self._runs)
        if 2 * ran < len(self._runs):
            return Criterion.RUNS
        if not all(is_answered(case, run) for case, run in self._failed):
            return Criterion.ANSWERS
        return Criterion.PRUNING

    def _explained(self, fault: Fault, case: Case, run: Run) -> Fault:
        """Add what the program's own calls on this tree show."""
        if is_answered(case, run):
            return fault
        if run.crash and run.crash.mistake:
            return fault._replace(mistake=run.crash.mistake)
        traced = {**request(self._way, case), "trace": True}
        calls: Sequence[TracedCall] = calls_in(self._budget.call(traced, _STEPS_A_TREE))
        if run.crash:
            return fault._replace(mistake=cause_of_crash(case, calls, run.crash))
        tree = case.tree()
        is_from_the_left = not own_move_order(tree, Settings(), run.looked).reordered
        if is_from_the_left and all(call.place is None for call in calls):
            calls = placed_by_order(calls, tree)
        side = "root" if self._way.form.get("side") == "asked" else "max"
        side = "mover" if self._scope.negates else side
        may_prune = self._standard.checker.takes_window or bool(named_for(self._scope, Role.ALPHA))
        words, line = first_wrong_value(case, calls, side, may_prune)
        return fault._replace(message=f"{fault.message} {words}".strip(), line=line)

    def _given(self, case: Case) -> str:
        if self._way.trees.counts_rounds:
            ghosts = counted(len(case.turns) - 1, "ghost")
            return f"self.depth = {case.depth // len(case.turns)} and {ghosts}"
        return f"a depth of {case.depth}" if self._way.trees.has_limits else ""

    def _shrunk(self) -> tuple[Case, Run]:
        case, run = min(self._failed, key=_gravity)
        self._budget = Budget(self._candidate, _STEPS_TO_SHRINK)
        options = smaller(case)
        while not self._budget.is_spent and (simpler := next(options, None)):
            if self._way.trees.admits(simpler):
                again = self._run(simpler)
                is_alike = _symptom(simpler, again) == _symptom(case, run)
                if is_alike and not is_right(self._standard, simpler, again):
                    case, run, options = simpler, again, smaller(simpler)
        return case, run


def _gravity(failure: tuple[Case, Run]) -> tuple[bool, bool]:
    """A move out of turn is shown before a wrong answer, and that before a needless read."""
    crash = failure[1].crash
    return not (crash and crash.kind == "Misplays"), is_answered(*failure)


def _symptom(case: Case, run: Run) -> object:
    return run.crash and run.crash.kind, is_answered(case, run)
