"""A quick count of a large text's nodes, so that too many are refused before they are parsed.

Each count uses whole-string operations, a block at a time, and errs on the low side. The exact
limit is enforced when the tree is built.
"""

import re
from collections.abc import Callable

from tutor.core.tree import MAX_NODES, TOO_MANY_NODES
from tutor.system.errors import SourceError

NodeCounter = Callable[[bytes], int]

_BLOCK_SIZE = 1 << 20
_COMMENT = re.compile(rb"(?:#|//)[^\n]*")
_PUNCTUATION_TO_SPACES = bytes.maketrans(b"[](){},;:=", b" " * 10)
_NOT_PUNCTUATION = bytes(set(range(256)) - set(b"[](){}:=,\n"))
_UNIFY_PUNCTUATION = bytes.maketrans(b"(){}=", b"[][]:")


def check_node_count(text: str, start: int, count: NodeCounter) -> None:
    """Raise SourceError if `count` finds more than MAX_NODES in the text from `start` on."""
    if len(text) - start < 2 * MAX_NODES - 1:  # a node takes two characters at the least
        return
    total = 0
    while start < len(text):
        # A block ends between two words, so that none is counted twice.
        ends = (
            text.find(separator, start + _BLOCK_SIZE, start + 2 * _BLOCK_SIZE)
            for separator in "\n;, "
        )
        end = next((end for end in ends if end >= 0), start + 2 * _BLOCK_SIZE)
        block = text[start:end].encode("ascii", "replace")
        total += count(_COMMENT.sub(b"", block) if b"#" in block or b"//" in block else block)
        if total > MAX_NODES:
            raise SourceError(TOO_MANY_NODES, None)
        start = end


def _count_words(block: bytes) -> int:
    return len(block.translate(_PUNCTUATION_TO_SPACES).split())


def _punctuation(block: bytes) -> bytes:
    """Return only the block's punctuation, with every bracket made square and `=` made `:`."""
    return block.translate(_UNIFY_PUNCTUATION, _NOT_PUNCTUATION)


def count_row(block: bytes) -> int:
    """Count the leaves in a row. Where there are semicolons, a comma may be inside a number."""
    return _count_words(block.replace(b",", b"") if b";" in block else block)


def count_binary_row(block: bytes) -> int:
    """Count the nodes of the binary tree whose leaves are in a row."""
    return 2 * count_row(block) - 1


def count_brackets(block: bytes) -> int:
    """Count a node for each bracket and each number. With names, two words may be one node."""
    openers = _punctuation(block).count(b"[")
    if b"'" in block or b'"' in block:
        return max(openers // 2, (block.count(b"'") + block.count(b'"')) // 2)
    if re.search(rb"[A-DG-HJ-MO-Za-dg-hj-mo-z]", block):
        return _count_words(block) // 2
    return openers + count_row(block)


def count_objects(block: bytes) -> int:
    """Count the nodes in JSON: one for each brace, and one for each bare number in a list."""
    return block.count(b"{") + len(re.findall(rb"[\[,] *-?[0-9]", block))


def count_adjacency(block: bytes) -> int:
    """Count the nodes in entries such as `a: [b, c]`.

    Every word but a key is a child or a value, and a value's key is some node's child.
    """
    keys = _punctuation(block).count(b":")
    values = keys - _punctuation(block).count(b":[")
    if b'"' in block or b"'" in block:  # a quoted name may hold spaces
        return max(keys, _punctuation(block).count(b",") - keys)
    return max(keys, count_row(block) - keys - values)


def count_treefile(block: bytes) -> int:
    """Count a node for each line of a `.tree` file, and the leaves that the line lists."""
    lines = len(block.partition(b"\n")[2].translate(None, b" \t").split())
    return lines + block.count(b"[") + block.count(b",")


def count_cs188(block: bytes) -> int:
    """Count the successor lines, which have three words where an evaluation line has two."""
    return max(0, len(block.split()) - 2 * (block.count(b"\n") + 1))


def count_lines(block: bytes) -> int:
    """Count a node for each line that is not blank."""
    return len(block.translate(None, b" \t|?").split())


def count_table(block: bytes) -> int:
    """Count a table's nodes. It has a row for each edge, and at most one more for each node."""
    return count_lines(block) // 2


def count_prolog(block: bytes) -> int:
    """Count a node for every three facts: its edge, its value and its player."""
    return block.count(b").") // 3


def count_diagram(block: bytes) -> int:
    """Count a node for each arrow."""
    return block.count(b"->")


def count_tex(block: bytes) -> int:
    """Count a node for every two brackets, as some only open a label's options."""
    return block.count(b"[") // 2


def check_text_size(text: str, description: str, megabytes: int) -> None:
    """Raise SourceError if the text is larger than this many megabytes.

    This is for a format whose library needs far more time or memory than our own parsers.
    """
    if len(text) > megabytes << 20:
        raise SourceError(
            f"This {description} is larger than {megabytes} MB, which is the limit. "
            "Give the tree in plain brackets or as JSON.",
            None,
        )
