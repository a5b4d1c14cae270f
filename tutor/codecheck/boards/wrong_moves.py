"""A wrong move on a board, in words."""

from tutor.codecheck.boards.probing import Choice
from tutor.codecheck.cases import boards as facts
from tutor.system.text import listed


def spoken_cells(moves: list[int]) -> str:
    return listed([facts.spoken(move) for move in moves], joiner="or")


def blunder(cells: str, choice: Choice, is_scoring: bool) -> str:
    """Return what is wrong with the choice. With `is_scoring`, it is what its scores favour."""
    mark, best = facts.mover(cells), facts.best_moves(cells)
    wins = facts.wins_at_once(cells)
    if choice.crash:
        return choice.crash.sentence
    if not choice.moves:
        lack = "no score" if is_scoring else "no legal move"
        lack += ", in its own numbering" if any(map(str.isdigit, choice.said)) else ""
        right = spoken_cells(wins or best)
        return f"It returns {choice.said}, which is {lack}. {mark} should take {right}."
    move = next(each for each in choice.moves if each not in best)
    deed, may = f"It takes {facts.spoken(move)}, and so", is_scoring and bool(choice.moves[1:])
    if is_scoring:
        deed = f"Of {mark}'s moves, {facts.spoken(move)} gets its best score, {choice.said}"
        deed += ", in a tie. So it may" if may else ". So it"
    if facts.outcome(cells, best[0]) == 1:
        how = f"{spoken_cells(wins)} wins at once" if wins else f"{spoken_cells(best)} forces one"
        return f"{deed} {'miss' if may else 'misses'} a win: {how}."
    rival, threats = facts.other(mark), facts.wins_at_once(facts.played(cells, move))
    s = "" if may else "s"
    if threats:
        return f"{deed} fail{s} to block: {rival} then wins with {spoken_cells(threats)}."
    return f"{deed} let{s} {rival} force a win, where {spoken_cells(best)} would draw."
