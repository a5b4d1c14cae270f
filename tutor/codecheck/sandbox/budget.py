"""Calls of a learner's function, within an allowance that no other work on the machine changes."""

from tutor.codecheck.sandbox.process import Candidate, Data

# Work inside a library takes no steps, so there is a limit on processor time as well.
_MOST_SECONDS = 30
_STEPS_A_CALL = 50  # so that even calls that do nothing come to an end


class Budget:
    def __init__(self, candidate: Candidate, steps: int, seconds: float = _MOST_SECONDS) -> None:
        self._candidate, self._steps, self._seconds = candidate, steps, seconds

    @staticmethod
    def to_fit(candidate: Candidate) -> "Budget":
        """For finding out how a function wants to be called."""
        return Budget(candidate, 8_000_000, _MOST_SECONDS / 2)

    @property
    def is_spent(self) -> bool:
        return self._steps <= 0 or self._seconds <= 0

    def call(self, request: Data, most_steps: int) -> Data:
        reply = self._candidate.call({**request, "steps": most_steps})
        self._steps -= _STEPS_A_CALL + reply.get("steps", 0)
        self._seconds -= reply.get("seconds", _MOST_SECONDS / 2)
        if reply.get("crash", {}).get("kind") == "Waits":
            self._seconds = 0
        return reply
