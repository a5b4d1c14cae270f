"""Choosing the steps of a lecture that are exported.

A lecture's steps are numbered from 1, through all its trees and lessons. For one tree, these are
the numbers of its search's steps.
"""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tutor.classroom.lectures import Slide
from tutor.core.calls import NEVER
from tutor.core.frame import Frame
from tutor.core.run import empty_trace, run_search
from tutor.core.trace import Trace
from tutor.formats.document import Document
from tutor.system.errors import TutorError
from tutor.system.jobs import Job
from tutor.system.text import counted, quoted

ALL = "all"
CUTS = "cuts"
_RANGE = re.compile(r"([0-9]{1,9})(?: *(-|–|\.\.|to) *([0-9]{0,9}))?")


class StepChoice(NamedTuple):
    """The steps that are wanted: a range of numbers, or else the cuts."""

    first: int = 1
    last: int = NEVER
    only_cuts: bool = False


class ChosenStep(NamedTuple):
    """One step of a lecture."""

    number: int
    slide: Slide
    frame: Frame


def read_step_choice(text: str) -> StepChoice:
    """Return the choice that `all`, `cuts`, `10-24`, `10-` or `10` names, or raise TutorError."""
    word = text.strip().lower()
    if word in (ALL, CUTS):
        return StepChoice(only_cuts=word == CUTS)
    match = _RANGE.fullmatch(word.replace(",", "") if re.search(r",[0-9]{3}\b", word) else word)
    if not match:
        raise TutorError(f"The steps are all, cuts, or a range such as 10-24, not {quoted(text)}.")
    first_digits, dash, last_digits = match.groups()
    first = int(first_digits)
    last = first
    if dash:
        last = int(last_digits) if last_digits else NEVER
    if first < 1:
        raise TutorError("The steps are numbered from 1.")
    if last < first:
        raise TutorError(f"Give the earlier step first, as in {max(last, 1)}-{first}.")
    return StepChoice(first, last)


def choose_steps(slides: Sequence[Slide], choice: StepChoice, most: int) -> list[ChosenStep]:
    """Search each slide's tree, and return the steps that are wanted.

    Raises TutorError if there are none, or more than `most`, or if a search fails.
    """
    chosen: list[ChosenStep] = []
    traces: dict[Document, Trace] = {}
    count = 0  # of the steps on earlier slides
    for slide in slides:
        if count >= choice.last:
            break
        if slide.document not in traces:
            enough = _length_that_is_refused(slide, choice, count, room=most - len(chosen))
            traces[slide.document] = _record(slide.document, enough)
        trace = traces[slide.document]
        indexes = slide.steps_in(trace)
        for index in _wanted_indexes(slide, trace, indexes, choice, count):
            if len(chosen) == most:
                raise TutorError(_too_many_steps(chosen, choice))
            number = count + index - indexes.start + 1
            chosen.append(ChosenStep(number, slide, Frame.at(trace, index)))
        count += len(indexes)
    if not chosen:
        raise TutorError(f"The steps are numbered from 1 to {count:,}.")
    if choice.only_cuts and not any(trace.cut_steps for trace in traces.values()):
        reason = chosen[0].frame.no_cuts_reason() if len(traces) == 1 else ""
        raise TutorError(f"There is no cut to show. {reason}".strip())
    return chosen


def _length_that_is_refused(slide: Slide, choice: StepChoice, count: int, room: int) -> int:
    """Return the length at which a slide's search is sure to give too many steps, or NEVER.

    `count` steps come before the slide's, and there is `room` for so many more.
    """
    length = max(choice.first - 1 - count, 0) + room + 1
    if slide.is_whole_search and not choice.only_cuts and count + length <= choice.last:
        return length
    return NEVER


def _record(document: Document, enough: int) -> Trace:
    """Return the trace of a document's search, which is stopped once it has `enough` steps."""
    trace = empty_trace(document.tree, document.settings)
    recording = Job(lambda: run_search(trace)).start()
    try:
        recording.wait_until(lambda: len(trace) >= enough)
        if len(trace) < enough:
            recording.result()  # it raises the search's error, if there was one
    finally:
        recording.cancel()
        recording.wait()
    return trace


def _wanted_indexes(
    slide: Slide, trace: Trace, indexes: range, choice: StepChoice, count: int
) -> Iterable[int]:
    """Return those of a slide's steps that are wanted. `count` steps come before them.

    With the cuts come a lesson's texts, and the first and the last step of a whole search.
    """
    if not choice.only_cuts:
        return indexes[max(choice.first - 1 - count, 0) : choice.last - count]
    if slide.caption:
        return indexes
    wanted = {index for index in trace.cut_steps if index in indexes}
    if slide.is_whole_search:
        wanted |= {indexes[0], indexes[-1]}
    return sorted(wanted)


def _too_many_steps(chosen: Sequence[ChosenStep], choice: StepChoice) -> str:
    """Return the message that refuses more steps than these, and suggests a range."""
    first = chosen[0].number
    problem = f"That is over the limit of {counted(len(chosen), 'step')}."
    advice = f"Choose a range of steps, such as {first}-{first + len(chosen) - 1}"
    has_cuts = any(step.frame.trace.cut_steps for step in (chosen[0], chosen[-1]))
    if has_cuts and not choice.only_cuts:
        advice += ", or only the cuts"
    return f"{problem} {advice}."
