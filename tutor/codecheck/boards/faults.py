"""A wrong move on a board, or a broken rule of CS50's, in words."""

from collections.abc import Iterator, Sequence

from tutor.codecheck.boards.probing import BoardCaller, MoveChoice
from tutor.codecheck.cases import boards
from tutor.codecheck.crashes import Crash
from tutor.codecheck.results import describe_result
from tutor.system.text import listed


def describe_moves(moves: list[int]) -> str:
    """Return the moves as alternatives, such as "1 (the top left) or 5 (the centre)"."""
    return listed([boards.describe_move(move) for move in moves], joiner="or")


def describe_wrong_choice(cells: str, choice: MoveChoice, *, is_score_only: bool) -> str:
    """Return what is wrong with a function's move, or with the move that its scores favour."""
    if choice.crash:
        return choice.crash.sentence
    if not choice.moves:
        return _describe_missing_move(cells, choice, is_score_only)
    move = next(move for move in choice.moves if move not in boards.best_moves(cells))
    is_tie = is_score_only and len(choice.moves) > 1
    consequence = _describe_consequence(cells, move, is_only_possible=is_tie)
    if not is_score_only:
        return f"It takes {boards.describe_move(move)}, and so {consequence}."
    in_a_tie = ", in a tie" if is_tie else ""
    return (
        f"Of {boards.mover(cells)}'s moves, it gives {boards.describe_move(move)} the best score, "
        f"{choice.result_text}{in_a_tie}. So it {consequence}."
    )


def _describe_missing_move(cells: str, choice: MoveChoice, is_score_only: bool) -> str:
    wanted = "a score" if is_score_only else "a legal move"
    if not is_score_only and any(map(str.isdigit, choice.result_text)):
        wanted += " in its own numbering"
    right_moves = describe_moves(boards.immediate_wins(cells) or boards.best_moves(cells))
    return (
        f"It returns {choice.result_text}, which is not {wanted}. "
        f"{boards.mover(cells)} should take {right_moves}."
    )


def _describe_consequence(cells: str, move: int, *, is_only_possible: bool) -> str:
    """Return what a wrong move costs, such as "misses a win: ..." or "may miss a win: ..."."""
    best_moves = boards.best_moves(cells)
    if boards.move_outcome(cells, best_moves[0]) == 1:
        verb = "may miss" if is_only_possible else "misses"
        if wins := boards.immediate_wins(cells):
            return f"{verb} a win: {describe_moves(wins)} wins at once"
        return f"{verb} a win: {describe_moves(best_moves)} forces one"
    opponent = boards.opponent(boards.mover(cells))
    if threats := boards.immediate_wins(boards.after_move(cells, move)):
        verb = "may fail" if is_only_possible else "fails"
        return f"{verb} to block: {opponent} then wins with {describe_moves(threats)}"
    verb = "may let" if is_only_possible else "lets"
    return f"{verb} {opponent} force a win, where {describe_moves(best_moves)} would draw"


def broken_cs50_rules(caller: BoardCaller, tried: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Yield a board and a sentence for each rule of CS50's that a function with right moves breaks.

    It must return a tuple on each of the `tried` boards, and None on a finished one.
    """
    for cells in tried:
        if not caller.reply(cells)["is_tuple"]:
            yield cells, "Its move is right, but CS50 asks for a tuple (i, j), and this is not one."
            break
    for cells in boards.finished_boards():
        reply = caller.reply(cells)
        crash = Crash.from_reply(reply)
        if crash or reply["result"] is not None:
            outcome = crash.phrase if crash else f"returns {describe_result(reply['result'])}"
            yield cells, f"On a finished board it {outcome}, where CS50 asks for None."
            break
