"""A tree in brackets, perhaps after `tree =`: a list, a tuple, a dict, JSON or Lisp."""

import re

from tutor.core.tree import MIN
from tutor.formats import size_check
from tutor.formats.document import Document
from tutor.formats.literal import STRING, Atom, Group, Item, Parser, blanked, skip_nothing
from tutor.formats.place import DECLARATION, LEAVES_LABEL
from tutor.formats.prose import weigh_mention_of_chance
from tutor.formats.readers import doubts
from tutor.formats.readers.data import is_network, read_data, read_network
from tutor.formats.source import Source
from tutor.system.errors import SourceError
from tutor.system.text import quoted


def read(source: Source) -> Document:
    label = re.compile(LEAVES_LABEL).match(source.text, source.start)
    declaration = label or re.compile(DECLARATION).match(source.text, source.start)
    if declaration:
        source.start = skip_nothing(source.text, declaration.end())
    parser = parser_for(source, _counter(source.text[source.start : source.start + 2000]))
    if parser.kind == "end":
        raise SourceError("There is no tree after this '='.", parser.offset)
    items = _items(parser)
    if len(items) == 1:
        root = read_data(source, items[0], bool(label))
    else:
        root = read_network(source, [], items)
    if declaration:
        weigh_mention_of_chance(source, Atom(declaration[0].strip(" =:\n"), declaration.start()))
    if declaration and declaration[0].lower().strip(" =\n") == "min":
        root.kind = root.kind or MIN
    return source.document(root)


def parser_for(source: Source, counter: size_check.Counter) -> Parser:
    """A parser at the start of the tree, with the notes that any form of numbers may need."""
    source.text = _respelled(source.text, source.start)
    size_check.refuse_if_too_many(source.text, source.start, counter)
    parser = Parser(source.text, source.start)
    parser.skip("line")
    if parser.decimal_commas:
        source.note("Semicolons separate the items, so 2,5 is read as 2.5.")
    doubts.thousands(source, parser.decimal_commas)
    return parser


def _counter(head: str) -> size_check.Counter:
    if ":" not in head:
        return size_check.in_brackets
    is_objects = re.search(r"(?i)\b(?:children|value)\W?\s*:", head)
    return size_check.in_objects if is_objects else size_check.in_adjacency


def _items(parser: Parser) -> list[Item]:
    """The one tree; or an edge list with whatever goes with it, or its pairs one after another."""
    items = [parser.item()]
    parser.skip("line", "comma")
    while parser.kind == "open":
        items.append(parser.item())
        parser.skip("line", "comma")
    pairs = Group(items, items[0].offset, "")
    if len(items) > 1 and is_network(pairs):
        items = [pairs]
    if len(items) > 1 and not any(map(is_network, items)):
        problem = (
            "There are two roots. Give one tree at a time, or if these are the root's children, "
            "put one pair of brackets around them all."
        )
        raise SourceError(problem, items[1].offset)
    if parser.kind in ("word", "string") and parser.token:
        raise SourceError(
            f"{quoted(parser.token[0])} comes after the end of the tree.", parser.offset
        )
    if parser.kind != "end":
        raise parser.unexpected()
    return items


def _respelled(text: str, start: int) -> str:
    """Other spellings of what the parser knows. Every character keeps its place."""
    if "float(" in text:
        python = r"""(-?)float\(['"]([-+]?inf(?:inity)?)['"]\)"""
        text = re.sub(python, lambda it: (it[1] + it[2]).ljust(len(it[0])), text, flags=re.I)
    if "−" in text or "–" in text:  # a PDF may put a space after its minus sign
        text = re.sub(r"([\[({,;][^\S\n]*+)([−–])([^\S\n]++)(?=[0-9∞])", r"\1\3\2", text)
    return (
        text[:start] + _without_lisp(text[start:]) if text[start : start + 1] in "('‘’`;" else text
    )


def _without_lisp(text: str) -> str:
    """Lisp's quote, its `;` comments and a `define` around the tree, blanked out."""
    quote = r"['‘’`](?=\()"
    if ";" in text:
        pattern = rf"(?<!\w)(?!{quote})(?:{STRING})|(;[^\n]*)"
        code = re.sub(pattern, lambda found: blanked(found[0]) if found[1] else found[0], text)
        # In `(3; 5)` and `(1,5; 2)`, semicolons separate the items instead.
        is_spaced = re.search(rf"^\s*{quote}|[\w)][^\S\n]+[-\w(]", code) or text.startswith(";")
        if is_spaced and "," not in code and code.count("(") == code.count(")"):
            text = code
    around = re.match(rf"\s*\((?:def\w+|set[qf])\s+[^\s()]+\s+(?={quote}|\(list\b)", text)
    if around and text.rstrip().endswith(")"):
        text = blanked(around[0]) + text.rstrip()[around.end() : -1]
    return re.sub(rf"\A\s*{quote}", lambda found: blanked(found[0]), text)
