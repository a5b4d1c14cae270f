"""The lines of text under an exported figure."""

from tutor.core.frame import Frame
from tutor.explain.working import sums
from tutor.system.text import shorten

CAPTION_LENGTH = 56  # the characters that every figure has room for
_MAX_CASES = 12  # lines, one for each range of an unknown leaf
_MAX_SUMS = 21  # lines, which is enough for three levels of four children each
_MOST_TERMS = 6  # in a sum


def caption_lines(frame: Frame) -> list[str]:
    """Return lines that say what a figure shows. The last one gives the rules of the search.

    Before the search, they state only what a question must give, and may be empty.
    """
    rules = frame.settings.describe()
    if not frame.started:
        premises = frame.trace.algorithm.question_premises(frame.settings)
        return [" ".join(premises), rules] if premises else ["", ""]
    if frame.is_done and frame.trace.outcome:
        return [_answer(frame), *_other_cases(frame), rules]
    step = f"Step {frame.index + 1} of {len(frame.trace)}"
    if frame.pass_number:
        step += f", in pass {frame.pass_number}"
    return [shorten(f"{step}.", CAPTION_LENGTH), rules]


def caption_with_sums(frame: Frame) -> list[str]:
    """Return the caption with the sums so far above its last line, or the latest few of many."""
    *lines, rules = caption_lines(frame)
    equations = sums(frame, _MOST_TERMS) if frame.started else []
    if len(equations) > _MAX_SUMS:
        latest = equations[1 - _MAX_SUMS :]
        equations = [f"After {len(equations) - len(latest):,} earlier sums:", *latest]
    return [*lines, *equations, rules]


def _answer(frame: Frame) -> str:
    """Return the first two facts of a finished search's answer, or one if two do not fit."""
    facts = [f"{label} {fact}" for label, fact in frame.trace.report.answer()[:2]]
    answer = ". ".join(facts)
    if len(answer) >= CAPTION_LENGTH:
        answer = facts[0]
    return shorten(f"{answer}.", CAPTION_LENGTH)


def _other_cases(frame: Frame) -> list[str]:
    """Return a line for each range of an unknown leaf, or for the first few if there are many."""
    cases = [shorten(line, 2 * CAPTION_LENGTH) for line in frame.trace.report.other_cases()]
    if len(cases) <= _MAX_CASES:
        return cases
    shown = cases[: _MAX_CASES - 1]
    return [*shown, f"and {len(cases) - len(shown)} more ranges"]
