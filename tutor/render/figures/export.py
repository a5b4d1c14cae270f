"""Exporting a document as a figure, in any of the formats."""

import os
import re

from tutor.core.frame import BEFORE_START, Frame
from tutor.core.panels import CallStack, find_panel, table_panels
from tutor.core.run import empty_trace, record_trace, unsearched_frame
from tutor.core.trace import Trace
from tutor.core.tree import Tree
from tutor.core.unknowns import with_unknowns_set
from tutor.explain.transcript import table_lines
from tutor.explain.working import pass_lines
from tutor.formats.document import Document
from tutor.games.unfolding import require_drawable
from tutor.render.figures import FORMAT_BY_SUFFIX, TEXT_FORMATS
from tutor.render.figures.caption import caption_lines, caption_with_sums
from tutor.render.figures.dot import as_dot
from tutor.render.figures.export_layout import ExportLayout
from tutor.render.figures.figure import Figure
from tutor.render.figures.node_layout import MAX_BOARDS
from tutor.render.figures.pdf import as_pdf, as_png, require_typst
from tutor.render.figures.svg import as_svg
from tutor.render.figures.tikz import as_tikz
from tutor.render.terminal.glyphs import UNICODE, Glyphs
from tutor.render.terminal.layout import MOST_NODES
from tutor.render.terminal.text_figure import draw_text_figure
from tutor.system.errors import TutorError
from tutor.system.text import quoted, to_ascii

# Either of these may be given in place of the index of a step.
BLANK = BEFORE_START  # the tree before the search
SOLVED = None  # the last step

_POINTS_PER_UNIT = {"mm": 72 / 25.4, "cm": 72 / 2.54, "in": 72, "pt": 1, "px": 0.75}
_MAX_PDF_WIDTH = 14_000  # points: PDF readers allow 14,400
_PNG_RESOLUTION = 300  # pixels per inch
_MAX_PNG_SIDE = 10_000  # pixels


def format_for(path: str) -> str | None:
    """Return the format that a file's suffix names, or None if it has no suffix.

    Raises TutorError for any other suffix, since the file would not be what its name says.
    """
    suffix = os.path.splitext(path)[1].lower()
    if suffix and suffix not in FORMAT_BY_SUFFIX:
        raise TutorError(
            "A figure is .pdf, .png, .svg, .tex, .dot or .txt, and a page of steps is .html, not "
            f"{quoted(suffix)}. Export one of those, and convert it."
        )
    return FORMAT_BY_SUFFIX.get(suffix)


def require_matching_suffix(path: str, file_format: str) -> None:
    """Raise TutorError if a file is named as a PDF, SVG or PNG, but would hold another format."""
    suffix = os.path.splitext(path)[1].lower()
    if suffix in (".pdf", ".svg", ".png") and FORMAT_BY_SUFFIX[suffix] != file_format:
        raise TutorError(
            f"--to {file_format} does not make a {suffix} file. Leave out --to, or change -o."
        )


def read_width(text: str) -> float:
    """Return a width such as `12cm` in points. Raise TutorError if it cannot be used."""
    match = re.fullmatch(r"(\d{1,6}(?:[.,]\d{1,6})?) ?(mm|cm|in|pt|px)", text.strip().lower())
    if not match:
        raise TutorError(
            f"Give the width as a number and a unit, such as 12cm, 120mm, 5in, 345pt or 600px, "
            f"not {quoted(text)}."
        )
    number, unit = match.groups()
    width = float(number.replace(",", ".")) * _POINTS_PER_UNIT[unit]
    if not _POINTS_PER_UNIT["cm"] <= width <= 450 * _POINTS_PER_UNIT["cm"]:
        raise TutorError(f"The width must be from 1cm to 450cm, not {quoted(text)}.")
    return round(width, 2)


def export_file(
    document: Document,
    file_format: str,
    step: int | None,
    glyphs: Glyphs = UNICODE,
    *,
    with_working: bool = False,
    with_caption: bool = True,
    width: float | None = None,
) -> str | bytes:
    """Return what a figure's file holds: bytes for a PDF or a PNG, or else `export`'s text."""
    if file_format in TEXT_FORMATS:
        return export(
            document,
            file_format,
            step,
            glyphs,
            with_working=with_working,
            with_caption=with_caption,
            width=width,
        )
    require_typst(file_format)  # before the search, which may be slow
    figure = _lay_out(document, step, with_working, with_caption)
    svg = as_svg(figure, document.title)
    natural_width = figure.width * _POINTS_PER_UNIT["px"]
    if file_format == "png":
        width = width or natural_width
        return as_png(svg, width, _png_resolution(figure, width))
    return as_pdf(svg, document.title, width or min(natural_width, _MAX_PDF_WIDTH))


def export(
    document: Document,
    file_format: str,
    step: int | None,
    glyphs: Glyphs = UNICODE,
    *,
    with_working: bool = False,
    with_caption: bool = True,
    width: float | None = None,
) -> str:
    """Return a figure in one of the TEXT_FORMATS.

    `step` is the index of a step, BLANK or SOLVED. `width` is in points. Raises TutorError if the
    tree is too large to draw, or the search has no such step.
    """
    if file_format == "text":
        if width:
            raise TutorError("A text figure has no width to set. Choose another format.")
        return _as_text(document, step, glyphs, with_working, with_caption)
    figure = _lay_out(document, step, with_working, with_caption)
    if file_format == "svg":
        return as_svg(figure, document.title, width)
    # These two can be read back as trees, and a reader must be able to tell counts from values.
    search = "" if with_caption else to_ascii(document.settings.describe())
    if file_format == "tikz":
        return as_tikz(figure, width) + (f"% {search}\n" if search else "")
    return as_dot(figure, width) + (f"// {search}\n" if search else "")


def _png_resolution(figure: Figure, width: float) -> float:
    """Return the pixels per inch for a figure that is `width` points wide.

    Raises TutorError if so large a picture would have too few pixels to be read.
    """
    inches = width / _POINTS_PER_UNIT["in"]
    most_pixels_across = min(_MAX_PNG_SIDE, _MAX_PNG_SIDE * figure.width / figure.height)
    if most_pixels_across < figure.width:
        raise TutorError("This tree is too large for a PNG. Export it as SVG or PDF.")
    return min(_PNG_RESOLUTION, most_pixels_across / inches)


def frame_at(document: Document, step: int | None) -> Frame:
    """Return the frame that a figure shows, for the index of a step, BLANK or SOLVED."""
    frame = _frame_of(_search(document, step), step)
    given_tree = _given_tree(document, frame)
    return frame if given_tree is None else unsearched_frame(given_tree, document.settings)


def text_drawing(frame: Frame, glyphs: Glyphs, with_working: bool = False) -> list[str]:
    """Return the lines of a frame's tree drawn in characters, with no caption."""
    return draw_text_figure(frame, glyphs, with_working, MAX_BOARDS).lines()


def _search(document: Document, step: int | None) -> Trace:
    """Return the trace of a document's search. For a blank figure it may be empty."""
    tree = document.tree
    require_drawable(tree, document.settings, MOST_NODES, "A figure")
    try:
        return record_trace(tree, document.settings)
    except TutorError:
        if step != BLANK:
            raise
        return empty_trace(tree, document.settings)  # leaves may be left for students to fill in


def _frame_of(trace: Trace, step: int | None) -> Frame:
    if step is SOLVED:
        return Frame.at(trace, len(trace) - 1)
    if step >= len(trace):
        raise TutorError(f"The steps are numbered from 1 to {len(trace)}.")
    return Frame.at(trace, step)


def _given_tree(document: Document, frame: Frame) -> Tree | None:
    """Return the tree that a blank figure shows, if it is not the frame's own; or else None.

    It is as the user gave it, without any value that the search picked for a letter or transformed.
    """
    is_transformed = not frame.tree.is_lazy and frame.tree.stored().untransformed is not None
    if not frame.started and (document.tree.has_unknowns or is_transformed):
        return with_unknowns_set(document.tree, document.settings)
    return None


def _lay_out(
    document: Document, step: int | None, with_working: bool, with_caption: bool
) -> Figure:
    trace = _search(document, step)
    write_caption = caption_with_sums if with_working else caption_lines
    solved_caption = write_caption(Frame.last(trace)) if with_caption else None
    frame = _frame_of(trace, step)
    return ExportLayout(frame, with_working, solved_caption, _given_tree(document, frame)).figure()


def _as_text(
    document: Document, step: int | None, glyphs: Glyphs, with_working: bool, with_caption: bool
) -> str:
    """Return the tree in characters, above its caption and any working."""
    frame = _frame_of(_search(document, step), step)
    given_tree = _given_tree(document, frame)
    lines = draw_text_figure(frame, glyphs, with_working, MAX_BOARDS, given_tree).lines()
    below = [line for line in caption_lines(frame) if line] if with_caption else []
    if with_working:
        below += _working_lines(frame)
    if below:
        lines += ["", *(f" {glyphs.text(line)}".rstrip() for line in below)]
    return "\n".join([*lines, ""])


def _working_lines(frame: Frame) -> list[str]:
    """Return the working of a search's calls, or else the search's own tables."""
    panels = frame.presenter.panels()
    if find_panel(panels, CallStack) and (calls := pass_lines(frame)):
        return calls
    lines = []
    for table in table_panels(panels):
        lines += ["", *table_lines(table.contents(None))]
    return lines
