"""From a document to a figure's text, in any of the forms."""

import os
import re

from tutor.core.frame import BEFORE_START, Frame
from tutor.core.run import empty_trace, record_trace
from tutor.core.unknowns import with_unknowns_set
from tutor.explain.transcript import table_lines
from tutor.explain.working import pass_lines
from tutor.formats.document import Document
from tutor.games.unfolding import require_drawable
from tutor.render.figures import FORMAT_BY_SUFFIX
from tutor.render.figures.dot import as_dot
from tutor.render.figures.figure import MOST_WITH_BOARDS, caption, figure
from tutor.render.figures.pdf import as_pdf, typesetter
from tutor.render.figures.svg import as_svg
from tutor.render.figures.tikz import as_tikz
from tutor.render.panel_lookup import call_variables, tables
from tutor.render.terminal.glyphs import UNICODE, Glyphs
from tutor.render.terminal.layout import MOST_NODES
from tutor.render.terminal.text_figure import draw_text_figure
from tutor.system.errors import TutorError
from tutor.system.text import quoted

BLANK, SOLVED = BEFORE_START, None
_POINTS = {"mm": 72 / 25.4, "cm": 72 / 2.54, "in": 72, "pt": 1, "px": 0.75}
_WIDEST_PAGE = 14_000  # points: PDF readers allow 14,400


def format_for(path: str) -> str | None:
    """Return the form that a file's suffix names, or None if it has no suffix.

    Raises TutorError for any other suffix, since the file would not be what its name says.
    """
    suffix = os.path.splitext(path)[1].lower()
    if suffix and suffix not in FORMAT_BY_SUFFIX:
        raise TutorError(
            f"A figure is .pdf, .svg, .tex, .dot or .txt, not {quoted(suffix)}. Export one of "
            "those, and convert it."
        )
    return FORMAT_BY_SUFFIX.get(suffix)


def require_true_suffix(path: str, form: str) -> None:
    """Raise TutorError if a file is named as a PDF or an SVG, but would hold another form."""
    suffix = os.path.splitext(path)[1].lower()
    if suffix in (".pdf", ".svg") and FORMAT_BY_SUFFIX[suffix] != form:
        raise TutorError(
            f"--to {form} does not make a {suffix} file. Leave out --to, or change -o."
        )


def read_width(text: str) -> float:
    """Return a width such as `12cm` in points."""
    found = re.fullmatch(r"(\d{1,6}(?:[.,]\d{1,6})?) ?(mm|cm|in|pt|px)", text.strip().lower())
    if not found:
        raise TutorError(f"A width is like 12cm, 120mm, 5in, 345pt or 600px; not {quoted(text)}.")
    width = float(found[1].replace(",", ".")) * _POINTS[found[2]]
    if not _POINTS["cm"] <= width <= 450 * _POINTS["cm"]:
        raise TutorError(f"A width is from 1cm to 450cm, not {quoted(text)}.")
    return round(width, 2)


def export_file(
    document: Document,
    form: str,
    index: int | None,
    glyphs: Glyphs = UNICODE,
    with_working: bool = False,
    width: float | None = None,
) -> str | bytes:
    """Return what a figure's file holds: bytes for a PDF, and text for any other form."""
    if form != "pdf":
        return export(document, form, index, glyphs, with_working, width)
    typesetter()
    frame, solved = frame_for(document, index)
    drawn = figure(frame, with_working, solved)
    width = width or min(drawn.width * _POINTS["px"], _WIDEST_PAGE)
    return as_pdf(as_svg(drawn, document.title), document.title, width)


def export(
    document: Document,
    form: str,
    index: int | None,
    glyphs: Glyphs = UNICODE,
    with_working: bool = False,
    width: float | None = None,
) -> str:
    """Return a figure in any form but PDF. `index` is a step's index, BLANK or SOLVED."""
    if form == "text" and width:
        raise TutorError("A text figure has no width to set. Choose pdf, svg, tikz or dot.")
    frame, solved = frame_for(document, index)
    if form == "text":
        return _as_text(frame, glyphs, with_working)
    drawn = figure(frame, with_working, solved)
    if form == "svg":
        return as_svg(drawn, document.title, width)
    return (as_tikz if form == "tikz" else as_dot)(drawn, width)


def frame_for(document: Document, index: int | None) -> tuple[Frame, list[str]]:
    """Return the frame to draw, and the solved caption, for which every figure leaves room."""
    tree = document.tree
    require_drawable(tree, document.settings, MOST_NODES, "A figure")
    try:
        trace = record_trace(tree, document.settings)
    except TutorError:
        if index != BLANK:
            raise
        trace = empty_trace(tree, document.settings)  # leaves may be left for students to fill in
    solved = caption(Frame.last(trace))
    if index == BLANK and tree.unknowns:  # a value that is only the search's own is left out
        trace = empty_trace(with_unknowns_set(tree, document.settings), document.settings)
    if index is not SOLVED and index >= len(trace):
        raise TutorError(f"The steps are numbered from 1 to {len(trace)}.")
    return Frame.at(trace, len(trace) - 1 if index is SOLVED else index), solved


def text_drawing(frame: Frame, glyphs: Glyphs, with_working: bool = False) -> list[str]:
    """The tree alone, with no caption."""
    return draw_text_figure(frame, glyphs, with_working, MOST_WITH_BOARDS).lines()


def _as_text(frame: Frame, glyphs: Glyphs, with_working: bool) -> str:
    words = [f" {glyphs.text(line)}" for line in caption(frame) if line]
    more = pass_lines(frame) if with_working and call_variables(frame.presenter) else []
    for name in list(tables(frame.presenter)) if with_working and not more else ():
        more += ["", *table_lines(tables(frame.presenter)[name].contents(None))]
    words += [f" {glyphs.text(line)}".rstrip() for line in more]
    return "\n".join(
        [*text_drawing(frame, glyphs, with_working), *(["", *words] if words else []), ""]
    )
