"""Prolog facts: `moves(a, [b, c]).`, `edge(a, b).`, `staticval(d, 3).`, `min_to_move(b).`"""

import re
from collections.abc import Iterator

from tutor.core.values import looks_numeric
from tutor.formats.checks import size
from tutor.formats.checks.prose import record_mention_of_chance
from tutor.formats.context import ReadingContext
from tutor.formats.document import Document
from tutor.formats.errors import ExampleTree, UnusableTextError
from tutor.formats.literal import (
    STRING,
    Atom,
    Item,
    ListLiteral,
    LiteralParser,
    blank_out,
    walk_items,
)
from tutor.formats.parsing.fields import field_for_key
from tutor.formats.parsing.graph import NodeGraph
from tutor.formats.parsing.kinds import kind_mentioned_in, kind_named, suggests_other_kind
from tutor.formats.parsing.rules import rule_named
from tutor.system.errors import SourceError
from tutor.system.jobs import with_checkpoints
from tutor.system.text import quoted

_Fact = tuple[Atom, list[Item]]  # a predicate's name, and its arguments

# These are searched for in the name of a predicate.
_EDGE = r"move|edge|arc|child|parent|succ|link|next|^s$"
_PROBABILITY = r"(?:^|_)prob(?:s|abilit[a-z]+)?(?:_|$)"
_VALUE = r"val|util|score|leaf|terminal|payoff|heur|^h$"


def read(context: ReadingContext) -> Document:
    """Read a tree from Prolog facts about its edges, values and players."""
    size.check_node_count(context.text, context.start, size.count_prolog)
    graph = NodeGraph(context)
    facts = list(_read_facts(context))
    edges = [(name, terms) for name, terms in facts if len(terms) == 2 and _is_edge(name, terms[1])]
    edge_predicates = {name.text for name, _ in edges}
    is_child_first = _is_child_first([terms for _, terms in edges])
    unknown_facts = []
    for name, terms in facts:
        _check_gives_no_probability(name, terms)
        is_edge = name.text in edge_predicates
        if not _try_add_fact(graph, name, terms, is_edge, is_child_first):
            _check_argument_count(name, terms)
            unknown_facts.append((name, terms))
    for name, terms in unknown_facts:
        _record_unknown_fact(graph, name, terms)
    return context.build_document(graph.build())


def _try_add_fact(
    graph: NodeGraph, name: Atom, terms: list[Item], is_edge: bool, is_child_first: bool
) -> bool:
    """Add a fact that gives children, a value, a player or the root, and return whether it did."""
    match terms:
        case [Atom() as node, Atom() as word] if kind := kind_named(word.text):
            graph.ensure_node(node).kind = kind
        case [Atom() as node, Atom() as word] if not is_edge and (rule := rule_named(word.text)):
            graph.ensure_node(node).rule = rule
        case [Atom() as node] if rule := rule_named(name.text):
            graph.ensure_node(node).rule = rule
        case [Atom() as node, ListLiteral(children)] if is_edge:
            graph.set_children(node, children)
        case [Atom() as child, Atom() as parent] if is_edge and is_child_first:
            graph.add_edge(parent, child)
        case [Atom() as parent, Atom() as child] if is_edge:
            graph.add_edge(parent, child)
        case [Atom() as node, Atom() as value] if re.search(_VALUE, name.text, re.I):
            graph.set_value(node, value)
        case [Atom() as node] if kind := kind_named(name.text.removeprefix("is_").split("_")[0]):
            graph.ensure_node(node).kind = kind
        case [Atom() as node] if name.text in ("root", "start", "initial"):
            graph.declared_roots.append(node)
        case _:
            return False
    return True


def _check_gives_no_probability(name: Atom, terms: list[Item]) -> None:
    """Raise UnusableTextError if a fact seems to give a probability."""
    if re.search(_PROBABILITY, name.text) or (len(terms) > 1 and "chance" in name.text):
        raise UnusableTextError(
            f"The facts of {quoted(name.text)} seem to give probabilities. "
            "Those cannot be read from Prolog.",
            name.offset,
            ExampleTree.PROBABILITIES,
        )


def _check_argument_count(name: Atom, terms: list[Item]) -> None:
    """Raise UnusableTextError if a fact about an edge or a value has more than two arguments."""
    if len(terms) > 2 and re.search(f"{_EDGE}|{_VALUE}", name.text, re.I):
        raise UnusableTextError(
            f"This fact has {len(terms)} arguments. "
            "Give a node's children as moves(a, [b, c]), and a value as value(b, 3).",
            name.offset,
            ExampleTree.LEAVES,
        )


def _record_unknown_fact(graph: NodeGraph, name: Atom, terms: list[Item]) -> None:
    """Record what a fact of an unknown predicate may say about the nodes that it mentions."""
    unused_text = graph.context.unused_text
    words = [
        word for word in walk_items(ListLiteral(terms, name.offset, "(")) if isinstance(word, Atom)
    ]
    nodes = [graph.nodes[word.text] for word in words if word.text in graph.nodes]
    kind = kind_mentioned_in(name.text)
    for node in nodes:
        if kind:
            unused_text.add_kind_hint(node.offset, name, kind)
        elif suggests_other_kind(name.text):
            unused_text.add_marker(node.offset, name)
    match terms:
        case [Atom() as subject, *_, Atom() as last] if subject.text in graph.nodes:
            offset = graph.nodes[subject.text].offset
            if field_for_key(name.text) == "player":
                unused_text.add_marker(offset, last, is_a_player=True)
            elif last.is_value:
                unused_text.add_number(offset, name.text, last)
    graph.context.add_note(
        f"The facts of {quoted(name.text)}/{len(terms)} are read as remarks, not as part of the "
        "tree."
    )


def _check_rule(context: ReadingContext, rule: Atom) -> None:
    """Raise UnusableTextError for a rule that would give one node a child or a value if run."""
    head = re.match(r"(?P<name>[a-z]\w*)\(\s*(?P<first>\w*)", rule.text)
    if head is None:
        return
    is_about_one_node = head["first"][:1].islower()
    if is_about_one_node and re.search(f"{_EDGE}|{_VALUE}", head["name"], re.I):
        problem = f"This rule about {quoted(head['first'])} would have to be run. Give it as facts."
        raise UnusableTextError(problem, rule.offset, ExampleTree.LEAVES)
    record_mention_of_chance(context, Atom(head["name"], rule.offset))


def _is_edge(name: Atom, second: Item) -> bool:
    """Return whether a fact with two arguments, of which this is the second, joins nodes."""
    if re.search(_VALUE, name.text, re.I):
        return False
    if not isinstance(second, Atom):
        return True
    if kind_named(second.text):
        return False
    if rule_named(second.text):
        return bool(re.search(_EDGE, name.text, re.I))
    return not looks_numeric(second.text) or bool(re.search(_EDGE, name.text, re.I))


def _is_child_first(edges: list[list[Item]]) -> bool:
    """Return whether facts such as `child(b, a)` put the child first.

    Only one way round gives a single root.
    """
    if not all(isinstance(second, Atom) for _, second in edges):
        return False
    firsts = {first.text for first, _ in edges if isinstance(first, Atom)}
    seconds = {second.text for _, second in edges if isinstance(second, Atom)}
    return len(firsts - seconds) > 1 and len(seconds - firsts) == 1


def _read_facts(context: ReadingContext) -> Iterator[_Fact]:
    """Yield each fact in the text. Rules are checked and get a note, but are never run."""
    string_or_comment = rf"(?<!\w)(?P<string>{STRING})|%[^\n]*|/\*(?s:.*?)(?:\*/|\Z)"
    text = re.sub(
        string_or_comment, lambda match: match["string"] or blank_out(match[0]), context.text
    )
    clauses = re.compile(rf"(?=\S)(?:(?<!\w)(?:{STRING})|[^.]|\.(?=\S))*+(?P<stop>\.)?")
    for clause in with_checkpoints(clauses.finditer(text, context.start)):
        if not clause["stop"]:
            raise SourceError("This clause needs a full stop at its end.", clause.start())
        if re.search(r":-|\?-|-->|[(,]\s*_|\|", clause[0]):
            _check_rule(context, Atom(clause[0], clause.start()))
            context.add_note(
                "Only the facts are read; the rules are not run. Unless a fact such as "
                "min_to_move(a) says otherwise, MAX moves first."
            )
            continue
        parser = LiteralParser(text, clause.start(), clause.start("stop"))
        name = parser.read_item()
        terms = parser.read_item() if parser.kind == "open" else None
        parser.skip("line")
        if not isinstance(name, Atom) or not isinstance(terms, ListLiteral) or parser.kind != "end":
            raise SourceError("A fact has the form edge(a, b). with its full stop.", clause.start())
        yield name, terms.items
