"""A variable's values one after another, with the old ones faint."""

from tutor.core.panels import CallWorking
from tutor.explain.working import written
from tutor.render.terminal.canvas import Pieces, Style, measure
from tutor.render.terminal.glyphs import Glyphs
from tutor.render.terminal.painter import CHANGED_VARIABLE_STYLES, VARIABLE_STYLES


def format_history(
    glyphs: Glyphs, row: CallWorking, name: str, room: int, arrow: str = " → "
) -> Pieces:
    """`∞ → 9 → 4`. The earliest give way, and the last never does."""
    values = written(row.variables[name])
    if not values:
        return []
    ink = VARIABLE_STYLES.get(name, Style.STRONG)
    if name == row.changed:
        ink = CHANGED_VARIABLE_STYLES.get(name, Style.CURRENT)
    last, old = (glyphs.text(values[-1]), ink), values[-1 - max(room, 0) : -1]
    for dropped in range(len(old) + 1):
        kept = ["…"] * bool(dropped) + old[dropped:]
        for joint in (arrow, arrow.strip()):
            pieces = [(glyphs.text("".join(value + joint for value in kept)), Style.FAINT), last]
            if measure(pieces) <= room:
                return pieces
    return [last]
