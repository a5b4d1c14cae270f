"""A lecture as a Beamer document, with one frame for each step.

A frame has its text first, where a lecturer will want to edit it, and then its own picture. So
frames can be deleted, moved, or copied to a document that has the same preamble.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path

from tutor.classroom.walkthroughs.pages import PageSection, Passage, StepPage, lecture_title
from tutor.classroom.walkthroughs.slides import SLIDE_WIDTH, Area, arrange, slide_pages
from tutor.core.panels import SideTable
from tutor.formats.tex_text import prose_to_tex, to_tex
from tutor.render.figures.figure import COLOUR_NAMES
from tutor.render.figures.svg import PROJECTOR
from tutor.render.figures.tikz_slides import BoardMacros, slide_picture, slide_styles
from tutor.render.terminal.prose import coloured
from tutor.render.terminal.table_pane import has_text_column
from tutor.system.jobs import in_stages

_MILLIMETRES_PER_POINT = 160 / SLIDE_WIDTH  # Beamer's 16:9 frame is 160 mm wide
_NAMED_COLOURS = ("max", "min", "cut", "best", "current")


def beamer_document(sections: Sequence[PageSection], predicts: bool) -> str:
    """Return the text of a LaTeX file. If it `predicts`, each question has a frame of its own."""
    boards = BoardMacros()
    frames: list[str] = []
    for section in in_stages(sections):
        for page in slide_pages(section, predicts):
            frames += _step_frame(section, page, boards)
            frames += _answer_frame(section, page.worked_answer)
    colours = [
        rf"\definecolor{{{name}colour}}{{HTML}}{{{getattr(PROJECTOR, name)[1:].upper()}}}"
        for name in _NAMED_COLOURS
    ]
    lines = [
        Path(__file__).with_name("preamble.tex").read_text("ascii"),
        *colours,
        *slide_styles(),
        rf"\title{{{to_tex(lecture_title(sections))}}}",
        "",
        r"\begin{document}",
        *boards.definitions(),
        *frames,
        "",
        r"\end{document}",
        "",
    ]
    return "\n".join(lines)


def _step_frame(section: PageSection, page: StepPage, boards: BoardMacros) -> Iterator[str]:
    explanation = page.explanation
    working = [rf"\earlier{{{_words(line)}}}" for line in explanation.old_working]
    working += [rf"\working{{{_words(line)}}}" for line in explanation.new_working]
    sentence = [rf"\sentence{{{_words(line)}}}" for line in explanation.paragraphs]
    code = [rf"\code{{{prose_to_tex(page.code_line)}}}"] if page.code_line else []
    table = list(_table(page.table)) if page.table else []
    tree_area, sentence_area, working_area = arrange(section.layout)

    yield ""
    yield rf"\begin{{frame}}{_heading(section, page.progress)}"
    if working_area is None:
        yield from _placed("textat", sentence_area, [*working, *sentence, *code, *table])
    elif working or code:
        yield from _placed("textat", working_area, [*working, *code])
        yield from _placed("textat", sentence_area, [*sentence, *table])
    else:
        width = sentence_area.x + sentence_area.width - working_area.x
        yield from _placed("textat", working_area._replace(width=width), [*sentence, *table])
    picture = slide_picture(section.layout.figure(page.moment), boards)
    yield from _placed("treeat", tree_area, picture)
    yield r"\end{frame}"


def _answer_frame(section: PageSection, passages: Sequence[Passage]) -> Iterator[str]:
    if not passages:
        return
    yield ""
    yield rf"\begin{{frame}}[allowframebreaks]{_heading(section, 'The worked answer')}"
    for passage in passages:
        for line in passage.lines:
            if passage.is_aligned:
                yield rf"  \alignedline{{{_aligned(line)}}}"
            else:
                yield rf"  \answerline{{{_words(line)}}}"
        yield r"  \medskip"
    yield r"\end{frame}"


def _heading(section: PageSection, progress: str) -> str:
    """Return the arguments that give a frame its title and its subtitle."""
    subtitle = r"\quad ".join(map(prose_to_tex, filter(None, [section.search, progress])))
    return f"{{{prose_to_tex(section.title)}}}{{{subtitle}}}"


def _placed(command: str, area: Area, lines: Sequence[str]) -> Iterator[str]:
    """Yield a command of the preamble that puts these lines in an area."""
    arguments = "".join(f"{{{length * _MILLIMETRES_PER_POINT:.1f}}}" for length in area)
    yield rf"  \{command}{arguments}{{%"
    yield from (f"    {line}" for line in lines[:-1])
    yield f"    {''.join(lines[-1:])}}}"


def _words(text: str) -> str:
    """Return a text as TeX, with each player's words in that player's colour."""
    parts = []
    for part, style in coloured(text):
        tex = prose_to_tex(part)
        parts.append(rf"\{COLOUR_NAMES[style]}word{{{tex}}}" if style in COLOUR_NAMES else tex)
    return "".join(parts)


def _aligned(line: str) -> str:
    """Return a line as TeX in which every character has one width, so that columns line up."""
    parts = []
    for character in line:
        tex = to_tex(character)
        if character == " ":
            tex = r"\ "
        elif not character.isascii() and "U+" not in tex:
            tex = rf"\cell{{{tex}}}"
        parts.append(tex)
    return "".join(parts)


def _table(table: SideTable) -> Iterator[str]:
    last_column = r"p{0.7\linewidth}" if has_text_column(table) else "r"
    columns = "r" * (len(table.columns) - 1) + last_column
    yield rf"\sidetable{{{prose_to_tex(table.caption)}}}{{{columns}}}{{%"
    for number, row in enumerate([table.columns, *table.rows], -1):
        cells = [f"{{{prose_to_tex(cell)}}}" for cell in row]
        if number == table.current:
            cells = [rf"\textbf{cell}" for cell in cells]
        yield "  " + " & ".join(cells) + r"\\"
    yield "}"
