"""A tree as objects, with the members that the learner's source asks of a node or of a game."""

from __future__ import annotations

import copy
from contextlib import suppress
from typing import Any, Callable, Dict

from .meter import Stop
from .watching import Mismatch, TreeList, TreeName, TreeNumber, generated, look, tagged

Data = Dict[str, Any]


class Misplays(Stop):
    """A move that the rules do not allow."""


class _Foreign:
    def __getattr__(self, name: str) -> Any:
        raise Mismatch(name)


class Node(_Foreign):
    tutor_node: int
    tutor_tree: ObjectTree

    def __copy__(self, memo: object = None) -> Node:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), tutor_written=dict(self.tutor_written))
        return twin

    __deepcopy__ = __copy__

    def __hash__(self) -> int:
        return self.tutor_node

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Node) and other.tutor_node == self.tutor_node

    def __lt__(self, other: Node) -> bool:
        """For ties in `max` over pairs."""
        return self.tutor_node < other.tutor_node

    def __repr__(self) -> str:
        return str(self.tutor_tree.names[self.tutor_node])

    __str__ = __repr__


class ObjectTree:
    """Each `role_` method is what a member or a helper with that role gives for a node."""

    def __init__(self, tree: Data, form: Data, resolve: Callable[[Any], Any]) -> None:
        self.names = [tagged(TreeName(name), at) for at, name in enumerate(tree["names"])]
        self._values, self._kinds, self._below = tree["values"], tree["kinds"], tree["children"]
        self._odds, self._parents = tree["probabilities"], tree["parents"]
        if form.get("is_float"):
            self._values = [*map(float, self._values)]
        self._agents, self._form = tree["agents"], form
        self._is_none_at_leaves = form.get("is_none_at_leaves", False)
        self._labels = {kind: resolve(label) for kind, label in form.get("labels", {}).items()}
        members = {name: self._member(name, *each) for name, each in form["members"].items()}
        members.update(dict.fromkeys(form.get("notes", ())))
        self._classes = [
            type("TutorNode", (Node, *map(resolve, bases)), dict(members))
            for bases in form.get("classes", ([], []))
        ]
        self._nodes: dict[int, Any] = {}
        self._rows: dict[int, list[Any]] = {}

    def _member(self, name: str, role: str, is_called: bool) -> Any:
        give = getattr(self, f"role_{role}")
        if is_called:
            return lambda node, *given, **named: give(node, *given, *named.values())

        def read(node: Node) -> Any:
            return node.tutor_written[name] if name in node.tutor_written else give(node)

        return property(read, lambda node, value: node.tutor_written.__setitem__(name, value))

    def node(self, number: int) -> Any:
        if number not in self._nodes:
            node: Any = object.__new__(self._classes[not self._below[number]])
            vars(node).update(tutor_node=number, tutor_tree=self, tutor_written={})
            with suppress(Exception):  # for whatever else its own class keeps in a node
                code = node.__init__.__code__
                required = code.co_argcount - 1 - len(node.__init__.__defaults__ or ())
                node.__init__(*[0] * required)
            self._note_own_list(node)
            node.tutor_written.clear()
            self._nodes[number] = node
        return self._nodes[number]

    def _note_own_list(self, node: Node) -> None:
        """If its own constructor gives every node a list of children, a leaf's is never None."""
        for name, value in node.tutor_written.items():
            if self._form["members"][name][0] == "children" and isinstance(value, list):
                self._is_none_at_leaves = False

    def helper(self, role: str) -> Callable[..., Any]:
        """A function that takes the node among its arguments."""

        def give(*given: Any, **named: Any) -> Any:
            rest = [*given, *named.values()]
            at = next((at for at, each in enumerate(rest) if isinstance(each, Node)), None)
            if at is None:
                raise Mismatch(f"{role} without a state")
            return getattr(self, f"role_{role}")(rest.pop(at), *rest)

        return give

    def game(self) -> Any:
        roles = self._form.get("game", {})
        game = type("TutorGame", (_Foreign,), {})()
        for name, role in roles.items():
            setattr(game, name, self.node(0) if role == "root" else self.helper(role))
        return game

    def stored_value(self) -> Any:
        """What the search wrote in the root."""
        roles, written = self._form["members"], self.node(0).tutor_written
        return next((written[name] for name in written if roles[name][0] == "value"), None)

    def _child(self, number: int) -> Any:
        if self._form.get("has_raw_leaves") and not self._below[number]:
            return tagged(TreeNumber(self._values[number]), number)
        return self.node(number)

    def role_children(self, node: Node, *_: Any) -> Any:
        at, pairing = node.tutor_node, self._form.get("pairing", "")
        if self._is_none_at_leaves and not self._below[at]:
            return None
        if at not in self._rows:
            row = [self._child(child) for child in self._below[at]]
            if "move" in pairing or ("odds" in pairing and self._kinds[at] == "chance"):
                beside = self.role_moves if "move" in pairing else self.role_probabilities
                step = -1 if pairing.startswith("child") else 1
                row = [(other, row[n])[::step] for n, other in enumerate(beside(node))]
            is_keyed = pairing == "move: child"
            self._rows[at] = dict(row) if is_keyed else TreeList(row)  # type: ignore[assignment]
        return self._rows[at]

    def role_left(self, node: Node) -> Any:
        return next(map(self._child, self._below[node.tutor_node]), None)

    def role_right(self, node: Node) -> Any:
        return next(map(self._child, self._below[node.tutor_node][1:]), None)

    def role_value(self, node: Node, *given: Any) -> Any:
        at, side = node.tutor_node, self._form.get("side")
        if self._below[at] and self._form.get("is_bare"):
            return None
        look(at)
        is_mins = self._labels.get("min", self) in given
        is_turned = self._kinds[at] == "min" if side == "mover" else side == "asked" and is_mins
        return -self._values[at] if is_turned else self._values[at]

    def role_terminal(self, node: Node, *_: Any) -> bool:
        return not self._below[node.tutor_node]

    def role_inner(self, node: Node) -> bool:
        return not self.role_terminal(node)

    def role_win(self, node: Node) -> bool:
        return self.role_terminal(node) and self._values[node.tutor_node] >= 0

    def role_lose(self, node: Node) -> bool:
        return self.role_terminal(node) and not self.role_win(node)

    def role_maximizing(self, node: Node) -> bool:
        return bool(self._kinds[node.tutor_node] == "max")

    def role_minimizing(self, node: Node) -> bool:
        return bool(self._kinds[node.tutor_node] == "min")

    def role_chance(self, node: Node) -> bool:
        return self._kinds[node.tutor_node] == "chance" and self.role_inner(node)

    def role_mover(self, node: Node) -> Any:
        return self._labels[self._kinds[node.tutor_node]]

    def role_kind(self, node: Node) -> Any:
        is_named = self.role_terminal(node) and "leaf" in self._labels
        return self._labels["leaf"] if is_named else self.role_mover(node)

    def role_probability(self, node: Node) -> Any:
        return self._odds[node.tutor_node]

    def role_probabilities(self, node: Node) -> list[float]:
        return [self._odds[child] for child in self._below[node.tutor_node]]

    def role_name(self, node: Node) -> Any:
        return self.names[node.tutor_node]

    def role_parent(self, node: Node) -> Any:
        return self.node(self._parents[node.tutor_node]) if node.tutor_node else None

    def role_root(self, node: Node) -> Any:
        return node

    def role_level(self, node: Node) -> int:
        return 1 + self.role_level(self.role_parent(node)) if node.tutor_node else 0

    def role_copy(self, node: Node) -> Node:
        return copy.copy(node)

    def role_moves(self, node: Node, *_: Any) -> list[str]:
        return [self.names[child] for child in self._below[node.tutor_node]]

    def role_play(self, node: Node, *given: Any) -> Any:
        moves = self.role_moves(node)
        if not (chosen := [move for move in given if isinstance(move, str) and move in moves]):
            if not any(isinstance(move, TreeName) for move in given):
                raise Mismatch("a move of its own making")
            raise Misplays(f"At {node!r} it plays a move that is not among the legal ones there.")
        child = self._below[node.tutor_node][moves.index(chosen[0])]
        generated[child] = None
        if not self._form.get("plays_in_place"):
            return self.node(child)
        node.tutor_node = child
        return node

    def role_undo(self, node: Node, *_: Any) -> None:
        node.tutor_node = max(0, self._parents[node.tutor_node])

    def role_agents(self, node: Node) -> int:
        return int(self._agents)

    def _is_turn_of(self, node: Node, agent: Any) -> bool:
        """Berkeley's game keeps its agents in a list, so -1 is the last ghost."""
        mover = self.role_level(node) % self._agents
        return bool(agent == mover or (mover > 0 and agent == mover - self._agents))

    def role_moves_of(self, node: Node, agent: Any = 0) -> list[str]:
        """Asking for another agent's moves does no harm, but they cannot be played."""
        moves = self.role_moves(node)
        if self._is_turn_of(node, agent):
            return moves
        return [TreeName(f"agent {agent}'s {move}") for move in moves]

    def role_play_as(self, node: Node, agent: Any, move: Any) -> Any:
        if not self._is_turn_of(node, agent):
            mover = self.role_level(node) % self._agents
            words = f"At {node!r} it moves agent {agent!r}, but it is agent {mover}'s turn."
            raise Misplays(words)
        return self.role_play(node, move)
