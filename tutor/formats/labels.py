"""What people write on a node or an edge: `B (MIN)`, `Leaf 1: 5`, `p=1/6`."""

import re
from collections.abc import Sequence

from tutor.core.stored_tree import Draft
from tutor.core.tree import CHANCE, Kind, PlayoutCounts
from tutor.core.values import UNKNOWNS, Utilities, Value, is_finite, looks_numeric, parse_value
from tutor.formats.inline_leaves import split_off_leaves
from tutor.formats.literal import Atom, Group, atom, refuse_mixed_separators
from tutor.formats.players import PLAYERS, player_named
from tutor.formats.probabilities import read_probability
from tutor.formats.refusals import Example, Refusal
from tutor.formats.source import Source
from tutor.system.errors import SourceError, TutorError
from tutor.system.text import quoted

NOBODY = ("leaf", "terminal", "inner", "internal", "node", "root")
_VALUE_WORDS = ("value", "val", "v", "eval", "utility", "score")
_MAY_BE_ONE_NUMBER = r"\D?(?:[0-9]+,[0-9]+|[0-9]{1,3}(?:[,\s][0-9]{3})+(?:\.[0-9]+)?)"
_REMARK = r"(?i)\b(?:depth|level|ply)[ =:]*[0-9]+\b(?!\.)|\b(?:alpha|beta|α|β) *= *[^\s,;)\]]+"
_WORD = r"[△▲▽▼∇]|[^\s,;:=()\[\]{}|→△▲▽▼∇]+"
# A quick test that passes over most labels: two values with a word between, or `L: a(3)`.
_MAY_LIST_LEAVES = r"[0-9]\W*+[^\W\d][^0-9∞?]*+[0-9∞?]|[:>→,] *+[^\W\d]\w*+ *+[=(]"
# Players who do not say which of them is MAX, as in `B (human)`.
_OTHER_PLAYER = r"(?i)\((player ?\w|p[12]|ai|agent|human|computer|opponent|me|you|white|black)\)"


def read_kind(word: Atom) -> Kind | None:
    text = word.text.strip().lower()
    kind = PLAYERS.get(text) or player_named(text)
    if kind is None and text not in NOBODY:
        problem = f"{quoted(word.text)} is not max, min or chance."
        raise Refusal(problem, word.offset, Example.PLAYERS)
    return kind


def read_utilities(group: Group) -> Utilities:
    values = [atom(item, "A utility").value() for item in group.items]
    if len(values) < 2 or None in values:
        raise SourceError("A leaf's utilities are a number for each player: (3, 5).", group.offset)
    return tuple(value or 0 for value in values)


def read_score(text: str) -> PlayoutCounts:
    """`27/35`, which is 27 wins in 35 visits."""
    wins, _, visits = text.strip().rpartition("/")
    if not (wins and re.fullmatch("[0-9]{1,12}", visits.strip())):
        raise TutorError(f"{quoted(text)} is not counts. Write wins and whole visits, like 27/35.")
    score = PlayoutCounts(parse_value(wins), int(visits))
    if not is_finite(score.total) or (score.total and not score.visits):
        raise TutorError(f"In {quoted(text)}, so many wins cannot come from so many visits.")
    return score


def childless(name: str | None, offset: int, hint: str = "") -> Refusal:
    subject = f"The node {quoted(name)}" if name else "This node"
    problem = f"{subject} has no children and no value. Give it one or the other.{hint}"
    return Refusal(problem, offset, Example.LEAVES)


def _take(key: str, label: Atom) -> tuple[Atom | None, Atom]:
    """The word after `key=`, and the label without the two."""
    found = re.search(rf'\b(?:{key}) *= *("[^"]*"|[^\s,;:)\]]+)', label.text, re.I)
    rest = label.text[: found.start()] + label.text[found.end() :] if found else ""
    if not found or not re.search(_WORD, rest):  # alone, `p = 3` is a leaf called p
        return None, label
    return Atom(found[1].strip('"'), label.offset), label._replace(text=rest)


def read_line(source: Source, label: Atom, is_leaf: bool) -> Draft:
    """Read a line of an outline, on which named leaves may follow a node's own label."""
    listed = split_off_leaves(label) if re.search(_MAY_LIST_LEAVES, label.text) else None
    if listed is None:
        return read_label(source, label, is_leaf)
    if not is_leaf:
        raise _listed_and_indented(label)
    head, leaves = listed
    parent = read_label(source, head, is_leaf=False)
    parent.children = leaves
    return parent


def _listed_and_indented(label: Atom) -> Refusal:
    problem = f"{quoted(label.text)} lists leaves and has nodes under it too. Do just one."
    return Refusal(problem, label.offset, Example.LEAVES)


def read_label(source: Source, label: Atom, is_leaf: bool) -> Draft:
    """A name, a player and numbers, in any order but with the numbers last.

    Where a leaf's label has several numbers, they are its children.
    """
    node = Draft(offset=label.offset)
    whole = label
    if "(" in label.text and (other := re.search(_OTHER_PLAYER, label.text)):
        source.leftovers.add_sign(
            label.offset, Atom(other[1].lower(), label.offset), is_a_player=True
        )
    if "=" in label.text:
        share, label = _take("p|prob|probability", label)
        move, label = _take("move", label)
        node.probability, node.move = share and read_probability(share), move and move.text
    text = _without_remarks(re.sub(r"\s-+>\s", ":", label.text))
    if is_leaf and (found := re.fullmatch(r"(\S+) +\(([^\W\d][\w ]*)\)", text.strip())):
        is_value_first = looks_numeric(found[1]) and not looks_numeric(found[2])
        text = f"{found[2]}: {found[1]}" if is_value_first else text  # `3 (leaf 1)`
    words = [Atom(found[0], found.start()) for found in re.finditer(_WORD, text)]
    if player := next((word for word in words if player_named(word.text)), None):
        node.kind = player_named(player.text)
        words.remove(player)
    numbers = _last_numbers(text, words, is_leaf)
    names = [word.text.strip("\"'“”‘’") for word in words[: len(words) - len(numbers)]]
    is_called_a_value = bool(numbers and names and names[-1].lower() in _VALUE_WORDS)
    if is_called_a_value and (len(names) > 1 or not is_leaf):
        names.pop()
    node.name = " ".join(names) or None
    try:
        refuse_mixed_separators(text, [*numbers], False, is_bracketed=True)
        values = [number.value() for number in numbers]
    except SourceError as error:
        raise SourceError(str(error), label.offset) from None
    if is_leaf and not values and names[-1:] and names[-1] in UNKNOWNS:
        node.name, node.extra = " ".join(names[:-1]) or None, names[-1]
    elif is_leaf and not values:
        if len(names) == 1 and re.match("[#0-9]", names[0]):
            Atom(names[0], label.offset).value()  # most often a mistyped number, and this says so
        raise childless(node.name, label.offset)
    if len(values) > 1 and not is_leaf:
        raise _listed_and_indented(label)
    if len(values) > 1 or (is_leaf and text.rstrip().endswith("]") and node.kind):
        node.children = [Draft(value=value) for value in values]
        if re.fullmatch(_MAY_BE_ONE_NUMBER, text[numbers[0].offset :].rstrip()):
            source.note(
                "Digits with a comma or a space between them, as in 2,5 or 1 200, are read as "
                "separate leaves. If they are one number, write 2.5 or 1200."
            )
    elif values:
        node.value = values[0]
        if not is_leaf and node.value is not None:
            source.note(
                "A number at an inner node is read as its evaluation, which counts only at a "
                "depth limit. If it is a leaf, give it a place of its own below that node."
            )
    if is_leaf and len(names) > 1 and not is_called_a_value:
        count = len(numbers) or 1  # an unknown leaf ends in its letter
        _refuse_numbers_in_the_name(whole, text, words[:-count], words[-count])
    if any(word.is_value for word in words[: -len(numbers) - 1]) or (
        numbers and len(names) == 1 and looks_numeric(names[0])
    ):
        source.note(f"In {quoted(label.text)}, {quoted(node.name or '')} is read as a name.")
    return node


def _refuse_numbers_in_the_name(label: Atom, text: str, name: list[Atom], value: Atom) -> None:
    """Raise a Refusal if a number would be lost in a leaf's name, as the 3 in `a: 3 (0.5)` would.

    In `Leaf 1: 5`, the 1 is a part of the name.
    """
    numbers = [word for word in name if word.is_value]
    before_value = text[: value.offset]
    gap = text[name[-1].offset + len(name[-1].text) : value.offset]
    if not numbers or (re.search(r"[:→\n]|\s=", gap) and len(re.findall("[:=]", before_value)) < 2):
        return
    is_another_field = gap == "=" and not name[-1].is_value  # as in `3 weight=0.4`
    is_set_apart = bool(re.search(r"[:=(\[{|]", gap)) and not is_another_field
    for number in numbers:
        if not is_set_apart or text[: number.offset].rstrip().endswith((":", "=", "(", "[")):
            problem = (
                f"In {quoted(label.text)}, it is not clear what {number.text} is. A leaf has one "
                "value, and a probability is written with p=."
            )
            raise Refusal(problem, label.offset, Example.PROBABILITIES)


def _without_remarks(text: str) -> str:
    """What a program prints beside a node's name, player and value."""
    if "=" in text:
        text = re.sub(r"(?i)^\w*node(?=\(name)|\bname *=", "", text)
        text = re.sub(
            r"(?i)\b(?:is_?)?max\w* *= *(true|false)\b",
            lambda found: "max" if found[1].lower() == "true" else "min",
            text,
        )
    bare = re.sub(_REMARK, " ", text)
    if bare == text or not re.search(r"\w", bare):
        return text
    return bare.replace("( )", " ")


def _last_numbers(text: str, words: list[Atom], is_leaf: bool) -> list[Atom]:
    """The numbers that end a label. In `Node 1` and in `Leaf 1: 5`, the 1 is part of the name."""
    for at in range(len(words) - 1, -1, -1):
        if not words[at].is_value:
            return words[at + 1 :] if is_leaf else []
        if at and re.search(r"[:=(\[{|→\n]", text[words[at - 1].offset : words[at].offset]):
            return words[at:]
    return words


def label_edges(source: Source, parent: Draft, labels: Sequence[Atom | None]) -> None:
    """Put what is written on each edge on the child below it: a move, a probability, or both."""
    shares = [label and _share(label) for label in labels]
    are_shares = all(share is not None and 0 < share < 1 for share in shares)
    if parent.kind is None and are_shares and sum(filter(None, shares)) == 1:
        parent.kind = CHANCE
        source.note("A node whose edges hold numbers that sum to 1 is read as a chance node.")
    for child, label, share in zip(parent.children, labels, shares, strict=True):
        if label and parent.kind is CHANCE and share is not None:
            child.probability = share
        elif label and (both := re.fullmatch(r"(.*?) *\bp *= *(\S+)", label.text, re.S)):
            child.move = both[1] or None
            child.probability = read_probability(Atom(both[2], label.offset))
        elif label:
            child.move = label.text or None


def _share(label: Atom) -> Value | None:
    text = re.sub(r"^p *= *", "", label.text.strip())
    return read_probability(Atom(text, label.offset)) if looks_numeric(text.rstrip("%")) else None
