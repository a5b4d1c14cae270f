"""Building a tree as objects, with the members that the learner's source asks of a node or a game.

The tutor gives each member a role, such as `children` or `terminal` (see `analysis/vocabulary.py`).
"""

from __future__ import annotations

import copy
from contextlib import suppress
from typing import Any, Callable

from .errors import CallNotUnderstood, MemberNotOffered, MoveNotOffered, MoveOutOfTurn
from .protocol import JsonObject, Resolver
from .read_tracking import TreeList, TreeName, TreeNumber, generated, record_read, tag


class _RefusesUnknownMembers:
    def __getattr__(self, name: str) -> Any:
        raise MemberNotOffered(name)


class NodeObject(_RefusesUnknownMembers):
    """The base of the nodes that a search is given. The prefix keeps clear of a learner's names."""

    tutor_node: int
    tutor_tree: ObjectTree
    tutor_written: dict[str, Any]  # what the search has assigned to the node's members

    def __copy__(self, memo: object = None) -> NodeObject:
        duplicate = object.__new__(type(self))
        vars(duplicate).update(vars(self), tutor_written=dict(self.tutor_written))
        return duplicate

    __deepcopy__ = __copy__

    def __hash__(self) -> int:
        return self.tutor_node

    def __eq__(self, other: object) -> bool:
        return isinstance(other, NodeObject) and other.tutor_node == self.tutor_node

    def __lt__(self, other: NodeObject) -> bool:
        """Order nodes by number, so that `max` over pairs of value and node can break a tie."""
        return self.tutor_node < other.tutor_node

    def __repr__(self) -> str:
        return str(self.tutor_tree.names[self.tutor_node])

    __str__ = __repr__


NodeObject.__name__ = "Node"  # what a learner's `type(node).__name__` gives


class ObjectTree:
    """A request's tree, as objects. Each `role_` method answers for the members with that role."""

    def __init__(self, tree: JsonObject, tree_format: JsonObject, resolve: Resolver) -> None:
        self.names = [tag(TreeName(name), node) for node, name in enumerate(tree["names"])]
        self._format = tree_format
        self._values = tree["values"]
        if tree_format.get("has_float_values"):
            self._values = [*map(float, self._values)]
        self._kinds = tree["kinds"]
        self._children = tree["children"]
        self._parents = tree["parents"]
        self._probabilities = tree["probabilities"]
        self._agent_count = tree["agent_count"]
        self._leaf_children_are_none = tree_format.get("leaf_children_are_none", False)
        labels = tree_format.get("labels", {})
        self._labels = {kind: resolve(label) for kind, label in labels.items()}
        members = {
            name: self._make_member(name, role, is_method)
            for name, (role, is_method) in tree_format["members"].items()
        }
        members.update(dict.fromkeys(tree_format.get("written_attributes", ())))
        self._inner_class, self._leaf_class = (
            type("TutorNode", (NodeObject, *map(resolve, bases)), dict(members))
            for bases in tree_format.get("base_classes", ([], []))
        )
        self._nodes: dict[int, Any] = {}
        self._child_collections: dict[int, Any] = {}

    def _make_member(self, name: str, role: str, is_method: bool) -> Any:
        """Return a method or a writable property for the nodes' class."""
        answer = _ROLES[role]
        if is_method:
            return lambda node, *args, **kwargs: answer(self, node, *args, *kwargs.values())

        def read(node: NodeObject) -> Any:
            return node.tutor_written[name] if name in node.tutor_written else answer(self, node)

        def write(node: NodeObject, value: Any) -> None:
            node.tutor_written[name] = value

        return property(read, write)

    def build(self, name: str) -> Any:
        """Return the input that a request calls by this name: the `root` or the `game`."""
        return self._node(0) if name == "root" else self._make_game()

    def _node(self, number: int) -> Any:
        """Return the object for this node, making it when it is first needed."""
        if number not in self._nodes:
            node_class = self._inner_class if self._children[number] else self._leaf_class
            node: Any = object.__new__(node_class)
            vars(node).update(tutor_node=number, tutor_tree=self, tutor_written={})
            with suppress(Exception):  # for whatever else the learner's class keeps in a node
                code = node.__init__.__code__
                required = code.co_argcount - 1 - len(node.__init__.__defaults__ or ())
                node.__init__(*[0] * required)
            if self._was_given_child_list(node):  # then the learner's leaves never have None
                self._leaf_children_are_none = False
            node.tutor_written.clear()
            self._nodes[number] = node
        return self._nodes[number]

    def _was_given_child_list(self, node: NodeObject) -> bool:
        """Return whether the learner's constructor set the node's children to a list."""
        for name, value in node.tutor_written.items():
            if self._role_of(name) == "children" and isinstance(value, list):
                return True
        return False

    def _role_of(self, member: str) -> Any:
        role, _ = self._format["members"][member]
        return role

    def helper_function(self, role: str) -> Callable[..., Any]:
        """Return a function with this role, which takes the node anywhere among its arguments."""

        def helper(*args: Any, **kwargs: Any) -> Any:
            arguments = [*args, *kwargs.values()]
            for index, argument in enumerate(arguments):
                if isinstance(argument, NodeObject):
                    del arguments[index]
                    return _ROLES[role](self, argument, *arguments)
            raise CallNotUnderstood("it calls one of the game's rules without giving a state")

        return helper

    def _make_game(self) -> Any:
        game = type("TutorGame", (_RefusesUnknownMembers,), {})()
        for name, role in self._format.get("game_members", {}).items():
            setattr(game, name, self._node(0) if role == "root" else self.helper_function(role))
        return game

    def value_stored_in_root(self) -> Any:
        """Return the value that the search wrote into the root, or None."""
        written = self._node(0).tutor_written
        return next((written[name] for name in written if self._role_of(name) == "value"), None)

    def _child(self, number: int) -> Any:
        """Return a node as its parent lists it: an object, or in some formats a leaf's number."""
        if self._format.get("has_number_leaves") and not self._children[number]:
            return tag(TreeNumber(self._values[number]), number)
        return self._node(number)

    def _collect_children(self, node: NodeObject) -> Any:
        """Return the node's children, each paired with its move or probability if the format is."""
        children = [self._child(child) for child in self._children[node.tutor_node]]
        pairing = self._format.get("child_pairing", "")
        is_chance = self._kinds[node.tutor_node] == "chance"
        if pairing == "by_move":
            return dict(zip(self.role_moves(node), children))
        if pairing == "move_first":
            return TreeList(zip(self.role_moves(node), children))
        if pairing == "move_last":
            return TreeList(zip(children, self.role_moves(node)))
        if pairing == "probability_first" and is_chance:
            return TreeList(zip(self.role_probabilities(node), children))
        if pairing == "probability_last" and is_chance:
            return TreeList(zip(children, self.role_probabilities(node)))
        return TreeList(children)

    def role_children(self, node: NodeObject, *_: Any) -> Any:
        number = node.tutor_node
        if self._leaf_children_are_none and not self._children[number]:
            return None
        if number not in self._child_collections:
            self._child_collections[number] = self._collect_children(node)
        return self._child_collections[number]

    def role_left(self, node: NodeObject) -> Any:
        return next(map(self._child, self._children[node.tutor_node]), None)

    def role_right(self, node: NodeObject) -> Any:
        return next(map(self._child, self._children[node.tutor_node][1:]), None)

    def role_value(self, node: NodeObject, *arguments: Any) -> Any:
        """Return the node's static value from the format's perspective, and record the read."""
        number = node.tutor_node
        if self._children[number] and self._format.get("inner_value_is_none"):
            return None
        record_read(number)
        value = self._values[number]
        is_asked_for_min = self._labels.get("min", self) in arguments
        perspective = self._format.get("perspective")
        if perspective == "mover" and self._kinds[number] == "min":
            return -value
        if perspective == "named_player" and is_asked_for_min:
            return -value
        return value

    def role_terminal(self, node: NodeObject, *_: Any) -> bool:
        return not self._children[node.tutor_node]

    def role_inner(self, node: NodeObject) -> bool:
        return not self.role_terminal(node)

    def role_win(self, node: NodeObject) -> bool:
        return self.role_terminal(node) and self._values[node.tutor_node] >= 0

    def role_lose(self, node: NodeObject) -> bool:
        return self.role_terminal(node) and not self.role_win(node)

    def role_maximizing(self, node: NodeObject) -> bool:
        return bool(self._kinds[node.tutor_node] == "max")

    def role_minimizing(self, node: NodeObject) -> bool:
        return bool(self._kinds[node.tutor_node] == "min")

    def role_chance(self, node: NodeObject) -> bool:
        return self._kinds[node.tutor_node] == "chance" and self.role_inner(node)

    def role_mover(self, node: NodeObject) -> Any:
        """Return the learner's label for the player who moves at the node."""
        return self._labels[self._kinds[node.tutor_node]]

    def role_kind(self, node: NodeObject) -> Any:
        """Return the learner's label for a leaf if it is one, or else for the player who moves."""
        if self.role_terminal(node) and "leaf" in self._labels:
            return self._labels["leaf"]
        return self.role_mover(node)

    def role_probability(self, node: NodeObject) -> Any:
        return self._probabilities[node.tutor_node]

    def role_probabilities(self, node: NodeObject) -> list[float]:
        return [self._probabilities[child] for child in self._children[node.tutor_node]]

    def role_name(self, node: NodeObject) -> Any:
        return self.names[node.tutor_node]

    def role_parent(self, node: NodeObject) -> Any:
        return self._node(self._parents[node.tutor_node]) if node.tutor_node else None

    def role_root(self, node: NodeObject) -> Any:
        """Return the node itself, for a program that takes it for a tree and asks for its root."""
        return node

    def role_level(self, node: NodeObject) -> int:
        return 1 + self.role_level(self.role_parent(node)) if node.tutor_node else 0

    def role_copy(self, node: NodeObject) -> NodeObject:
        return copy.copy(node)

    def role_moves(self, node: NodeObject, *_: Any) -> list[str]:
        """Return the legal moves, which are the children's names."""
        return [self.names[child] for child in self._children[node.tutor_node]]

    def role_play(self, node: NodeObject, *arguments: Any) -> Any:
        """Play the move among the arguments. Return the child, or the node itself moved there.

        Raises MoveNotOffered for another node's move, and CallNotUnderstood for an invented one.
        """
        moves = self.role_moves(node)
        chosen = [move for move in arguments if isinstance(move, str) and move in moves]
        if not chosen:
            if not any(isinstance(move, TreeName) for move in arguments):
                raise CallNotUnderstood("it makes up its own moves")
            raise MoveNotOffered(
                f"At {node!r} it plays a move that is not among the legal ones there."
            )
        child = self._children[node.tutor_node][moves.index(chosen[0])]
        generated[child] = None
        if not self._format.get("plays_in_place"):
            return self._node(child)
        node.tutor_node = child
        return node

    def role_undo(self, node: NodeObject, *_: Any) -> None:
        node.tutor_node = max(0, self._parents[node.tutor_node])

    def role_agent_count(self, node: NodeObject) -> int:
        return int(self._agent_count)

    def _is_turn_of(self, node: NodeObject, agent: Any) -> bool:
        """Return whether this agent moves at the node. In Berkeley's game -1 is the last ghost."""
        mover = self.role_level(node) % self._agent_count
        return bool(agent == mover or (mover > 0 and agent == mover - self._agent_count))

    def role_agent_moves(self, node: NodeObject, agent: Any = 0) -> list[str]:
        """Return an agent's moves. It may be asked out of turn, but those cannot be played."""
        moves = self.role_moves(node)
        if self._is_turn_of(node, agent):
            return moves
        return [TreeName(f"agent {agent}'s {move}") for move in moves]

    def role_agent_play(self, node: NodeObject, agent: Any, move: Any) -> Any:
        """Return the child after an agent's move. Raises MoveOutOfTurn for the wrong agent."""
        if not self._is_turn_of(node, agent):
            mover = self.role_level(node) % self._agent_count
            raise MoveOutOfTurn(
                f"At {node!r} it moves agent {agent!r}, but it is agent {mover}'s turn."
            )
        return self.role_play(node, move)


_ROLES: dict[str, Callable[..., Any]] = {
    "children": ObjectTree.role_children,
    "left": ObjectTree.role_left,
    "right": ObjectTree.role_right,
    "value": ObjectTree.role_value,
    "terminal": ObjectTree.role_terminal,
    "inner": ObjectTree.role_inner,
    "win": ObjectTree.role_win,
    "lose": ObjectTree.role_lose,
    "maximizing": ObjectTree.role_maximizing,
    "minimizing": ObjectTree.role_minimizing,
    "chance": ObjectTree.role_chance,
    "mover": ObjectTree.role_mover,
    "kind": ObjectTree.role_kind,
    "probability": ObjectTree.role_probability,
    "probabilities": ObjectTree.role_probabilities,
    "name": ObjectTree.role_name,
    "parent": ObjectTree.role_parent,
    "root": ObjectTree.role_root,
    "level": ObjectTree.role_level,
    "copy": ObjectTree.role_copy,
    "moves": ObjectTree.role_moves,
    "play": ObjectTree.role_play,
    "undo": ObjectTree.role_undo,
    "agent_count": ObjectTree.role_agent_count,
    "agent_moves": ObjectTree.role_agent_moves,
    "agent_play": ObjectTree.role_agent_play,
}
