"""The `.test` files of the Pacman AI projects, developed at UC Berkeley."""

import re
from itertools import repeat

from tutor.core.draft import Draft
from tutor.core.settings import Settings
from tutor.core.stored_tree import StoredTree
from tutor.core.tree import CHANCE, MAX, MAX_LEVELS, MIN, Kind
from tutor.formats.checks import size
from tutor.formats.context import ReadingContext
from tutor.formats.document import Document
from tutor.formats.literal import Atom
from tutor.formats.parsing.graph import check_unfolding
from tutor.system.errors import SourceError
from tutor.system.text import listed, quoted

_ENTRY = re.compile(
    r"""\s*+(?:\#[^\n]*|(?P<key>\w+)[^\S\n]*:[^\S\n]*"""
    r"""(?:["“”]{3}(?P<block>(?s:.*?))["“”]{3}|["“”](?!["“”]{2})(?P<line>[^\n]*)["“”]))"""
)
# Each agent's algorithm, and the kind of node at which it takes the ghosts to move.
_AGENTS = {
    "minimaxagent": ("minimax", MIN),
    "alphabetaagent": ("alphabeta", MIN),
    "expectimaxagent": ("minimax", CHANCE),
}


def read(context: ReadingContext) -> Document:
    """Read a CS188 test's tree, with its algorithm, its depth and Berkeley's pruning rule."""
    size.check_node_count(context.text, context.start, size.count_cs188)
    entries = _read_entries(context.text, context.start)

    def require(key: str) -> Atom:
        if key not in entries:
            raise SourceError(f"This CS188 test has no {key} entry.", context.start)
        return entries[key]

    test_class = require("class")
    if test_class.text.strip().lower() != "graphgametreetest":
        problem = f"A {quoted(test_class.text)} holds no tree; only a GraphGameTreeTest does."
        raise SourceError(problem, test_class.offset)
    agent = require("alg").text.strip().lower()
    if agent not in _AGENTS:
        known = listed(["MinimaxAgent", "AlphaBetaAgent", "ExpectimaxAgent"], joiner="or")
        raise SourceError(f"alg must be {known}.", require("alg").offset)
    algorithm, ghost_kind = _AGENTS[agent]
    agent_count = _read_positive_integer(require("num_agents"), "num_agents")
    plies = _read_positive_integer(require("depth"), "depth") * agent_count

    terminal_states = {
        state.text
        for key in ("win_states", "lose_states")
        if key in entries
        for state in _split_words(entries[key])
    }
    graph = _StateGraph(require("successors"), require("evaluation"), terminal_states)
    start_state = require("start_state")
    root = graph.make_node(start_state._replace(text=start_state.text.strip()))
    check_unfolding([root])
    context.settle_letters(root)
    turns = [MAX, *repeat(ghost_kind, min(agent_count - 1, MAX_LEVELS))]
    tree = StoredTree(_unfold_with_turns(root, turns))
    depth = plies if plies < tree.height else None
    settings = Settings().with_changes(algorithm=algorithm, convention="cs188", depth=depth)
    return Document(tree, settings)


def _read_entries(text: str, position: int) -> dict[str, Atom]:
    """Return the text of each `key: "value"` entry, by its key in lower case."""
    entries = {}
    while entry := _ENTRY.match(text, position):
        if entry["key"]:
            group_name = "line" if entry["block"] is None else "block"
            if entry["key"].lower() in entries:
                raise SourceError(f"{entry['key']} is given twice.", entry.start("key"))
            entries[entry["key"].lower()] = Atom(entry[group_name], entry.start(group_name))
        position = entry.end()
    if rest := text[position:].lstrip():
        problem = 'A line here needs the form key: "value", or a block between triple quotes.'
        raise SourceError(problem, len(text) - len(rest))
    return entries


def _read_positive_integer(entry: Atom, key: str) -> int:
    number = entry.to_value()
    if not isinstance(number, int) or number < 1:
        raise SourceError(f"{key} must be a whole number, 1 or more.", entry.offset)
    return number


def _split_words(entry: Atom) -> list[Atom]:
    return [Atom(word[0], entry.offset + word.start()) for word in re.finditer(r"\S+", entry.text)]


def _split_rows(block: Atom, columns: tuple[str, ...]) -> list[list[Atom]]:
    """Return the words on each line. Raise SourceError unless there is one for each column."""
    rows = []
    for line in re.finditer(r"\S[^\n]*", block.text):
        words = _split_words(Atom(line[0], block.offset + line.start()))
        if len(words) != len(columns):
            raise SourceError(f"A line here needs the form: {' '.join(columns)}.", words[0].offset)
        rows.append(words)
    return rows


class _StateGraph:
    """A test's states, with their successors and evaluations. A terminal state has no children."""

    def __init__(self, successors: Atom, evaluation: Atom, terminal_states: set[str]) -> None:
        evaluations = _split_rows(evaluation, ("state", "number"))
        self._leaves = {state.text: number.to_leaf() for state, number in evaluations}
        self._terminal_states = terminal_states
        all_moves = _split_rows(successors, ("state", "move", "next"))
        moves = [row for row in all_moves if row[0].text not in terminal_states]
        self._children: dict[str, list[Draft]] = {state.text: [] for state, _, _ in moves}
        for state, move, successor in moves:
            self._children[state.text].append(self.make_node(successor, move.text))

    def make_node(self, state: Atom, move: str | None = None) -> Draft:
        """Return a new node for a state, which shares that state's list of children."""
        name = state.text
        if not (name in self._children or name in self._leaves or name in self._terminal_states):
            problem = f"The state {quoted(name)} is undefined: no successors, no evaluation."
            raise SourceError(problem, state.offset)
        children = self._children.get(name, ())
        leaf = self._leaves.get(name, Draft())
        return Draft(children, leaf.value, name, move=move, offset=state.offset, extra=leaf.extra)


def _unfold_with_turns(node: Draft, turns: list[Kind], ply: int = 0) -> Draft:
    """Return a copy in which the agents move in rotation. A shared state may be anyone's turn."""
    children = [_unfold_with_turns(child, turns, ply + 1) for child in node.children]
    kind = turns[ply % len(turns)]
    return Draft(children, node.value, name=node.name, kind=kind, move=node.move, extra=node.extra)
