"""An answer sheet as it is drawn on the tree in the terminal, with its marks once it has them."""

from collections.abc import Sequence

from tutor.core.tree import NO_NODE, ROOT
from tutor.core.values import show
from tutor.learning.answer_sheet import AnswerSheet, with_symbols
from tutor.learning.question import MOVE, Key
from tutor.learning.result import Outcome, Result
from tutor.render.terminal.canvas import Pieces, Style, width_of
from tutor.render.terminal.glyphs import Glyphs
from tutor.render.terminal.highlights import EDGE, ExamAnswers

CARRIED_MARK = "~"
_ROOM_FOR_AN_AVERAGE = 4


def verdict_symbol(result: Result, glyphs: Glyphs) -> tuple[str, Style]:
    """Return the character that stands for a result's verdict, and its style."""
    if result.outcome is Outcome.CARRIED:
        return CARRIED_MARK, Style.STRONG
    if result.outcome is Outcome.NOT_UNDERSTOOD:
        return "?", Style.ERROR
    return (glyphs.wrong_mark, Style.ERROR) if result.is_error else (glyphs.right_mark, Style.BEST)


def _blank_width(sheet: AnswerSheet, texts: Sequence[str], glyphs: Glyphs) -> int:
    """Return one width for every blank. It owes nothing to the key, so it gives nothing away."""
    tree = sheet.tree
    samples = [show(value) for node in sheet.nodes if (value := tree.value(node)) is not None]
    samples += [show(utilities) for utilities in tree.utilities.values()]
    if sheet.has_windows:
        samples.append("-∞")
    least = _ROOM_FOR_AN_AVERAGE if tree.has_chance else 2
    return max([least, *(width_of(glyphs.text(text)) for text in (*texts, *samples))])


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
    sheet: AnswerSheet, cursor: Key | None, glyphs: Glyphs, results: Sequence[Result] = ()
) -> ExamAnswers:
    """Return a sheet's blanks, strokes and verdicts, as the terminal draws them on the tree.

    They stand in place of the search's own numbers. `cursor` is the blank that is being typed in.
    """
    texts = {
        key: glyphs.text(with_symbols(text))
        for key, text in sheet.written.items()
        if key not in sheet.lines
    }
    width = _blank_width(sheet, list(texts.values()), glyphs)
    skipped = sheet.skipped
    verdicts = {result.place: result for result in results}

    def blank(key: Key) -> Pieces:
        text = texts.get(key, "")
        text = " " * (width - width_of(text)) + text
        result = verdicts.get(key)
        sign = verdict_symbol(result, glyphs) if result else (" ", Style.PLAIN)
        if key == cursor:
            return [(f"{{{text}}}", Style.CURRENT), sign]
        style = Style.ERROR if result and result.is_error else Style.STRONG
        return [("[", Style.FAINT), (text, style), ("]", Style.FAINT), sign]

    return ExamAnswers(
        blanks={
            node: {slot: blank((node, slot)) for slot in slots}
            for node, slots in sheet.slots.items()
            if node not in skipped
        },
        blank_width=width + 3,
        blanks_per_row=2 if sheet.has_windows else 0,
        struck=sheet.struck,
        skipped=skipped,
        best=NO_NODE if sheet.best in skipped else sheet.best,
        edge_notes=_edge_notes(sheet, results, glyphs),
    )
