"""A game as a Tree. A position is made only when something asks about it."""

import threading
from collections.abc import Sequence
from typing import Any, NamedTuple, NoReturn

from tutor.core.tree import MAX, MAX_LEVELS, MIN, NO_NODE, ROOT, Kind, Tree
from tutor.games.position import Position
from tutor.games.position_tree import TOO_DEEP, PositionTree
from tutor.games.transient_tree import TransientGameTree
from tutor.system.errors import TutorError
from tutor.system.text import ordinal

_STAND_PAT = object()  # in place of a move, where a quiescence search makes no capture
_STAND_PAT_LABEL = "stand"
_STAND_PAT_NAME = "standing pat"
_ROOT_NAME = "start"
_NO_CHILDREN = range(0)
_DEPTH_BYTES = [bytes([depth]) for depth in range(MAX_LEVELS + 1)]


class Sorting(NamedTuple):
    """How a game's moves were sorted: by their values under a search with these settings."""

    best_first: bool
    depth: int | None
    is_from_left: bool


class GameTree(PositionTree):
    """A game's tree that grows as it is explored, and keeps every node's number for good.

    A node stores only its move. Its state is played out again from its parent's when it is needed.
    """

    is_lazy = True
    value = PositionTree.score

    def __init__(self, position: Position, sorting: Sorting | None = None) -> None:
        super().__init__(position)
        self.sorting = sorting
        self.step_budget = self.game.step_budget
        self.has_captures = self.game.has_captures
        root_kind = MAX if position.is_first_players_turn else MIN
        self._kinds_by_parity = (root_kind, root_kind.opponent)
        self.parents = [NO_NODE]
        self.depths = bytearray(1)
        self.kinds = [root_kind]
        self._children: list[range | None] = [None]  # None until the node is expanded
        self._moves: list[Any] = [position.last]
        self._words: dict[int, str] = {}  # of the moves to the nodes that have been named
        self._quiescence_children: dict[int, Sequence[int]] = {}
        # The latest node and its state at each depth, which is all that a depth-first search needs.
        self._latest_states: list[tuple[int, Any]] = [(ROOT, position.state)]
        self._latest_states += [(NO_NODE, None)] * MAX_LEVELS
        self._growth_lock = threading.RLock()  # the screen may open a fold while the search runs

    def state(self, node: int) -> Any:
        depth = self.depths[node]
        latest_states = self._latest_states
        cached_node, state = latest_states[depth]
        if cached_node != node:
            cached_node, state = latest_states[depth - 1]
            if cached_node != self.parents[node]:
                state = self.state(self.parents[node])
            if (move := self._moves[node]) is not _STAND_PAT:
                state = self.game.play(state, move)
            latest_states[depth] = node, state
        return state

    def last_move(self, node: int) -> Any:
        return None if self.is_stand_pat(node) else self._moves[node]

    def children(self, node: int) -> range:
        children = self._children[node]
        if children is None:
            return self.expand(node, self.game.moves(self.state(node)))
        return children

    def expand(self, node: int, moves: Sequence[Any]) -> range:
        """Give a node a child for each move, unless it has children already, and return them."""
        with self._growth_lock:
            children = self._children[node]
            if children is None:
                children = self._append_nodes(node, moves) if moves else _NO_CHILDREN
                self._children[node] = children
        return children

    def _append_nodes(self, parent: int, moves: Sequence[Any]) -> range:
        """Add a node below `parent` for each move, and return their numbers.

        Raises TutorError if they would be too deep.
        """
        first = len(self.parents)
        count = len(moves)
        depth = self.depths[parent] + 1
        if depth > MAX_LEVELS:
            raise TutorError(TOO_DEEP)
        self.depths += _DEPTH_BYTES[depth] * count
        self.kinds += [self._kinds_by_parity[depth & 1]] * count
        self._moves += moves
        self._children += [None] * count
        self.parents += [parent] * count
        return range(first, first + count)

    def quiescence_children(self, node: int) -> Sequence[int]:
        if node not in self._quiescence_children:
            # If another thread gets there first, its answer is the one that both must use.
            self._quiescence_children.setdefault(node, self._make_quiescence_children(node))
        return self._quiescence_children[node]

    def _make_quiescence_children(self, node: int) -> Sequence[int]:
        """Return a new node for standing pat and then the captures, or nothing if there are none.

        A player who is in check or must capture cannot stand pat, and gets all the legal moves.
        """
        game = self.game
        moves = self._moves
        children = self.children(node)
        state = self.state(node)
        if not children or game.is_forced(state):
            return children
        captures = [child for child in children if game.is_capture(state, moves[child])]
        if not captures:
            return []
        captures.sort(key=lambda child: game.capture_rank(state, moves[child]), reverse=True)
        with self._growth_lock:
            (stand_pat,) = self._append_nodes(node, [_STAND_PAT])
            self._children[stand_pat] = _NO_CHILDREN
        return [stand_pat, *captures]

    def is_stand_pat(self, node: int) -> bool:
        return self._moves[node] is _STAND_PAT

    def path(self, node: int) -> list[int]:
        """Return the child indexes down to a node. Standing pat comes after all the real moves."""
        if not self.is_stand_pat(node):
            return super().path(node)
        return [*self.path(self.parents[node]), len(self.siblings(node))]

    def matching_child(self, parent: int, child: int) -> int:
        if self.is_stand_pat(child):
            return NO_NODE
        if self.parents[child] == parent:
            return child
        move = self._moves[child]
        return next((node for node in self.children(parent) if self._moves[node] == move), NO_NODE)

    def transient_copy(self) -> Tree:
        """Return a tree that keeps only the open path, unless the moves' order must be stored."""
        if self.game.is_steady and not self.sorting:
            return TransientGameTree(self.position, self)
        return self

    def is_leaf(self, node: int) -> bool:
        return self.result(node) is not None

    def move(self, node: int) -> str | None:
        if node == ROOT:
            return None
        if self.is_stand_pat(node):
            return _STAND_PAT_LABEL
        return self.game.label(self.state(self.parents[node]), self._moves[node])

    def name(self, node: int) -> str:
        """Return the move to a node in words, such as `O's centre`. The root is `start`.

        If the same player has made that move higher up, this one is `X's column 4 (2nd)`.
        """
        if node == ROOT:
            return _ROOT_NAME
        words = self._move_in_words(node)
        own_turns = self.lineage(node)[:0:-2]
        count = [self._move_in_words(turn) for turn in own_turns].count(words)
        return words if count == 1 else f"{words} ({ordinal(count)})"

    def _move_in_words(self, node: int) -> str:
        if node not in self._words:
            state = self.state(self.parents[node])
            is_move = not self.is_stand_pat(node)
            words = self.game.node_name(state, self._moves[node]) if is_move else _STAND_PAT_NAME
            self._words[node] = words
        return self._words[node]

    def identifier(self, node: int) -> str:
        """Return a node's ply and its move, such as `2:O5` or `1:e4`. The root is `start`."""
        if node == ROOT:
            return _ROOT_NAME
        if self.is_stand_pat(node):
            return f"{self.depths[node]}:{_STAND_PAT_LABEL}"
        move = self.game.short_name(self.state(self.parents[node]), self._moves[node])
        return f"{self.depths[node]}:{move}"

    def stored(self) -> NoReturn:
        """Raise TutorError, because a game's tree cannot be edited."""
        raise TutorError("A game's tree follows from its rules, so it cannot be edited.")

    def with_first_player(self, player: Kind) -> Tree:
        if player is self.first_player:
            return self
        return GameTree(self.position.with_other_player_to_move())
