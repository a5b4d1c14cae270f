"""Calls of a learner's function, within an allowance that no other work on the machine changes."""

from tutor.codecheck.harness.protocol import WAITS_FOREVER, JsonObject
from tutor.codecheck.sandbox.process import ProgramProcess

# Work inside a library takes no steps, so there is a limit on processor time as well.
_MAX_SECONDS = 30
_STEPS_FOR_PROBING = 8_000_000
_STEPS_PER_CALL = 50  # so that even calls that do nothing come to an end


class CallBudget:
    """Makes calls, and counts their steps and processor time against an allowance."""

    def __init__(self, process: ProgramProcess, steps: int, seconds: float = _MAX_SECONDS) -> None:
        self._process = process
        self._steps_left = steps
        self._seconds_left = seconds

    @staticmethod
    def for_probing(process: ProgramProcess) -> "CallBudget":
        """Return the allowance for finding out how a function expects to be called."""
        return CallBudget(process, _STEPS_FOR_PROBING, _MAX_SECONDS / 2)

    @property
    def is_spent(self) -> bool:
        return self._steps_left <= 0 or self._seconds_left <= 0

    def call(self, request: JsonObject, step_limit: int) -> JsonObject:
        """Make one call of at most `step_limit` steps, charge for it, and return the reply."""
        reply = self._process.call({**request, "steps": step_limit})
        self._steps_left -= _STEPS_PER_CALL + reply.get("steps", 0)
        self._seconds_left -= reply.get("seconds", _MAX_SECONDS / 2)
        if reply.get("crash", {}).get("kind") == WAITS_FOREVER:
            self._seconds_left = 0
        return reply
