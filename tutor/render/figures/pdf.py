"""Typesetting with Typst.

Typst and pypdf are the optional `pdf` extra, so they are imported only for a PDF or a PNG.
"""

import json
import struct
import sys
from binascii import crc32
from collections.abc import Iterable
from functools import cache, partial
from io import BytesIO
from typing import Any

from tutor.render.figures.svg_markup import DEFAULT_TITLE
from tutor.system.errors import TutorError
from tutor.system.jobs import Job

# All that a user wrote reaches Typst as data, so none of it is ever read as markup.
_FIGURE_SOURCE = """#let data = json(bytes(sys.inputs.data))
#set document(title: data.title)
#set page(width: auto, height: auto, margin: 0pt)
#image(bytes(data.svg), format: "svg", width: data.width * 1pt)"""
_PLAIN_TEXT_SOURCE = '#set document(title: "-")\n#json(bytes(sys.inputs.data))'
_LAST_LATIN_LETTER = "ſ"  # Typst's own fonts have every letter up to this one
_PNG_HEADER_LENGTH = 33  # bytes: the signature and the first chunk
_METRES_PER_INCH = 0.0254


def require_typst(file_format: str = "pdf") -> Any:
    """Return the `typst` module. Raise TutorError, saying what to install, if it is missing."""
    try:
        import pypdf  # noqa: F401
        import typst
    except ImportError as error:
        if error.name in sys.stdlib_module_names:
            raise TutorError(
                f"A {file_format.upper()} needs {error.name}, which this Python was built without."
            ) from None
        raise TutorError(
            f"A {file_format.upper()} needs the typesetter Typst. Add it with pipx inject "
            "minimax-tutor typst pypdf, or install the tutor with its pdf extra: "
            "pip install '.[pdf]'"
        ) from None
    return typst


@cache
def _installed_fonts() -> Any:
    return require_typst().Fonts()


def typeset(source: str, data: object, **options: Any) -> bytes:
    """Return the PDF for a Typst source, which finds `data` as JSON in `sys.inputs.data`."""
    pdf: bytes = _compile(source, data, **options)
    return pdf


def typeset_pictures(source: str, data: object, resolution: float) -> list[bytes]:
    """Return a PNG of each page that `typeset` would make, at so many pixels per inch."""
    pictures = _compile(source, data, format="png", ppi=resolution)
    pages = pictures if isinstance(pictures, list) else [pictures]
    return [_with_resolution(png, resolution) for png in pages]


def _with_resolution(png: bytes, resolution: float) -> bytes:
    """Return a PNG with a `pHYs` chunk, by which a word processor gives it its true size."""
    per_metre = round(resolution / _METRES_PER_INCH)
    fields = struct.pack(">IIB", per_metre, per_metre, 1)
    body = b"pHYs" + fields
    chunk = struct.pack(">I", len(fields)) + body + struct.pack(">I", crc32(body))
    return png[:_PNG_HEADER_LENGTH] + chunk + png[_PNG_HEADER_LENGTH:]


def _compile(source: str, data: object, **options: Any) -> Any:
    compile_source = partial(
        require_typst().compile,
        source.encode(),
        sys_inputs={"data": json.dumps(data, ensure_ascii=False)},
        font_paths=_installed_fonts(),
        pdf_tags=False,
        **options,
    )
    # It runs in a thread of its own, so that the progress bar and Ctrl+C go on working.
    return Job(compile_source).start().outcome()


def as_pdf(svg: str, title: str, width: float) -> bytes:
    """Return a PDF whose one page is this SVG, at a width in points."""
    return typeset(_FIGURE_SOURCE, {"svg": svg, "title": title or DEFAULT_TITLE, "width": width})


def as_png(svg: str, width: float, resolution: float) -> bytes:
    """Return a PNG of this SVG, at a width in points and so many pixels per inch."""
    data = {"svg": svg, "title": DEFAULT_TITLE, "width": width}
    return typeset_pictures(_FIGURE_SOURCE, data, resolution)[0]


def join_pdfs(parts: Iterable[tuple[bytes, int]], title: str) -> bytes:
    """Return one PDF made of several, each of which comes with its number of students' sheets.

    A part with more pages than sheets is printed on both sides. The part after it then begins on
    a new piece of paper.
    """
    from pypdf import PdfReader, PdfWriter

    writer = PdfWriter()
    is_two_sided = False
    for pdf, sheet_count in parts:
        if is_two_sided and len(writer.pages) % 2:
            writer.add_blank_page()
        reader = PdfReader(BytesIO(pdf))
        writer.append(reader)
        is_two_sided = len(reader.pages) > sheet_count
    writer.add_metadata({"/Title": title})
    output = BytesIO()
    writer.write(output)
    return output.getvalue()


def letters_without_a_font(text: str) -> str:
    """Return the letters of a text that no installed font has, and that would print as boxes."""
    letters = {letter for letter in set(text) if letter > _LAST_LATIN_LETTER and letter.isalpha()}
    return _unprintable("".join(sorted(letters)))


def _unprintable(letters: str) -> str:
    """Return those of these letters that have no font, which are found by halving.

    Typst reports a missing letter only when it makes a PDF/A, and then by failing.
    """
    try:
        typeset(_PLAIN_TEXT_SOURCE, " ".join(letters), pdf_standards=["a-2b"], timestamp=0)
    except require_typst().TypstError:
        if len(letters) <= 1:
            return letters
        half = len(letters) // 2
        return _unprintable(letters[:half]) + _unprintable(letters[half:])
    return ""
