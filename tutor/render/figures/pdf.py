"""Typesetting with Typst, which is the optional `pdf` extra."""

import json
import sys
from collections.abc import Iterable
from functools import cache, partial
from io import BytesIO
from typing import Any

from tutor.system.errors import TutorError
from tutor.system.jobs import Job

# All that a user wrote reaches Typst as data, so none of it is ever read as markup.
_FIGURE = """#let data = json(bytes(sys.inputs.data))
#set document(title: data.title)
#set page(width: auto, height: auto, margin: 0pt)
#image(bytes(data.svg), format: "svg", width: data.width * 1pt)"""
_CHARACTERS = '#set document(title: "-")\n#json(bytes(sys.inputs.data))'


def typesetter() -> Any:
    try:
        import pypdf  # noqa: F401
        import typst
    except ImportError as error:
        if error.name in sys.stdlib_module_names:
            raise TutorError(
                f"A PDF needs {error.name}, which this Python was built without."
            ) from None
        raise TutorError(
            "A PDF needs the typesetter Typst. Add it with pipx inject minimax-tutor typst pypdf, "
            "or install the tutor with its pdf extra: pip install '.[pdf]'"
        ) from None
    return typst


@cache
def _fonts() -> Any:
    return typesetter().Fonts()


def typeset(source: str, data: object, **options: Any) -> bytes:
    inputs = {"data": json.dumps(data, ensure_ascii=False)}
    compiled = partial(typesetter().compile, font_paths=_fonts(), pdf_tags=False, **options)
    # In a thread of its own, or neither the progress bar nor Ctrl+C would be heard for so long.
    return Job[bytes](lambda: compiled(source.encode(), sys_inputs=inputs)).start().outcome()


def joined(parts: Iterable[tuple[bytes, int]], title: str) -> bytes:
    """Each part comes with its number of sheets. Where some have a second page, the next part
    begins on a new piece of paper."""
    from pypdf import PdfReader, PdfWriter

    whole, is_two_sided = PdfWriter(), False
    for part, sheets in parts:
        if is_two_sided and len(whole.pages) % 2:
            whole.add_blank_page()
        whole.append(reader := PdfReader(BytesIO(part)))
        is_two_sided = len(reader.pages) > sheets
    whole.add_metadata({"/Title": title})
    whole.write(out := BytesIO())
    return out.getvalue()


def without_a_font(text: str) -> str:
    """The characters that would print as empty boxes. Only PDF/A makes Typst say so."""

    def lacking(characters: str) -> str:
        try:
            typeset(_CHARACTERS, " ".join(characters), pdf_standards=["a-2b"], timestamp=0)
            return ""
        except typesetter().TypstError:
            half = len(characters) // 2
            return lacking(characters[:half]) + lacking(characters[half:]) if half else characters

    return lacking("".join(sorted(each for each in set(text) if each > "ſ" and each.isalpha())))


def as_pdf(svg: str, title: str, width: float) -> bytes:
    return typeset(_FIGURE, {"svg": svg, "title": title or "A game tree", "width": width})
