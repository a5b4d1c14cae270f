"""A quick count of a large text's nodes, so that too many are refused before they are parsed.

Each count uses whole-string operations, a block at a time, and errs on the low side. The exact
limit is enforced when the tree is built.
"""

import re
from collections.abc import Callable

from tutor.core.tree import MAX_NODES, TOO_MANY_NODES
from tutor.system.errors import SourceError

Counter = Callable[[bytes], int]

_BLOCK = 1 << 20
_COMMENT = re.compile(rb"(?:#|//)[^\n]*")
_SPACED = bytes.maketrans(b"[](){},;:=", b" " * 10)
_NOT_MARKS = bytes(set(range(256)) - set(b"[](){}:=,\n"))
_MARKS = bytes.maketrans(b"(){}=", b"[][]:")


def refuse_if_too_many(text: str, start: int, count: Counter) -> None:
    if len(text) - start < 2 * MAX_NODES - 1:  # a node takes two characters at the least
        return
    total = 0
    while start < len(text):
        # A block ends between two words, so that none is counted twice.
        ends = (text.find(mark, start + _BLOCK, start + 2 * _BLOCK) for mark in "\n;, ")
        end = next((end for end in ends if end >= 0), start + 2 * _BLOCK)
        block = text[start:end].encode("ascii", "replace")
        total += count(_COMMENT.sub(b"", block) if b"#" in block or b"//" in block else block)
        if total > MAX_NODES:
            raise SourceError(TOO_MANY_NODES, None)
        start = end


def _words(block: bytes) -> int:
    return len(block.translate(_SPACED).split())


def _marks(block: bytes) -> bytes:
    return block.translate(_MARKS, _NOT_MARKS)


def in_row(block: bytes) -> int:
    """Leaves; with semicolons about, a comma may be inside one."""
    return _words(block.replace(b",", b"") if b";" in block else block)


def in_binary_row(block: bytes) -> int:
    return 2 * in_row(block) - 1


def in_brackets(block: bytes) -> int:
    """Every bracket opens a node and every number is one; with names, a pair may be one node."""
    openers = _marks(block).count(b"[")
    if b"'" in block or b'"' in block:
        return max(openers // 2, (block.count(b"'") + block.count(b'"')) // 2)
    if re.search(rb"[A-DG-HJ-MO-Za-dg-hj-mo-z]", block):
        return _words(block) // 2
    return openers + in_row(block)


def in_objects(block: bytes) -> int:
    """Every brace opens a node, and so does each bare number in a list."""
    return block.count(b"{") + len(re.findall(rb"[\[,] *-?[0-9]", block))


def in_adjacency(block: bytes) -> int:
    """Every word but a key is a child or a value, and a value's key is some node's child."""
    keys = _marks(block).count(b":")
    values = keys - _marks(block).count(b":[")
    if b'"' in block or b"'" in block:  # a quoted name may hold spaces
        return max(keys, _marks(block).count(b",") - keys)
    return max(keys, in_row(block) - keys - values)


def in_outline(block: bytes) -> int:
    """A node a line, and the leaves that it lists."""
    lines = len(block.partition(b"\n")[2].translate(None, b" \t").split())
    return lines + block.count(b"[") + block.count(b",")


def in_cs188(block: bytes) -> int:
    """A successor line has three words, and an evaluation line two."""
    return max(0, len(block.split()) - 2 * (block.count(b"\n") + 1))


def in_lines(block: bytes) -> int:
    """A node a line."""
    return len(block.translate(None, b" \t|?").split())


def in_table(block: bytes) -> int:
    """A row for each edge, and at most one more for each node."""
    return in_lines(block) // 2


def in_facts(block: bytes) -> int:
    return block.count(b").") // 3


def in_diagram(block: bytes) -> int:
    """Every arrow leads to a node."""
    return block.count(b"->")


def in_tex(block: bytes) -> int:
    """A bracket opens a node, or now and then the options of a label."""
    return block.count(b"[") // 2


def refuse_if_too_long(text: str, form: str, megabytes: int) -> None:
    """For a form whose library needs far more time or memory than our own parsers."""
    if len(text) > megabytes << 20:
        problem = f"This {form} is larger than {megabytes} MB, which is the limit for that form."
        raise SourceError(f"{problem} Give the tree in plain brackets or as JSON.", None)
