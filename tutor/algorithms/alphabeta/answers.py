"""Answers to alpha-beta's questions, as learners type them and as the tutor writes them."""

from tutor.algorithms.alphabeta.situation import Answer, Ask, Situation
from tutor.explain import phrases
from tutor.practice.answers import read_move, read_value, read_window, read_yes_or_no


def read_answer(situation: Situation, text: str) -> Answer:
    """Raises TutorError where the text is no answer to this kind of question."""
    match situation.ask:
        case Ask.WINDOW:
            return read_window(text)
        case Ask.BOUNDS:
            return read_window(text, situation.window)
        case Ask.CUT:
            return read_yes_or_no(text)
        case Ask.MOVE:
            return read_move(situation.tree, situation.tree.children(situation.node), text)
        case _:
            return read_value(text)


def show_answer(situation: Situation, answer: Answer) -> str:
    if isinstance(answer, tuple):
        return phrases.window(*answer)
    if situation.ask is Ask.CUT:
        return "a cut" if answer else "no cut"
    if situation.ask is Ask.MOVE:
        return phrases.move_name(situation.tree, int(answer))
    return phrases.about(answer)
