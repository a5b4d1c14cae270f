"""What CS50's specification asks of `minimax(board)`, besides a best move."""

from collections.abc import Iterator, Sequence

from tutor.codecheck.boards.probing import Asker
from tutor.codecheck.cases import boards as facts
from tutor.codecheck.crashes import Crash
from tutor.codecheck.trees.result_formats import said


def broken_rules(asker: Asker, tried: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Yield a board and a sentence for each rule that is broken."""
    for cells in tried:
        if not asker.reply(cells)["is_tuple"]:
            yield cells, "Its move is right, but CS50 asks for a tuple (i, j), and this is not one."
            break
    for cells in facts.finished():
        reply = asker.reply(cells)
        crash = Crash.of(reply)
        if crash or reply["result"] is not None:
            deed = crash.deed if crash else f"returns {said(reply['result'])}"
            yield cells, f"On a finished board it {deed}, where CS50 asks for None."
            break
