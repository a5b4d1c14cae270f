"""A whole tree worked by someone's answers, right or wrong, to see where they lead.

This decides nothing itself: it only asks the questions in the order in which a search meets them.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from tutor.core.move_order import MoveOrder
from tutor.core.options import WINDOW
from tutor.core.settings import Settings
from tutor.core.tree import CHANCE, MIN, NO_NODE, ROOT, Tree
from tutor.core.values import Value
from tutor.learning.questions.alphabeta.situation import (
    OPEN_WINDOW,
    Answer,
    Decision,
    Returned,
    Situation,
    Window,
)


class Imitation(NamedTuple):
    value: Value
    read: list[int]
    last: Situation | None  # at the root, once it has returned


def imitate(tree: Tree, settings: Settings, answer: Callable[[Situation], Answer]) -> Imitation:
    """Work the tree, calling `answer` for each decision on the way."""
    read: list[int] = []
    move_order = MoveOrder(tree, settings)

    def ask(situation: Situation, decision: Decision) -> Any:
        return answer(situation._replace(decision=decision))

    def work(
        node: int, window: Window, above: tuple[tuple[int, Value], ...]
    ) -> tuple[Returned, Situation | None]:
        children, player = move_order.children(node), tree.kinds[node]
        if not children:
            read.append(node)
            value = tree.value(node) or 0
            return Returned(node, value, value, None), None
        start, history = OPEN_WINDOW[player is MIN], []
        now = Situation(
            decision=Decision.WINDOW,
            tree=tree,
            settings=settings,
            node=node,
            player=player,
            child=NO_NODE,
            v=start,
            window=window,
            returned=(),
            above=above,
        )
        for child in children:
            now = now._replace(child=child)
            callers = () if player is CHANCE else (*above, (node, now.v))
            returned, _ = work(child, ask(now, Decision.WINDOW), callers)
            now = now._replace(returned=(*now.returned, returned))
            now = now._replace(v=ask(now, Decision.V))
            if player is CHANCE:
                history = [now.v]
                continue
            now = now._replace(window=ask(now, Decision.BOUNDS))
            history.append(now.v)
            if now.remaining and ask(now, Decision.CUT):
                break
        return Returned(node, ask(now, Decision.RETURN), history[0], now.window), now

    returned, last = work(ROOT, settings.option_range(WINDOW), ())
    return Imitation(returned.value, read, last)
