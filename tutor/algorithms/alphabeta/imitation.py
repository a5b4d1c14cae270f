"""A whole tree worked by someone's answers, right or wrong, to see where they lead.

This decides nothing itself: it only asks the questions in the order in which a search meets them.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from tutor.algorithms.alphabeta.situation import (
    OPEN_WINDOW,
    Answer,
    Ask,
    Returned,
    Situation,
    Window,
)
from tutor.model.tree import CHANCE, MIN, NO_NODE, ROOT, Tree
from tutor.model.values import Value
from tutor.search.route import Route
from tutor.search.settings import Settings


class Imitation(NamedTuple):
    value: Value
    read: list[int]
    last: Situation | None  # at the root, once it has returned


def imitate(tree: Tree, settings: Settings, answer: Callable[[Situation], Answer]) -> Imitation:
    read: list[int] = []
    route = Route(tree, settings)

    def ask(situation: Situation, question: Ask) -> Any:
        return answer(situation._replace(ask=question))

    def work(
        node: int, window: Window, above: tuple[tuple[int, Value], ...]
    ) -> tuple[Returned, Situation | None]:
        children, player = route.children(node), tree.kinds[node]
        if not children:
            read.append(node)
            value = tree.value(node) or 0
            return Returned(node, value, value, None), None
        start, history = OPEN_WINDOW[player is MIN], []
        now = Situation(Ask.WINDOW, tree, settings, node, player, NO_NODE, start, window, (), above)
        for child in children:
            now = now._replace(child=child)
            callers = () if player is CHANCE else (*above, (node, now.v))
            returned, _ = work(child, ask(now, Ask.WINDOW), callers)
            now = now._replace(returned=(*now.returned, returned))
            now = now._replace(v=ask(now, Ask.V))
            if player is CHANCE:
                history = [now.v]
                continue
            now = now._replace(window=ask(now, Ask.BOUNDS))
            history.append(now.v)
            if now.remaining and ask(now, Ask.CUT):
                break
        return Returned(node, ask(now, Ask.RETURN), history[0], now.window), now

    returned, last = work(ROOT, OPEN_WINDOW, ())
    return Imitation(returned.value, read, last)
