"""A row or a column of leaf values, which stands for a uniform tree."""

from tutor.formats.literal import Atom, Item, Parser, refuse_mixed_separators
from tutor.model.stored import Draft
from tutor.system.errors import SourceError
from tutor.system.text import listed, quoted


def read_row(parser: Parser, branching: int | None, notes: list[str]) -> Draft:
    items: list[Item] = []
    lines = 0
    while parser.kind != "end":
        items.append(parser.item())
        if parser.kind == "comma":
            parser.advance()
            if parser.kind == "comma" and parser.text[parser.offset :].strip(",; \t\n"):
                rest_of_line = parser.text[parser.offset : parser.offset + 200].split("\n")[0]
                if rest_of_line.strip(",; \t"):
                    raise SourceError(
                        "A value is missing here. Write ? for a blank.", parser.offset
                    )
        lines += parser.kind in ("line", "end")
        parser.skip("line", "comma")
    leaves = [_leaf(item) for item in items]
    if branching is None:
        refuse_mixed_separators(parser.text, items, parser.decimal_commas)
        if 1 < lines < len(items):
            notes.append(f"The {lines} lines are read as one row of {len(items)} leaves.")
    return uniform(leaves, branching, items[0].offset)


def _leaf(item: Item) -> Draft:
    if not isinstance(item, Atom):
        problem = "A row of leaves has no brackets. Put one pair around the whole tree."
        raise SourceError(problem, item.offset)
    if not item.is_value and item.text[:1].isalpha():
        problem = (
            f"{quoted(item.text)} is not a number. A tree is written in brackets, "
            "[[3, 5], [2, 9]]; as a row of leaves; or as lines such as a: [b, c]."
        )
        raise SourceError(problem, item.offset)
    return Draft(value=item.value())


def uniform(leaves: list[Draft], branching: int | None, offset: int) -> Draft:
    count, width = len(leaves), branching or 2
    if not _is_power(count, width):
        fits = [b for b in range(2, int(count**0.5) + 1) if _is_power(count, b)] + [count]
        options = listed([f"--branching {b}" for b in fits], joiner="or")
        shape = f"a tree of branching {branching}" if branching else "a binary tree"
        raise SourceError(
            f"{count:,} leaves do not fill {shape}. Add {options}, or put brackets around "
            "each node's children.",
            offset,
        )
    level = leaves
    while len(level) > 1:
        level = [Draft(level[at : at + width]) for at in range(0, len(level), width)]
    return level[0]


def _is_power(count: int, base: int) -> bool:
    while base > 1 and count % base == 0:
        count //= base
    return count == 1
