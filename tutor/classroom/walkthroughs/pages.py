"""What each exported step shows, whether it is on a web page or on a slide."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from tutor.classroom.lectures import hidden_result_at
from tutor.classroom.walkthroughs.selection import ChosenStep
from tutor.core.frame import Frame
from tutor.core.panels import SideTable, TablePanel, table_panels
from tutor.core.presenter import Explanation, Listing
from tutor.core.steps import Event
from tutor.explain.working import worked_answer
from tutor.render.figures.step_layout import (
    MOST_NODES_IN_A_PICTURE,
    Moment,
    StepLayout,
    folded_rows,
    layout_for,
)
from tutor.render.figures.svg_markup import DEFAULT_TITLE
from tutor.render.terminal.table_pane import has_text_column
from tutor.system.errors import TutorError

_MOST_TABLE_ROWS = 9
_MOST_SENTENCE_ROWS = 4  # the worked answer gives any number of them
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
    is_question: bool = False
    worked_answer: Sequence[Passage] = ()  # at the last step of a whole search

    @property
    def code_line(self) -> str:
        """The line of pseudo-code that the step is on, or nothing."""
        return (self.listing.current_line or "") if self.listing else ""


class PageSection(NamedTuple):
    """Pages that follow one another, and are all of one pass of one search."""

    title: str
    search: str  # its name and its settings
    layout: StepLayout
    pages: Sequence[StepPage]


def make_sections(steps: Sequence[ChosenStep]) -> list[PageSection]:
    """Return the pages of some steps. Raise TutorError if one has too many nodes to draw."""
    _require_drawable(steps)
    numbers = {step.number for step in steps}
    sections = []
    groups = groupby(steps, lambda step: (step.slide.title, step.frame.current_pass))
    for (title, _), group in groups:
        pages = [_page(step, follows_on=step.number - 1 in numbers) for step in group]
        layout = layout_for([page.moment for page in with_questions(pages)])
        search = pages[0].moment.frame.presenter.settings_text()
        sections.append(PageSection(title or DEFAULT_TITLE, search, layout, pages))
    return sections


def with_questions(pages: Sequence[StepPage]) -> Iterator[StepPage]:
    """Yield each page, after any question that hides its result."""
    for page in pages:
        if page.question:
            yield page.question
        yield page


def lecture_title(sections: Sequence[PageSection]) -> str:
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


def _page(step: ChosenStep, follows_on: bool) -> StepPage:
    """Return a step's page. Unless it `follows_on` from the step before, a cut asks its test."""
    number, slide, frame = step
    presenter = frame.presenter
    tables = table_panels(presenter.panels())
    if slide.caption:
        table = _first_table(tables[:1]) if slide.has_table else None
        return StepPage(number, "", Moment(frame, slide.selected), slide.caption, table=table)
    progress = f"Step {frame.index + 1:,} of {len(frame.trace):,}"
    if frame.pass_number and not frame.is_done:
        progress += f", in pass {frame.pass_number}"
    listing = presenter.listing()
    question = None
    asks_test = frame.event is Event.CUT and not follows_on
    if hidden := hidden_result_at(Frame.at(frame.trace, frame.index - 1) if asks_test else frame):
        question = StepPage(
            number=number,
            progress=progress,
            moment=Moment(hidden.frame, hidden.asked, hidden.masked),
            explanation=hidden.question,
            listing=listing._replace(current=None),  # its line can tell whether a node has cut
            is_question=True,
        )
    # At the first step, a table would answer the next question.
    tables_in_use = [table for table in tables if table.is_in_use and frame.index > 0]
    ends_a_search = frame.is_done and slide.is_whole_search
    return StepPage(
        number=number,
        progress=progress,
        moment=Moment(frame),
        explanation=presenter.narration(),
        listing=listing,
        table=_first_table(tables_in_use),
        question=question,
        worked_answer=_worked_passages(frame) if ends_a_search else (),
    )


def _first_table(panels: Iterable[TablePanel]) -> SideTable | None:
    """Return the first of some tables that suits a page."""
    tables = (panel.contents(_MOST_TABLE_ROWS) for panel in panels)
    return next(filter(_suits_a_page, tables), None)


def _suits_a_page(table: SideTable) -> bool:
    """Return whether a table has rows, does not only label a chart, and can be read on a slide."""
    if has_text_column(table) and len(table.rows) > _MOST_SENTENCE_ROWS:
        return False
    return bool(table.rows) and not table.curves_heading


def _worked_passages(frame: Frame) -> list[Passage]:
    """Return the worked answer of a finished search, split at its blank lines."""
    if len(frame.trace) > _MOST_STEPS_WORKED:
        return [Passage([_NO_WORKED_ANSWER])]
    _heading, *lines = worked_answer(frame.trace, title="")
    return [Passage(list(group)) for has_text, group in groupby(lines, bool) if has_text]
