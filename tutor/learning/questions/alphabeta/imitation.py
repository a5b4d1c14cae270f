"""A whole tree worked by someone's answers, right or wrong, to see where they lead.

This decides nothing itself: it only asks the questions in the order in which a search meets them.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from tutor.core.move_order import MoveOrder
from tutor.core.options import WINDOW
from tutor.core.settings import Settings
from tutor.core.tree import CHANCE, MIN, NO_NODE, ROOT, Tree
from tutor.core.values import INF, Value
from tutor.learning.questions.alphabeta.situation import (
    Answer,
    Decision,
    FinishedChild,
    Situation,
    Window,
)


class Imitation(NamedTuple):
    """The search that someone's answers lead to: the root's value, and the leaves that it reads."""

    value: Value
    read: list[int]
    last: Situation | None  # at the root, once it has returned


def imitate(tree: Tree, settings: Settings, answer: Callable[[Situation], Answer]) -> Imitation:
    """Work through a tree, calling `answer` for each decision, and return where that leads."""
    read: list[int] = []
    move_order = MoveOrder(tree, settings)

    def ask(situation: Situation, decision: Decision) -> Any:
        return answer(situation._replace(decision=decision))

    def work(
        node: int, window: Window, above: tuple[tuple[int, Value], ...]
    ) -> tuple[FinishedChild, Situation | None]:
        children = move_order.children(node)
        player = tree.kinds[node]
        if not children:
            read.append(node)
            value = tree.value(node) or 0
            return FinishedChild(node, value, value, None), None
        values_of_v = []
        situation = Situation(
            decision=Decision.WINDOW,
            tree=tree,
            settings=settings,
            node=node,
            player=player,
            child=NO_NODE,
            v=INF if player is MIN else -INF,
            window=window,
            returned=(),
            callers=above,
        )
        for child in children:
            situation = situation._replace(child=child)
            callers = () if player is CHANCE else (*above, (node, situation.v))
            returned, _ = work(child, ask(situation, Decision.WINDOW), callers)
            situation = situation._replace(returned=(*situation.returned, returned))
            situation = situation._replace(v=ask(situation, Decision.V))
            if player is CHANCE:
                values_of_v = [situation.v]
                continue
            situation = situation._replace(window=ask(situation, Decision.BOUNDS))
            values_of_v.append(situation.v)
            if situation.remaining and ask(situation, Decision.CUT):
                break
        return FinishedChild(
            node, ask(situation, Decision.RETURN), values_of_v[0], situation.window
        ), situation

    returned, last = work(ROOT, settings.option_range(WINDOW), ())
    return Imitation(returned.value, read, last)
