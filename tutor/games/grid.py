"""What tic-tac-toe and Connect Four share: rows of X and O, and moves that are one digit."""

import re
from typing import Any

from tutor.games.game import EMPTY, Game, Record, Rows
from tutor.games.ruled_board import is_ruled, ruled_cells
from tutor.system.errors import TutorError
from tutor.system.text import quoted

State = tuple[Any, ...]  # two players' marks as bits, whether X is to move, and a game's own

_MOVER = r"(?i)(?:^|[\s,;]+)([XO]) (?:to move|to play|moves)\.?$"
_CELL = r"""["“”]([^"“”]*)["“”]|['‘’]([^'‘’]*)['‘’]|(-?\w+|[.*-])(?:(?<=\d)\.0*)?"""
_EMPTY = ("", ".", "_", "-", "*", "NONE", "NULL", "EMPTY", "E", *"0123456789")


class GridGame(Game[State, int]):
    players = ("X", "O")
    palette = f"{EMPTY}XO"
    last_move: int
    numbering: str  # a sentence that says which number is which move

    def spelled(self, rows: Rows, is_first_players_turn: bool) -> str:
        """`X.O/.X./...`"""
        cells = "/".join(map("".join, rows))
        is_open = cells.count("X") == cells.count("O") and not is_first_players_turn
        return f"{cells} O to move" if is_open else cells

    def is_first_players_turn(self, state: State) -> bool:
        return bool(state[2])

    def label(self, state: State, move: int) -> str:
        return str(move + 1)

    def short_name(self, state: State, move: int) -> str:
        return self.players[not state[2]] + self.label(state, move)

    def read_record(self, text: str, notes: list[str]) -> Record:
        typed = re.findall(r"[^\s,;\[\]()]+", text)
        if len(re.findall(r"[(\[]\s*\d[\s,;]+\d\s*[)\]]", text)) > 1:
            raise self.not_rows_and_columns()
        if len(typed) == 1 and typed[0].isdecimal():
            typed = list(typed[0])
        if re.fullmatch(r"\s*(?:\d\d|[(\[]+\s*\d[\s,;]+\d\s*[)\]]+)\s*", text):
            notes.append(f"{quoted(text)} is read as two moves, not as a row and a column.")
        if "0" in typed:
            renumbered = " ".join(
                str(int(move) + 1) for move in typed if re.fullmatch("[0-9]", move)
            )
            is_from_zero = (
                len(renumbered.split()) == len(typed) and str(self.last_move) not in typed
            )
            advice = f' If yours count from 0, give --moves "{renumbered}".' if is_from_zero else ""
            raise TutorError(f"Move {typed.index('0') + 1}: {self._numbering()}{advice}")
        return Record(typed)

    def not_rows_and_columns(self) -> TutorError:
        return TutorError(
            f"A move is one number from 1 to {self.last_move}, not a row and a column. "
            f"{self.numbering}"
        )

    def read_move(self, state: State, typed: str) -> int | None:
        if typed == "0":
            raise TutorError(self._numbering())
        return next((move for move in self.moves(state) if str(move + 1) == typed), None)

    def _numbering(self) -> str:
        return f"Moves are numbered from 1 to {self.last_move}, not from 0."


def read_grid(
    position: str, height: int, width: int, example: str, notes: list[str]
) -> tuple[str, bool | None]:
    """The cells, and whether X is to move; None where the marks are even and nothing says."""
    said = re.search(_MOVER, position)
    board = position[: said.start()] if said else position
    count = height * width
    if not board:
        cells = "." * count
    elif is_ruled(board, height, width):
        cells = _cells(", ".join(ruled_cells(board, height, width)), count, notes)
    else:
        cells = _cells(board, count, notes)
    if len(cells) != count or set(cells) - set("XO."):
        raise TutorError(
            f"{quoted(position)} is not a position. Give {count} cells of X, O or a dot, row by "
            f"row from the top{example}; or use --moves."
        )
    x, o = cells.count("X"), cells.count("O")
    if abs(x - o) > 1:
        raise TutorError(f"X has {x} marks and O has {o}, but the players take turns.")
    is_x = None if x == o else x < o
    if said and is_x == (said[1] in "Oo"):
        raise TutorError(f"X has {x} marks and O has {o}, so it is not {said[1].upper()}'s turn.")
    return cells, said[1] in "Xx" if said else is_x


def _cells(board: str, count: int, notes: list[str]) -> str:
    if not re.search(r"""[\[("'“‘1-9]""", board):
        return re.sub(r"[\s/|,]", "", board.upper()).translate(str.maketrans("-_0", "..O"))
    inside = re.sub(r"^[\w. ]*=|\b(?:np\.)?array\b", "", board.upper(), flags=re.I)
    words = ["".join(found) for found in re.findall(_CELL, inside.replace("−", "-"))]
    if len(words) != count:  # each word is a row
        words = [cell for word in words for cell in re.findall(r"-?[12]|.", word)]
    marks = {word.strip() for word in words}
    if marks & {"X", "O"} or not marks & {"1", "-1", "2"}:
        return "".join("." if word.strip() in _EMPTY else word.strip() for word in words)
    second = "2" if "2" in marks else "-1"
    if not marks <= {"1", second, "0"} and not (marks <= {"1", second, "NONE"}):
        return ""
    notes.append(f"1 is read as X, who is MAX, and {second} as O; the other cells are empty.")
    return "".join({"1": "X", second: "O"}.get(word, ".") for word in words)


def whose_turn(is_x: bool | None, x_has_won: bool, o_has_won: bool) -> bool:
    """Whether X is to move. With even marks X is, unless it has just won a game that O began."""
    is_x = not x_has_won or o_has_won if is_x is None else is_x
    if x_has_won if is_x else o_has_won:
        mover = "X" if is_x else "O"
        raise TutorError(f"This position cannot arise: {mover} had won before the last move.")
    return is_x
