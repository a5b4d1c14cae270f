"""An outline with wins and visits: `B 3/5`, `B (3/5)` or `B wins=3 visits=5`."""

import re

from tutor.core.tree import PlayoutCounts
from tutor.formats import size_check
from tutor.formats.document import Document
from tutor.formats.indentation import Indentation
from tutor.formats.labels import read_label, read_score
from tutor.formats.literal import Atom
from tutor.formats.place import COUNTS
from tutor.formats.readers.outline import outline_lines
from tutor.formats.source import Source
from tutor.system.errors import SourceError, TutorError
from tutor.system.jobs import tracked


def _take_counts(label: Atom) -> tuple[PlayoutCounts | None, Atom]:
    """Its counts, and the label without them."""
    if not (found := re.search(COUNTS, label.text)):
        return None, label
    wins, visits = (next(filter(None, (found[f"{part}{form}"] for form in "123"))) for part in "wn")
    try:
        score = read_score(f"{wins}/{visits}")
    except TutorError as error:
        raise SourceError(str(error), label.offset + found.start()) from None
    rest = f"{label.text[: found.start()].rstrip(' :=,')} {label.text[found.end() :]}"
    return score, label._replace(text=rest.strip())


def read(source: Source) -> Document:
    size_check.refuse_if_too_many(source.text, source.start, size_check.in_lines)
    lines, outline = outline_lines(source), Indentation()
    for indent, whole in tracked(lines, len(lines)):
        score, label = _take_counts(whole)
        before = r"[:=] *" if score else r"(?:^|[\s:=])"  # in `Move 2 3/5`, the 2 is no value
        has_value = bool(re.search(rf"{before}[-−+]?(?:[0-9.]+|inf|∞)$", label.text))
        node = read_label(source, label, has_value)
        node.extra, node.offset = score or node.extra, whole.offset
        outline.add(indent, node, has_value)
    source.note(
        "The numbers are read as wins/visits, for MCTS: the wins of the player who moved into the "
        "node. If they are fractions, write the root's as a decimal."
    )
    return source.document(outline.finish(source.start))
