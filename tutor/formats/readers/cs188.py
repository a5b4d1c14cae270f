"""The `.test` files of the Pacman AI projects, developed at UC Berkeley."""

import re

from tutor.core.settings import Settings
from tutor.core.stored_tree import Draft, StoredTree
from tutor.core.tree import CHANCE, MAX, MAX_LEVELS, MIN, Kind
from tutor.formats import size_check
from tutor.formats.document import Document
from tutor.formats.graph import unfolded_size
from tutor.formats.literal import Atom
from tutor.formats.source import Source
from tutor.system.errors import SourceError
from tutor.system.text import listed, quoted

_ENTRY = re.compile(
    r"""\s*+(?:\#[^\n]*|(?P<key>\w+)[^\S\n]*:[^\S\n]*"""
    r"""(?:["“”]{3}(?P<block>(?s:.*?))["“”]{3}|["“”](?!["“”]{2})(?P<line>[^\n]*)["“”]))"""
)
_AGENTS = {
    "minimaxagent": ("minimax", MIN),
    "alphabetaagent": ("alphabeta", MIN),
    "expectimaxagent": ("minimax", CHANCE),
}


def read(source: Source) -> Document:
    text, start = source.text, source.start
    size_check.refuse_if_too_many(text, start, size_check.in_cs188)
    entries = _entries(text, start)

    def entry(key: str) -> Atom:
        if key not in entries:
            raise SourceError(f"This CS188 test has no {key} entry.", start)
        return entries[key]

    if entry("class").text.strip().lower() != "graphgametreetest":
        problem = f"A {quoted(entry('class').text)} holds no tree; only a GraphGameTreeTest does."
        raise SourceError(problem, entry("class").offset)
    agent = entry("alg").text.strip().lower()
    if agent not in _AGENTS:
        known = listed(["MinimaxAgent", "AlphaBetaAgent", "ExpectimaxAgent"], joiner="or")
        raise SourceError(f"alg must be {known}.", entry("alg").offset)
    algorithm, ghost = _AGENTS[agent]
    agents = _whole(entry("num_agents"), "num_agents")
    plies = _whole(entry("depth"), "depth") * agents

    ends = {word.text for key in ("win_states", "lose_states") for word in _words(entries.get(key))}
    graph = _Graph(entry("successors"), entry("evaluation"), ends)
    root = graph.node(entry("start_state")._replace(text=entry("start_state").text.strip()))
    unfolded_size(root, {}, [])
    tree = StoredTree(graph.with_turns(root, [MAX] + [ghost] * min(agents - 1, MAX_LEVELS)))
    depth = plies if plies < tree.height else None
    return Document(
        tree, Settings().with_changes(algorithm=algorithm, convention="cs188", depth=depth)
    )


def _entries(text: str, at: int) -> dict[str, Atom]:
    entries = {}
    while found := _ENTRY.match(text, at):
        if found["key"]:
            part = "line" if found["block"] is None else "block"
            if found["key"].lower() in entries:
                raise SourceError(f"{found['key']} is given twice.", found.start("key"))
            entries[found["key"].lower()] = Atom(found[part], found.start(part))
        at = found.end()
    if rest := text[at:].lstrip():
        problem = 'A line here needs the form key: "value", or a block between triple quotes.'
        raise SourceError(problem, len(text) - len(rest))
    return entries


def _whole(entry: Atom, key: str) -> int:
    number = entry.value()
    if not isinstance(number, int) or number < 1:
        raise SourceError(f"{key} must be a whole number, 1 or more.", entry.offset)
    return number


def _words(entry: Atom | None) -> list[Atom]:
    if entry is None:
        return []
    return [Atom(word[0], entry.offset + word.start()) for word in re.finditer(r"\S+", entry.text)]


def _rows(block: Atom, form: str) -> list[list[Atom]]:
    rows = []
    for line in re.finditer(r"\S[^\n]*", block.text):
        words = _words(Atom(line[0], block.offset + line.start()))
        if len(words) != len(form.split()):
            raise SourceError(f"A line here needs the form: {form}.", words[0].offset)
        rows.append(words)
    return rows


class _Graph:
    def __init__(self, successors: Atom, evaluation: Atom, ends: set[str]) -> None:
        self._values = {state.text: n.value() for state, n in _rows(evaluation, "state number")}
        self._ends = ends
        rows = [row for row in _rows(successors, "state move next") if row[0].text not in ends]
        self._children: dict[str, list[Draft]] = {state.text: [] for state, _, _ in rows}
        for state, move, after in rows:
            self._children[state.text].append(self.node(after, move.text))

    def node(self, state: Atom, move: str | None = None) -> Draft:
        name = state.text
        if name not in self._children and name not in self._values and name not in self._ends:
            problem = f"The state {quoted(name)} is undefined: no successors, no evaluation."
            raise SourceError(problem, state.offset)
        children = self._children.get(name, ())
        return Draft(children, self._values.get(name), name, move=move, offset=state.offset)

    def with_turns(self, node: Draft, turns: list[Kind], ply: int = 0) -> Draft:
        """An unfolded copy with the agents in rotation: a shared state may be anyone's turn."""
        children = [self.with_turns(child, turns, ply + 1) for child in node.children]
        return Draft(children, node.value, node.name, turns[ply % len(turns)], node.move)
