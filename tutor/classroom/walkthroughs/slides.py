"""A lecture as 16:9 slides: where things go on one, and the slides as a PDF or as pictures."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

from tutor.classroom.walkthroughs.pages import PageSection, StepPage, lecture_title, with_questions
from tutor.render.figures.pdf import typeset, typeset_pictures
from tutor.render.figures.step_layout import StepLayout
from tutor.render.figures.svg import FONTS, PROJECTOR, as_svg
from tutor.render.terminal.prose import coloured
from tutor.system.jobs import checkpoint, in_stages, progress_stage

SLIDE_WIDTH = 960  # points, as in PowerPoint
SLIDE_HEIGHT = 540
_LARGEST_SCALE = 1.9  # points to each of a figure's pixels, so that a tiny tree is not huge
_PICTURE_RESOLUTION = 144  # pixels per inch, which makes a slide 1920 by 1080
_BATCH_SIZE = 16  # slides, which are drawn as pictures by one thread
_MOST_THREADS = 4


class Area(NamedTuple):
    """A rectangle on a slide, in points from its top left corner."""

    x: float
    y: float
    width: float
    height: float


class SlideAreas(NamedTuple):
    """The places of the tree and of the text. With no `working`, all the text is in one column."""

    tree: Area
    sentence: Area
    working: Area | None = None


_TREE_ABOVE = SlideAreas(
    tree=Area(24, 60, 912, 332), working=Area(36, 402, 340, 122), sentence=Area(396, 402, 528, 122)
)
_TREE_ON_THE_LEFT = SlideAreas(tree=Area(24, 66, 540, 454), sentence=Area(584, 78, 344, 442))
_TREE_ALONE = SlideAreas(tree=Area(16, 16, 928, 508), sentence=Area(0, 0, 0, 0))


def _scale(layout: StepLayout, area: Area) -> float:
    return min(area.width / layout.width, area.height / layout.height, _LARGEST_SCALE)


def arrange(layout: StepLayout, with_text: bool = True) -> SlideAreas:
    """Return the arrangement that draws a tree largest, with the area that the tree then fills."""
    choices = [_TREE_ABOVE, _TREE_ON_THE_LEFT] if with_text else [_TREE_ALONE]
    best = max(choices, key=lambda arrangement: _scale(layout, arrangement.tree))
    room = best.tree
    width = layout.width * _scale(layout, room)
    height = layout.height * _scale(layout, room)
    x = room.x + (room.width - width) / 2
    y = room.y + (room.height - height) / 2
    return best._replace(tree=Area(x, y, width, height))


def slide_pages(section: PageSection, predicts: bool) -> Iterator[StepPage]:
    """Yield the page of each of a section's slides. If it `predicts`, questions get slides too."""
    pages = list(with_questions(section.pages)) if predicts else section.pages
    for done, page in enumerate(pages):
        checkpoint(lambda: done / len(pages))  # noqa: B023
        yield page


def slides_pdf(sections: Sequence[PageSection], predicts: bool, with_text: bool) -> bytes:
    """Return a PDF with a page for each step."""
    with progress_stage(0, 2):
        data = _slide_data(sections, predicts, with_text)
    with progress_stage(1, 2):
        return typeset(_source(), data)


def slide_pictures(
    sections: Sequence[PageSection], predicts: bool, with_text: bool
) -> dict[str, bytes]:
    """Return a PNG of each page that `slides_pdf` would make, by the ending of its file's name."""
    with progress_stage(0, 2):
        data = _slide_data(sections, predicts, with_text)
    batches = [
        data | {"sections": [section | {"pages": section["pages"][start : start + _BATCH_SIZE]}]}
        for section in data["sections"]
        for start in range(0, len(section["pages"]), _BATCH_SIZE)
    ]
    pictures: dict[str, bytes] = {}
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS))
    try:
        with progress_stage(1, 2):
            for drawing in in_stages([pool.submit(_named_pictures, batch) for batch in batches]):
                pictures |= drawing.result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)  # in case the user has cancelled
    return pictures


def _named_pictures(batch: dict[str, Any]) -> dict[str, bytes]:
    """Return the pictures of some slides of one section, by endings that sort in their order."""
    pages = batch["sections"][0]["pages"]
    pictures = typeset_pictures(_source(), batch, _PICTURE_RESOLUTION)
    endings = [f"-{page['number']:03}{'-ask' if page['is_question'] else ''}" for page in pages]
    last_step = endings[-1]
    answer_count = len(pictures) - len(pages)  # a worked answer takes as many slides as it needs
    endings += [f"{last_step}_answer{number:02}" for number in range(1, answer_count + 1)]
    return dict(zip(endings, pictures, strict=True))


def _source() -> str:
    return Path(__file__).with_name("slides.typ").read_text("utf-8")


def _slide_data(sections: Sequence[PageSection], predicts: bool, with_text: bool) -> dict[str, Any]:
    """Return all that `slides.typ` sets."""
    section_data = []
    for section in in_stages(sections):
        areas = arrange(section.layout, with_text)._asdict()
        section_data.append(
            {
                "title": section.title,
                "search": section.search,
                "areas": {name: area and area._asdict() for name, area in areas.items()},
                "pages": [_page_data(section, page) for page in slide_pages(section, predicts)],
            }
        )
    return {
        "title": lecture_title(sections),
        "size": {"width": SLIDE_WIDTH, "height": SLIDE_HEIGHT},
        "fonts": FONTS.split(", "),
        "with_text": with_text,
        "colours": PROJECTOR._asdict(),
        "sections": section_data,
    }


def _page_data(section: PageSection, page: StepPage) -> dict[str, Any]:
    explanation = page.explanation
    return {
        "number": page.number,
        "is_question": page.is_question,
        "progress": page.progress,
        "svg": as_svg(section.layout.figure(page.moment), section.title, colours=PROJECTOR),
        "old_lines": [_runs(line) for line in explanation.old_working],
        "new_lines": [_runs(line) for line in explanation.new_working],
        "paragraphs": [_runs(line) for line in explanation.paragraphs],
        "code": page.code_line,
        "table": page.table and page.table._asdict() | {"caption": page.table.caption},
        "answer": [
            {"is_aligned": passage.is_aligned, "lines": [_runs(line) for line in passage.lines]}
            for passage in page.worked_answer
        ],
    }


def _runs(text: str) -> list[tuple[str, str | None]]:
    """Return the parts of a text, each with its colour if it is not in the usual ink."""
    parts = ((part, PROJECTOR.colour(style)) for part, style in coloured(text))
    return [(part, None if colour == PROJECTOR.ink else colour) for part, colour in parts]
