"""Answers to alpha-beta's questions, as learners type them and as the tutor writes them."""

import re
from fractions import Fraction

from tutor.algorithms.alphabeta.situation import Answer, Ask, Situation, Window
from tutor.explain import phrases
from tutor.model.values import show
from tutor.practice.answers import plain_text, read_node, read_value
from tutor.system.errors import TutorError
from tutor.system.text import listed, quoted

_ROUNDING = Fraction(1, 200)
_YES_NO = {"y": True, "yes": True, "cut": True, "n": False, "no": False, "no cut": False}
_NAMED = re.compile(r"(alpha|beta|[αβab])\s*[=:]\s*([^\s,;]+)")


def _read_window(text: str, window: Window | None) -> Window:
    """Two numbers; or by name, where a bound that is left out stays as it is in `window`."""
    text = plain_text(text).strip("[]() ")
    named = {"αβ"[name[0] in "bβ"]: read_value(word) for name, word in _NAMED.findall(text)}
    words = re.findall(r"[^\s,;]+", _NAMED.sub("", text))
    if len(words) == 2 and not named:
        return read_value(words[0]), read_value(words[1])
    if len(named) == 2 and not words:
        return named["α"], named["β"]
    if named and window and not words:
        return named.get("α", window[0]), named.get("β", window[1])
    raise TutorError("Type α and then β, such as: -inf 4")


def read_answer(situation: Situation, text: str) -> Answer:
    """Raises TutorError where the text is no answer to this kind of question."""
    match situation.ask:
        case Ask.WINDOW:
            return _read_window(text, None)
        case Ask.BOUNDS:
            return _read_window(text, situation.window)
        case Ask.CUT:
            if plain_text(text) not in _YES_NO:
                raise TutorError("Type y or n.")
            return _YES_NO[plain_text(text)]
        case Ask.MOVE:
            tree, children = situation.tree, situation.tree.children(situation.node)
            if (node := read_node(tree, children, text)) is None:
                moves = [tree.move(child) or tree.name(child) for child in children[:9]]
                options = listed(moves, len(children), "or")
                raise TutorError(f"{quoted(text)} is not a move here. Type {options}.")
            return node
        case _:
            return read_value(text)


def is_rounded(given: Answer, right: Answer) -> bool:
    """0.33 will do for an average of 1/3."""
    if not isinstance(right, Fraction) or "/" not in show(right) or isinstance(given, tuple):
        return False
    return right - _ROUNDING <= given <= right + _ROUNDING


def show_answer(situation: Situation, answer: Answer) -> str:
    if isinstance(answer, tuple):
        return phrases.window(*answer)
    if situation.ask is Ask.CUT:
        return "a cut" if answer else "no cut"
    if situation.ask is Ask.MOVE:
        return phrases.move_name(situation.tree, int(answer))
    return phrases.about(answer)
