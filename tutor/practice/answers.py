"""Answers as learners type them, and as the tutor writes them."""

import re
import unicodedata
from collections.abc import Iterable

from tutor.algorithms.alphabeta.situation import Answer, Ask, Situation, Window
from tutor.explain import phrases
from tutor.model.tree import Tree
from tutor.model.values import MINUS_SIGNS, Value, parse_value
from tutor.system.errors import TutorError
from tutor.system.text import listed, quoted

_YES_NO = {"y": True, "yes": True, "cut": True, "n": False, "no": False, "no cut": False}
_CLAIM = re.compile(r"^(?:v\s*=|<=|>=|=<|=>|[=≤≥⩽⩾]|at most|at least)\s*")
_NAMED = re.compile(r"(alpha|beta|[αβab])\s*[=:]\s*([^\s,;]+)")


def plain_text(text: str) -> str:
    """Without the differences that a keyboard or a word processor makes."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split()).rstrip(".")


def read_value(text: str) -> Value:
    """A number, which may be written as a bound: `≤2` is taken as 2."""
    text = _CLAIM.sub("", plain_text(text))
    text = re.sub(rf"^([+{re.escape(MINUS_SIGNS)}]) ", r"\1", text)
    return parse_value(re.sub(r"^(\W?)oo$", r"\1inf", text))


def read_node(tree: Tree, nodes: Iterable[int], text: str) -> int | None:
    """The one of these nodes that has this move or name."""
    for same in (str.strip, plain_text):
        for label in (tree.move, tree.name):
            for node in nodes:
                if same(label(node) or "") == same(text) != "":
                    return node
    return None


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


def show_answer(situation: Situation, answer: Answer) -> str:
    if isinstance(answer, tuple):
        return phrases.window(*answer)
    if situation.ask is Ask.CUT:
        return "a cut" if answer else "no cut"
    if situation.ask is Ask.MOVE:
        return phrases.move_name(situation.tree, int(answer))
    return phrases.about(answer)
