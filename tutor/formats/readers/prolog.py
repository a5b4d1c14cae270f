"""Prolog facts: `moves(a, [b, c]).`, `edge(a, b).`, `staticval(d, 3).`, `min_to_move(b).`"""

import re
from collections.abc import Iterator

from tutor.core.values import looks_numeric
from tutor.formats import size_check
from tutor.formats.document import Document
from tutor.formats.graph import Graph
from tutor.formats.literal import STRING, Atom, Group, Item, Parser, blanked, walk
from tutor.formats.players import is_another_type, player_named, player_within
from tutor.formats.prose import weigh_mention_of_chance
from tutor.formats.readers.fields import field_of
from tutor.formats.refusals import Example, Refusal
from tutor.formats.source import Source
from tutor.system.errors import SourceError
from tutor.system.jobs import tracked
from tutor.system.text import quoted

Fact = tuple[Atom, list[Item]]

_EDGE = r"move|edge|arc|child|parent|succ|link|next|^s$"
_PROBABILITY = r"(?:^|_)prob(?:s|abilit[a-z]+)?(?:_|$)"
_VALUE = r"val|util|score|leaf|terminal|payoff|heur|^h$"


def read(source: Source) -> Document:
    size_check.refuse_if_too_many(source.text, source.start, size_check.in_facts)
    graph, facts = Graph(source), list(_facts(source))
    links = [(name, terms) for name, terms in facts if len(terms) == 2 and _links(name, terms[1])]
    linking = {name.text for name, _ in links}
    is_upward = _is_upward([terms for _, terms in links])
    others: list[Fact] = []
    for name, terms in facts:
        if re.search(_PROBABILITY, name.text) or (len(terms) > 1 and "chance" in name.text):
            problem = f"The facts of {quoted(name.text)} seem to give probabilities."
            raise Refusal(
                f"{problem} Those cannot be read from Prolog.", name.offset, Example.PROBABILITIES
            )
        match terms:
            case [Atom() as node, Atom() as word] if kind := player_named(word.text):
                graph.node(node).kind = kind
            case [Atom() as node, Group(children)] if name.text in linking:
                graph.give_children(node, children)
            case [Atom() as node, Atom() as other] if name.text in linking:
                graph.link(*((other, node) if is_upward else (node, other)))
            case [Atom() as node, Atom() as value] if re.search(_VALUE, name.text, re.I):
                graph.give_value(node, value)
            case [Atom() as node] if kind := player_named(
                name.text.removeprefix("is_").split("_")[0]
            ):
                graph.node(node).kind = kind
            case [Atom() as node] if name.text in ("root", "start", "initial"):
                graph.named_roots.append(node)
            case _ if len(terms) > 2 and re.search(f"{_EDGE}|{_VALUE}", name.text, re.I):
                problem = "Give a node's children as moves(a, [b, c]), and a value as value(b, 3)."
                raise Refusal(
                    f"This fact has {len(terms)} arguments. {problem}", name.offset, Example.LEAVES
                )
            case _:
                others.append((name, terms))
    for name, terms in others:
        _weigh_other_fact(graph, name, terms)
    return source.document(graph.root())


def _weigh_other_fact(graph: Graph, name: Atom, terms: list[Item]) -> None:
    """Record what a fact of an unknown predicate may say about the nodes that it mentions."""
    leftovers = graph.source.leftovers
    words = [word for word in walk(Group(terms, name.offset, "(")) if isinstance(word, Atom)]
    nodes = [graph.nodes[word.text] for word in words if word.text in graph.nodes]
    kind = player_within(name.text)
    for node in nodes:
        if kind:
            leftovers.add_claim(node.offset, name, kind)
        elif is_another_type(name.text):
            leftovers.add_sign(node.offset, name)
    match terms:
        case [Atom() as subject, *_, Atom() as last] if subject.text in graph.nodes:
            offset = graph.nodes[subject.text].offset
            if field_of(name.text) == "player":
                leftovers.add_sign(offset, last, is_a_player=True)
            elif last.is_value:
                leftovers.add_number(offset, name.text, last)
    graph.source.note(
        f"The facts of {quoted(name.text)}/{len(terms)} are read as remarks, not as part of the "
        "tree."
    )


def _weigh_rule(source: Source, rule: Atom) -> None:
    """A rule is not run, so refuse one that would give a particular node a child or a value."""
    head = re.match(r"(?P<name>[a-z]\w*)\(\s*(?P<first>\w*)", rule.text)
    if head is None:
        return
    is_about_one_node = head["first"][:1].islower()
    if is_about_one_node and re.search(f"{_EDGE}|{_VALUE}", head["name"], re.I):
        problem = f"This rule about {quoted(head['first'])} would have to be run. Give it as facts."
        raise Refusal(problem, rule.offset, Example.LEAVES)
    weigh_mention_of_chance(source, Atom(head["name"], rule.offset))


def _links(name: Atom, second: Item) -> bool:
    if re.search(_VALUE, name.text, re.I) or (
        isinstance(second, Atom) and player_named(second.text)
    ):
        return False
    is_node = not isinstance(second, Atom) or not looks_numeric(second.text)
    return is_node or bool(re.search(_EDGE, name.text, re.I))


def _is_upward(links: list[list[Item]]) -> bool:
    """Whether `child(b, a)` puts the child first. Only one way round gives a single root."""
    columns = [
        {term.text for term in column if isinstance(term, Atom)}
        for column in zip(*links, strict=True)
    ]
    is_pairs = all(isinstance(terms[1], Atom) for terms in links)
    return (
        bool(links)
        and is_pairs
        and len(columns[0] - columns[1]) > 1 == len(columns[1] - columns[0])
    )


def _facts(source: Source) -> Iterator[Fact]:
    def blank(found: re.Match[str]) -> str:
        return found[0] if found["string"] else blanked(found[0])

    comments = rf"(?<!\w)(?P<string>{STRING})|%[^\n]*|/\*(?s:.*?)(?:\*/|\Z)"
    text = re.sub(comments, blank, source.text)
    clause = re.compile(rf"(?=\S)(?:(?<!\w)(?:{STRING})|[^.]|\.(?=\S))*+(?P<stop>\.)?")
    for found in tracked(clause.finditer(text, source.start)):
        if not found["stop"]:
            raise SourceError("This clause needs a full stop at its end.", found.start())
        if re.search(r":-|\?-|-->", found[0]) or re.search(r"[(,]\s*_|\|", found[0]):
            _weigh_rule(source, Atom(found[0], found.start()))
            source.note(
                "Only the facts are read; the rules are not run. Unless a fact such as "
                "min_to_move(a) says otherwise, MAX moves first."
            )
            continue
        parser = Parser(text, found.start(), found.start("stop"))
        name, terms = parser.item(), parser.item() if parser.kind == "open" else None
        parser.skip("line")
        if not isinstance(name, Atom) or not isinstance(terms, Group) or parser.kind != "end":
            raise SourceError("A fact has the form edge(a, b). with its full stop.", found.start())
        yield name, terms.items
