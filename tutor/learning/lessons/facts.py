"""Facts that a lesson quotes, such as `{value B}`. They come from the trace, so they are true."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property

from tutor.core.calls import NEVER
from tutor.core.frame import Frame
from tutor.core.move_order import MoveOrder
from tutor.core.options import NONE
from tutor.core.panels import CallStack, find_panel
from tutor.core.run import record_trace, true_values
from tutor.core.steps import Event
from tutor.core.tree import MAX_NODES, ROOT
from tutor.core.values import Value, show
from tutor.explain import phrases
from tutor.explain.games import verdict
from tutor.formats.document import Document
from tutor.games.position_tree import PositionTree
from tutor.system.errors import TutorError
from tutor.system.text import did_you_mean, listed, quoted

_FACT = re.compile(r"\{([a-z][a-z0-9-]*)(?: ([^{}]+))?\}")
_TABLE_EVENTS = {"hit": Event.TABLE_HIT, "store": Event.TABLE_STORE, "no-use": Event.TABLE_NO_USE}


class Facts:
    """The search of one document, and what a lesson can quote of it or point at in it."""

    def __init__(self, document: Document) -> None:
        self.settings = document.settings
        self.trace = record_trace(document.tree, document.settings)
        self.tree = self.trace.tree
        self.end = Frame.last(self.trace)

    def fill(self, text: str) -> str:
        """Return the text with each fact in braces filled in. Raise TutorError for a wrong one."""
        return _FACT.sub(lambda match: self.fact(match[1], match[2]), text)

    @cached_property
    def _makes_calls(self) -> bool:
        """Whether the search is recursive, so that its nodes are entered and return."""
        return find_panel(self.end.presenter.panels(), CallStack) is not None

    @cached_property
    def _levels(self) -> list[list[int]]:
        """The nodes that a lesson can name, level by level."""
        move_order = self.end.move_order
        if not move_order.is_growing:
            move_order = MoveOrder(self.tree, self.settings)
        return move_order.levels(MAX_NODES) or []

    def node(self, name: str) -> int:
        """Return the highest node with this name. Raise TutorError if there is none."""
        for level in self._levels:
            for node in sorted(level):
                if name in (self.tree.name(node), self.tree.identifier(node)):
                    return node
        raise TutorError(f"No node is called {quoted(name)}.")

    def fact(self, word: str, name: str | None) -> str:
        """Return one fact, such as `value`, about the named node or else the whole search.

        Raise TutorError if there is no such fact.
        """
        node = None if name is None else self.node(name)
        known = self.end.presenter.lesson_facts(node)
        if word not in known and self._makes_calls:
            usual = self._search_facts if node is None else self._node_facts(node)
            known = usual | known
        if word not in known:
            about = "the search" if name is None else "this node in this search"
            raise TutorError(f"{quoted(word)} is not a fact of {about}.{did_you_mean(word, known)}")
        return known[word]

    @cached_property
    def _search_facts(self) -> dict[str, str]:
        """The facts that any recursive search has as a whole, by their names."""
        tree = self.tree
        counts = self.trace.result.counts
        line = self.end.best_line
        move_order = MoveOrder(tree, self.settings)
        of_a_game = {}
        if isinstance(tree, PositionTree):
            move = tree.move(line[0]) if line else None
            of_a_game = {"result": verdict(tree, self.trace.result), "move": move or "none"}
        cuts = (Frame.at(self.trace, index) for index in self.trace.cut_steps)
        pruned = [top for cut in cuts for top in cut.move_order.siblings_after(cut.step.child)]
        return {
            **of_a_game,
            "value": show(self.end.step.v),
            "best": tree.name(line[0]) if line else "none",
            "line": phrases.path_text(tree, [ROOT, *line]),
            "read": str(counts.evaluated),
            "visited": str(counts.visited),
            "cuts": str(counts.cuts),
            "pruned": listed([tree.name(node) for node in pruned]) or "nothing",
            "hits": str(counts.table_hits),
            "passes": str(max(len(self.trace.passes), 1)),
            "leaves": str(sum(not move_order.children(node) for node in move_order.postorder())),
            "levels": str(len(self._levels) - 1),
            "stack": str(1 + max(tree.depths[step.node] for step in self.trace)),
        }

    @cached_property
    def _true_value(self) -> Callable[[int], Value]:
        """A function that returns a node's minimax value, with any unknown as it was searched."""
        tree = self.tree
        if tree.has_unknowns:
            tree = tree.stored().with_unknowns_replaced(tree.stored().letter_values)
        return true_values(tree, self.settings.with_changes(let=NONE))

    def _node_facts(self, node: int) -> dict[str, str]:
        """Return the facts that a node has in any recursive search, by their names."""
        tree = self.tree
        facts = {
            "children": str(len(self.end.move_order.drawn_children(node))),
            "player": tree.kinds[node].name,
        }
        if node != ROOT:
            facts["probability"] = show(tree.probability(node))
        if (evaluation := tree.value(node)) is not None:
            facts["eval"] = show(evaluation)
        if not MoveOrder(tree, self.settings).is_beyond(node):
            with suppress(TutorError):  # a leaf that is never read may be blank
                facts["value"] = show(self._true_value(node))
        if self._makes_calls and (last := self.end.state(node)):
            first = self.trace[self.end.entry_index(node)]
            facts |= {
                "returned": show(last.v),
                "alpha": show(first.alpha),
                "beta": show(first.beta),
            }
        return facts

    def step(self, place: str) -> int:
        """Return the index of the step at a place such as `start`, `cut 2`, `hit 1` or `enter B`.

        Raise TutorError if the search never reaches it.
        """
        if place == "start":
            return 0
        if place == "end":
            return NEVER  # the end, however the tree is edited
        word, _, rest = place.partition(" ")
        if rest.isdecimal() and (index := self._numbered_step(word, rest)) is not None:
            return index
        if word.lower() in ("enter", "return") and self._makes_calls:
            node = self.node(rest)
            index = self.end.entry_index(node) if word == "enter" else self.end.return_index(node)
            if index != NEVER:
                return index
        raise TutorError(
            f"The search never reaches {quoted(place)}. A place is start, end, step 5, cut 1, "
            "enter B or return B; with a table, also store 1, hit 1 or no-use 1; with mcts, "
            "iteration 1."
        )

    def _numbered_step(self, word: str, digits: str) -> int | None:
        """Return the index of the step at a place such as `cut 2`; or None, if there is none."""
        number = int(digits[:9])
        if word == "step" and 0 < number <= len(self.trace):
            return int(digits) - 1
        if word == "iteration" and self.end.iteration_end(1) is not None:
            return Frame.at(self.trace, 0).iteration_end(number) or 0
        steps: Sequence[int] = self.trace.cut_steps
        if word != "cut":
            event = _TABLE_EVENTS.get(word)
            steps = [index for index in self.trace.entries if self.trace[index].event is event]
        if digits == str(number) and 0 < number <= len(steps):
            return steps[number - 1]
        return None
