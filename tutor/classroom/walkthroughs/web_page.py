"""A lecture as one web page.

Every step is written out as HTML, so the page can be read where scripts do not run. `page.js` only
shows one step at a time. It is the same on every page, and no text of a user's goes into it.
"""

from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path
from string import Template

from tutor.classroom.walkthroughs.pages import PageSection, Passage, StepPage, lecture_title
from tutor.classroom.walkthroughs.web_tree import BoardLibrary, WebTree
from tutor.core.panels import SideTable
from tutor.core.presenter import Explanation
from tutor.render.figures.figure import COLOUR_NAMES
from tutor.render.figures.svg_markup import container, element
from tutor.render.terminal.prose import coloured
from tutor.system.jobs import checkpoint, in_stages


def web_page(sections: Sequence[PageSection], predicts: bool) -> str:
    """Return the text of the page. If it `predicts`, results are hidden when it is opened."""
    writer = _PageWriter()
    lines = [line for section in in_stages(sections) for line in writer.section(section)]
    return Template(_resource("page.html")).substitute(
        title=escape(lecture_title(sections)),
        style=_resource("page.css"),
        predicts=" checked" if predicts else "",
        sections="\n".join([*lines, *writer.shared_parts()]),
        script=_resource("page.js"),
    )


def _resource(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")


class _PageWriter:
    """Writes the sections of one page, which share its boards and its listings."""

    def __init__(self) -> None:
        self._boards = BoardLibrary()
        self._listings: dict[tuple[str, ...], int] = {}  # the number of each, by its lines

    def section(self, section: PageSection) -> Iterator[str]:
        """Yield the lines of a section: its heading, its tree, and then its steps."""
        tree = WebTree(section.layout, self._boards)
        steps = []
        for done, page in enumerate(section.pages):
            checkpoint(lambda: done / len(section.pages))  # noqa: B023
            steps.append(f'<li id="step-{page.number}">')
            if page.question:
                steps.append(self._panel(page.question, tree))
            steps.append(self._panel(page, tree))
            steps += _worked_answer(page.worked_answer)
        yield "<section>"
        yield element("h2", section.title)
        yield element("p", section.search, class_="search")
        yield from tree.drawing()
        yield from tree.words()
        yield from ["<ol>", *steps, "</ol></section>"]

    def shared_parts(self) -> Iterator[str]:
        """Yield the lines of the boards and the listings that the sections so far refer to."""
        yield from self._boards.lines()
        for lines, number in self._listings.items():
            items = "".join(f"<li>{_words(line)}</li>" for line in lines)
            yield f'<template id="code-{number}">{items}</template>'

    def _panel(self, page: StepPage, tree: WebTree) -> str:
        """Return all that is said about a page, with the data that finds its picture and code."""
        picture, (x, y) = tree.add_picture(page.moment)
        data: dict[str, object] = {"data_picture": picture, "data_x": x, "data_y": y}
        if page.listing:
            lines = tuple(page.listing.lines)
            data["data_code"] = self._listings.setdefault(lines, len(self._listings))
            data["data_call"] = page.listing.heading
            data["data_line"] = page.listing.current
        parts = [
            element("h3", page.progress) if page.progress else "",
            *_explanation(page.explanation),
            element("code", page.code_line) if page.code_line else "",
            _table(page.table) if page.table else "",
        ]
        kind = "question" if page.is_question else "result"
        return "".join(map(str.strip, container("div", parts, class_=kind, **data)))


def _words(text: str) -> str:
    """Return a text as HTML, with each player's words in that player's colour."""
    return "".join(
        f"<b class={COLOUR_NAMES[style]}>{escape(part)}</b>"
        if style in COLOUR_NAMES
        else escape(part)
        for part, style in coloured(text)
    )


def _explanation(explanation: Explanation) -> Iterator[str]:
    """Yield the working, with the lines of earlier steps marked as old, and then the reason."""
    if explanation.working:
        yield "<ul>"
        yield from (f"<li class=old>{_words(line)}</li>" for line in explanation.old_working)
        yield from (f"<li>{_words(line)}</li>" for line in explanation.new_working)
        yield "</ul>"
    for paragraph in explanation.paragraphs:
        yield f"<p>{_words(paragraph)}</p>"


def _table(table: SideTable) -> str:
    parts = [element("caption", table.caption), "<tr>"]
    parts += [f"<th>{escape(column)}" for column in table.columns]
    for number, row in enumerate(table.rows):
        parts.append("<tr aria-current=true>" if number == table.current else "<tr>")
        parts += [f"<td>{escape(cell)}" for cell in row]
    return f"<table>{''.join(parts)}</table>"


def _worked_answer(passages: Sequence[Passage]) -> Iterator[str]:
    if not passages:
        return
    yield '<div class="answer"><h3>The worked answer</h3>'
    for passage in passages:
        lines = map(_words, passage.lines)
        if passage.is_aligned:
            yield "<pre tabindex=0>" + "\n".join(lines) + "</pre>"
        else:
            yield "<p>" + "<br>".join(lines) + "</p>"
    yield "</div>"
