"""What each exported step shows, whether it is on a web page or on a slide."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from tutor.classroom.lectures import prediction_at
from tutor.classroom.walkthroughs.selection import ChosenStep
from tutor.core.frame import Frame
from tutor.core.panels import SideTable, table_panels
from tutor.core.presenter import Explanation, Listing
from tutor.explain.working import worked_answer
from tutor.render.figures.step_layout import (
    MOST_NODES_IN_A_PICTURE,
    Moment,
    StepLayout,
    folded_rows,
    layout_for,
)
from tutor.render.figures.svg_markup import DEFAULT_TITLE
from tutor.system.errors import TutorError

_MOST_TABLE_ROWS = 9
_MOST_STEPS_WORKED = 2_000  # the worked answer of a longer search runs to dozens of pages
_NO_WORKED_ANSWER = "This search is too long to work out here. `solve --working` prints all of it."


class Passage(NamedTuple):
    """Some lines of a worked answer that belong together."""

    lines: Sequence[str]

    @property
    def is_aligned(self) -> bool:
        """Whether the lines form columns or are indented, so that they need a monospaced font."""
        return any("  " in line for line in self.lines)


class StepPage(NamedTuple):
    """A picture of one step, and all that is said about it."""

    number: int  # in the whole lecture
    progress: str  # such as `Step 14 of 47`; a lesson's text has none
    moment: Moment
    explanation: Explanation
    listing: Listing | None = None
    table: SideTable | None = None
    question: "StepPage | None" = None  # the same step with its result hidden
    worked_answer: Sequence[Passage] = ()  # at the last step of a whole search

    @property
    def code_line(self) -> str:
        """The line of pseudo-code that the step is on, or nothing."""
        if self.listing is None or self.listing.current is None:
            return ""
        return self.listing.lines[self.listing.current].strip()


class Section(NamedTuple):
    """Pages that follow one another, and are all of one pass of one search."""

    title: str
    search: str  # its name and its settings
    layout: StepLayout
    pages: Sequence[StepPage]


def make_sections(steps: Sequence[ChosenStep]) -> list[Section]:
    """Return the pages of some steps. Raise TutorError if one has too many nodes to draw."""
    _require_drawable(steps)
    sections = []
    groups = groupby(steps, lambda step: (step.slide.title, step.frame.current_pass))
    for (title, _), group in groups:
        pages = [_page(step) for step in group]
        layout = layout_for([page.moment for page in with_questions(pages)])
        search = pages[0].moment.frame.presenter.settings_text()
        sections.append(Section(title or DEFAULT_TITLE, search, layout, pages))
    return sections


def with_questions(pages: Sequence[StepPage]) -> Iterator[StepPage]:
    """Yield each page, after any question that hides its result."""
    for page in pages:
        if page.question:
            yield page.question
        yield page


def lecture_title(sections: Sequence[Section]) -> str:
    """Return a title for all of some sections."""
    first, *others = dict.fromkeys(section.title for section in sections)
    return f"{first}, and {len(others)} more" if others else first


def _require_drawable(steps: Sequence[ChosenStep]) -> None:
    for step in steps:
        rows = folded_rows(Moment(step.frame), step.frame.move_order)
        if sum(len(row.nodes) for row in rows) <= MOST_NODES_IN_A_PICTURE:
            continue
        advice = "Choose another range of steps, or a lower depth."
        if step is not steps[0]:
            advice = f"Choose a range of steps, such as {steps[0].number}-{step.number - 1}."
        raise TutorError(
            f"Step {step.number:,} is so deep in the tree that its picture would be over the limit "
            f"of {MOST_NODES_IN_A_PICTURE} nodes. {advice}"
        )


def _page(step: ChosenStep) -> StepPage:
    number, slide, frame = step
    if slide.caption:
        return StepPage(number, "", Moment(frame, slide.selected), slide.caption)
    presenter = frame.presenter
    progress = f"Step {frame.index + 1:,} of {len(frame.trace):,}"
    if frame.pass_number and not frame.is_done:
        progress += f", in pass {frame.pass_number}"
    listing = presenter.listing()
    question = None
    if prediction := prediction_at(frame):
        moment = Moment(prediction.frame, prediction.asked, prediction.masked)
        # The line of code is left out, because it can tell whether a node has cut.
        question = StepPage(
            number, progress, moment, prediction.question, listing._replace(current=None)
        )
    ends_a_search = frame.is_done and slide.is_whole_search
    return StepPage(
        number=number,
        progress=progress,
        moment=Moment(frame),
        explanation=presenter.narration(),
        listing=listing,
        table=_table_in_use(frame),
        question=question,
        worked_answer=_worked_passages(frame) if ends_a_search else (),
    )


def _table_in_use(frame: Frame) -> SideTable | None:
    """Return the first of the algorithm's own tables that this step is about, if it has rows."""
    for panel in table_panels(frame.presenter.panels()):
        if panel.is_in_use and (table := panel.contents(_MOST_TABLE_ROWS)).rows:
            return table
    return None


def _worked_passages(frame: Frame) -> list[Passage]:
    """Return the worked answer of a finished search, split at its blank lines."""
    if len(frame.trace) > _MOST_STEPS_WORKED:
        return [Passage([_NO_WORKED_ANSWER])]
    _heading, *lines = worked_answer(frame.trace, title="")
    return [Passage(list(group)) for has_text, group in groupby(lines, bool) if has_text]
