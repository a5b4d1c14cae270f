"""What tic-tac-toe and Connect Four share: a position typed as rows of X, O and dots."""

import re

from tutor.system.errors import TutorError
from tutor.system.text import quoted


def read_cells(position: str, count: int, example: str) -> str:
    cells = re.sub(r"[\s/|,]", "", position.upper()).translate(str.maketrans("-_0", "..O"))
    if len(cells) != count or set(cells) - set("XO."):
        raise TutorError(
            f"{quoted(position)} is not a position. Give {count} cells of X, O or a dot, row by "
            f"row from the top{example}; or use --moves."
        )
    if cells.count("X") - cells.count("O") not in (0, 1):
        raise TutorError("X moves first, so it must have as many marks as O, or one more.")
    return cells


def played_on(mover: str) -> TutorError:
    return TutorError(f"This position cannot arise: {mover} had won before the last move.")
