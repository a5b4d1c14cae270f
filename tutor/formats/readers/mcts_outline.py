"""An outline with wins and visits: `B 3/5`, `B (3/5)` or `B wins=3 visits=5`."""

import re

from tutor.core.tree import PlayoutCounts
from tutor.formats.checks import size
from tutor.formats.context import ReadingContext
from tutor.formats.document import Document
from tutor.formats.labels import read_label, read_score
from tutor.formats.literal import Atom
from tutor.formats.lookahead import PLAYOUT_COUNTS
from tutor.formats.parsing.indentation import OutlineBuilder
from tutor.formats.readers.outline import outline_lines
from tutor.system.errors import SourceError, TutorError
from tutor.system.jobs import with_checkpoints


def _extract_counts(label: Atom) -> tuple[PlayoutCounts | None, Atom]:
    """Return a label's wins and visits, if it has any, and the label without them."""
    match = re.search(PLAYOUT_COUNTS, label.text)
    if not match:
        return None, label
    wins = match["w1"] or match["w2"] or match["w3"]
    visits = match["n1"] or match["n2"] or match["n3"]
    try:
        counts = read_score(f"{wins}/{visits}")
    except TutorError as error:
        raise SourceError(str(error), label.offset + match.start()) from None
    rest = f"{label.text[: match.start()].rstrip(' :=,')} {label.text[match.end() :]}"
    return counts, label._replace(text=rest.strip())


def read(context: ReadingContext) -> Document:
    """Read an indented outline whose nodes have wins and visits, for MCTS to go on from."""
    size.check_node_count(context.text, context.start, size.count_lines)
    lines = outline_lines(context)
    outline = OutlineBuilder(context.letters)
    for indent, line in with_checkpoints(lines, len(lines)):
        counts, label = _extract_counts(line)
        before_value = r"[:=] *" if counts else r"(?:^|[\s:=])"  # `Move 2 3/5` has no value
        has_value = bool(re.search(rf"{before_value}[-−+]?(?:[0-9.]+|inf|∞)$", label.text))
        node = read_label(context, label, is_leaf=has_value)
        node.extra = counts or node.extra
        node.offset = line.offset
        outline.add(indent, node, is_complete=has_value)
    context.add_note(
        "The numbers are read as wins/visits, for MCTS: the wins of the player who moved into the "
        "node. If they are fractions, write the root's number as a decimal."
    )
    return context.build_document(outline.finish(context.start))
