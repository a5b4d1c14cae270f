"""A tree in brackets, perhaps after `tree =`: a list, a tuple, a dict, JSON or Lisp."""

import re

from tutor.core.tree import MIN
from tutor.formats.checks import ambiguities, size
from tutor.formats.checks.prose import record_mention_of_chance
from tutor.formats.context import ReadingContext
from tutor.formats.document import Document
from tutor.formats.literal import (
    STRING,
    Atom,
    Item,
    ListLiteral,
    LiteralParser,
    blank_out,
    skip_blank_text,
)
from tutor.formats.lookahead import DECLARATION, LEAVES_LABEL
from tutor.formats.parsing.data import is_network, read_data, read_network
from tutor.system.errors import SourceError
from tutor.system.text import quoted


def read(context: ReadingContext) -> Document:
    """Read a tree in brackets, which may follow a declaration such as `tree =`."""
    leaves_label = re.compile(LEAVES_LABEL).match(context.text, context.start)
    declaration = leaves_label or re.compile(DECLARATION).match(context.text, context.start)
    if declaration:
        context.start = skip_blank_text(context.text, declaration.end())
    sample = context.text[context.start : context.start + 2000]
    parser = start_parser(context, _choose_node_counter(sample))
    if parser.kind == "end":
        raise SourceError("There is no tree after this '='.", parser.offset)
    items = _read_outermost_items(parser)
    if len(items) == 1:
        root = read_data(context, items[0], is_leaf_list=bool(leaves_label))
    else:
        root = read_network(context, [], items)
    if declaration:
        variable = Atom(declaration[0].strip(" =:\n"), declaration.start())
        record_mention_of_chance(context, variable)
        if declaration[0].lower().strip(" =\n") == "min":
            root.kind = root.kind or MIN
    return context.build_document(root)


def start_parser(context: ReadingContext, counter: size.NodeCounter) -> LiteralParser:
    """Return a parser at the start of the tree, after checking the text's size.

    Add the notes on commas and points that any format of bare numbers may need.
    """
    context.text = _normalise(context.text, context.start)
    size.check_node_count(context.text, context.start, counter)
    parser = LiteralParser(context.text, context.start)
    parser.skip("line")
    if parser.decimal_commas:
        context.add_note("Semicolons separate the items, so 2,5 is read as 2.5.")
    ambiguities.note_possible_thousands(context, parser.decimal_commas)
    return parser


def _choose_node_counter(sample: str) -> size.NodeCounter:
    """Return the quick count of nodes that suits a text which begins with this sample."""
    if ":" not in sample:
        return size.count_brackets
    has_node_objects = re.search(r"(?i)\b(?:children|value)\W?\s*:", sample)
    return size.count_objects if has_node_objects else size.count_adjacency


def _read_outermost_items(parser: LiteralParser) -> list[Item]:
    """Read to the end, and return the one tree, or an edge list and whatever goes with it.

    Pairs that simply follow one another are returned as one edge list.
    """
    items = [parser.read_item()]
    parser.skip("line", "comma")
    while parser.kind == "open":
        items.append(parser.read_item())
        parser.skip("line", "comma")
    pairs = ListLiteral(items, items[0].offset, "")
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
        raise parser.unexpected_token_error()
    return items


def _normalise(text: str, start: int) -> str:
    """Return the text with Python's, PDFs' and Lisp's spellings replaced by those of the parser.

    Every character keeps its place.
    """
    if "float(" in text:
        infinity = r"""(?i)(-?)float\(['"]([-+]?inf(?:inity)?)['"]\)"""
        text = re.sub(infinity, lambda call: (call[1] + call[2]).ljust(len(call[0])), text)
    if "−" in text or "–" in text:  # a PDF may put a space after its minus sign
        text = re.sub(r"([\[({,;][^\S\n]*+)([−–])([^\S\n]++)(?=[0-9∞])", r"\1\3\2", text)
    if text[start : start + 1] in "('‘’`;":
        return text[:start] + _without_lisp_syntax(text[start:])
    return text


def _without_lisp_syntax(text: str) -> str:
    """Return the text with Lisp's quote, its `;` comments and any `define` blanked out."""
    quote = r"['‘’`](?=\()"
    if ";" in text:
        pattern = rf"(?<!\w)(?!{quote})(?:{STRING})|(;[^\n]*)"
        code = re.sub(pattern, lambda match: blank_out(match[0]) if match[1] else match[0], text)
        # In `(3; 5)` and `(1,5; 2)`, semicolons separate the items instead.
        looks_like_lisp = re.search(rf"^\s*{quote}|[\w)][^\S\n]+[-\w(]", code) or text.startswith(
            ";"
        )
        if looks_like_lisp and "," not in code and code.count("(") == code.count(")"):
            text = code
    definition = re.match(rf"\s*\((?:def\w+|set[qf])\s+[^\s()]+\s+(?={quote}|\(list\b)", text)
    if definition and text.rstrip().endswith(")"):
        text = blank_out(definition[0]) + text.rstrip()[definition.end() : -1]
    return re.sub(rf"\A\s*{quote}", lambda match: blank_out(match[0]), text)
