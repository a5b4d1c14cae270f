"""An answer sheet as it is drawn on the tree in the terminal, with its marks once it has them."""

import re
from collections.abc import Sequence

from tutor.core.tree import NO_NODE, ROOT
from tutor.core.values import show
from tutor.learning.answer_sheet import AnswerSheet, with_symbols
from tutor.learning.question import MOVE, Key
from tutor.learning.result import Outcome, Result
from tutor.render.terminal.canvas import SPACE, Pieces, Style, cells, width_of
from tutor.render.terminal.glyphs import Glyphs
from tutor.render.terminal.highlights import EDGE, ExamAnswers

CARRIED_MARK = "~"
_NARROWEST_BLANK = 2


def verdict_symbol(result: Result, glyphs: Glyphs) -> tuple[str, Style]:
    """Return the character that stands for a result's verdict, and its style."""
    if result.outcome is Outcome.CARRIED:
        return CARRIED_MARK, Style.STRONG
    if result.outcome is Outcome.NOT_UNDERSTOOD:
        return "?", Style.ERROR
    return (glyphs.wrong_mark, Style.ERROR) if result.is_error else (glyphs.right_mark, Style.BEST)


def _blank_width(sheet: AnswerSheet, glyphs: Glyphs) -> int:
    """Return one width for every blank.

    It owes nothing to the key, so it gives nothing away; and nothing to the answers, so it stays.
    """
    tree = sheet.tree
    samples = [show(value) for node in sheet.nodes if (value := tree.value(node)) is not None]
    samples += [show(utilities) for utilities in tree.utilities.values()]
    if tree.has_chance:
        samples = [f"{sample}.25" for sample in samples]  # an average
    if sheet.has_windows:
        samples.append("-∞")
    return max([_NARROWEST_BLANK, *(width_of(glyphs.text(text)) for text in samples)])


def _shortened(text: str, value: str, width: int, is_draft: bool, glyphs: Glyphs) -> str:
    """Return an answer in at most `width` cells, with an ellipsis if no shorter form will do.

    Its spaces go first. Then a draft keeps its end, and any other answer gives way to `value`,
    which is what it is read as, if anything.
    """
    unspaced = re.sub(r" *([≤≥=,]) *", r"\1", text)
    forms = [text, unspaced] if is_draft else [unspaced, value]
    for form in map(glyphs.text, forms):
        if width_of(form) <= width and (form or not text):
            return form
    ellipsis = "~" if glyphs.is_ascii else "…"
    characters = cells(glyphs.text(unspaced))
    if is_draft:
        return ellipsis + "".join(characters[1 - width :])
    return "".join(characters[: width - 1]) + ellipsis


def _edge_notes(sheet: AnswerSheet, results: Sequence[Result], glyphs: Glyphs) -> dict[int, Pieces]:
    """Return the verdicts on cuts and on the move, by the node below each edge."""
    skipped = sheet.skipped
    notes: dict[int, Pieces] = {}
    for result in sorted(results, key=lambda result: (result.is_error, result.is_one_cut)):
        node, slot = result.place
        if slot not in (EDGE, MOVE) or node == ROOT:
            continue
        sign, style = verdict_symbol(result, glyphs)
        notes[node] = [(sign, style), (f" {result.tag} " if result.tag else "", style)]
        for later in sheet.move_order.siblings_after(node) if slot == EDGE else ():
            if (later in skipped) == (node in skipped):
                notes.setdefault(later, [(sign, style)])
    return notes


def sheet_highlights(
    sheet: AnswerSheet,
    cursor: Key | None,
    glyphs: Glyphs,
    results: Sequence[Result] = (),
    draft: str | None = None,
) -> ExamAnswers:
    """Return a sheet's blanks, strokes and verdicts, as the terminal draws them on the tree.

    They stand in place of the search's own numbers. `cursor` is the blank that is being typed in,
    and `draft` is any text that has been begun there.
    """
    width = _blank_width(sheet, glyphs)
    skipped = sheet.skipped
    responses = sheet.responses()
    verdicts = {result.place: result for result in results}

    def blank(key: Key) -> Pieces:
        is_draft = key == cursor and bool(draft)
        text = draft if draft and is_draft else sheet.written.get(key, "")
        response = responses.get(key)
        is_read = response is not None and response.value is not None and not response.unread
        value = show(response.value) if response and is_read else ""
        text = _shortened(with_symbols(text), value, width + 1, is_draft, glyphs)
        text = " " * (width - width_of(text)) + text
        result = verdicts.get(key)
        if key == cursor:
            pieces = [("{", Style.CURRENT), (text, Style.CURRENT), ("}", Style.CURRENT)]
        else:
            style = Style.ERROR if result and result.is_error else Style.STRONG
            pieces = [("[", Style.FAINT), (text, style), ("]", Style.FAINT)]
        # A text may be one cell too wide. It takes the verdict's cell, or else the last bracket's.
        is_too_wide = width_of(text) > width
        if result:
            return [*(pieces[:-1] if is_too_wide else pieces), verdict_symbol(result, glyphs)]
        return pieces if is_too_wide else [*pieces, SPACE]

    return ExamAnswers(
        blanks={
            node: {slot: blank((node, slot)) for slot in slots}
            for node, slots in sheet.slots.items()
            if node not in skipped
        },
        slots=sheet.slots,
        blank_width=width + 3,
        blanks_per_row=2 if sheet.has_windows else 0,
        struck=sheet.struck,
        skipped=skipped,
        best=NO_NODE if sheet.best in skipped else sheet.best,
        edge_notes=_edge_notes(sheet, results, glyphs),
    )
