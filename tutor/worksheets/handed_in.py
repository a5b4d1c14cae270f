"""A form as a student really types it."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator

from tutor.model.tree import ROOT, Tree
from tutor.model.values import MINUS_SIGNS, Value
from tutor.practice.answers import plain_text, read_node, read_value
from tutor.practice.script import Answers
from tutor.system.errors import TutorError
from tutor.worksheets.form import BEST, SKIPPED, VERSION

_SIGNATURE = re.compile(r"minimax-tutor form (\d{1,9})")
_OTHER_LABELS = {
    r"(?:leaves )?(?:skipped|pruned)(?: leaves| nodes)?": SKIPPED,
    r"(?:\w+ ){0,3}best[ _-]?move|best|move": BEST,
}
_NUMBER = r"(?<![\w.])(?:[-+] ?)?(?:\d+(?:[./]\d+)?|inf(?:inity)?|∞)(?!\w)"
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_WINDOW = re.compile(rf"(?:alpha|beta|α|β|\b[ab]) ?[=:]? ?{_NUMBER}")
_NOT_VISITED = re.compile(
    r"[x×✗/-]+(?!\w)|n/?a$|(?:pruned?|skip(?:ped)?|cut|not|never|unvisited)\b"
)
_NOTHING = re.compile(r"\W*(?:none|nothing|no\b|$)")
_BOUND = r"(?:[<>≤≥]=? ?|at (?:most|least) )?"
_PLACES = {"left": 0, "first": 0, "second": 1, "right": -1, "last": -1}
_PLAIN_MARKS = str.maketrans({**dict.fromkeys(MINUS_SIGNS, "-"), "→": "->"})


def _lines(text: str) -> Iterator[str]:
    for raw in text.split("\n"):
        bare = re.sub(r"[*`\"“”]|_{2,}|(?:#|//).*", "", raw[:2000])
        bare = bare.strip(" |").replace("|", "=", 1)  # a row of a table
        if line := plain_text(bare).translate(_PLAIN_MARKS):
            yield line


def _entries(text: str, names: list[str], leaves: set[str]) -> dict[str, list[str]]:
    """Whatever follows each label. Lines with no label are remarks, unless a list runs on."""
    others = "|".join(_OTHER_LABELS)
    labels = "|".join([others, *map(re.escape, sorted(names, key=len, reverse=True))])
    joiner = r"\)?(?: ?\(\w+\))?(?: ?(?:->|[=:])| ?(?=[<>≤≥]))"
    bare_answer = rf"(?={_BOUND}{_NUMBER}$|(?:x|pruned|skipped)$)"
    first = re.compile(
        r"(?:[-•>]|\d+[.)])? ?(?:node |v(?:alue)?\()?"
        rf"(?:({labels})(?:{joiner}|(?: - | is |[,;] ?| ){bare_answer})|({others})(?: - |[,; ]|$))"
    )
    further = re.compile(rf"(?:[,;] ?|(?<=\d) )({labels}){joiner}")
    found: dict[str, list[str]] = defaultdict(list)
    in_passing: dict[str, list[str]] = defaultdict(list)
    label = None
    for line in _lines(text):
        if not (start := first.match(line)):
            is_list = set(re.findall(r"[^\W\d]\w*", line)) <= {"and", "none", *names, *leaves}
            if label and ((label == SKIPPED and is_list) or (label == BEST and not found[BEST])):
                found[label].append(line)
            continue
        hidden = _BRACKETED.sub(lambda inside: "~" * len(inside[0]), line)
        starts = [start, *further.finditer(hidden, start.end())]
        for each, end in zip(starts, [*(s.start() for s in starts[1:]), None], strict=True):
            word, rest = each[each.lastindex or 1], line[each.end() : end].strip(" _.,;")
            label = next((k for f, k in _OTHER_LABELS.items() if re.fullmatch(f, word)), word)
            (found if each is start else in_passing)[label] += [rest] if rest else []
    # `b=3` later in a line may be working, so a label's own line comes first.
    return {label: found[label] or in_passing[label] for label in [*found, *in_passing]}


def _value(text: str) -> Value | None:
    """The number in `<= 4 (cut)`, `cut at 4` or `min(4, 6) = 4`; None for `x`."""
    text = re.sub(r"^(?:max|min)\b[^=]*=", "", text)
    outside = _BRACKETED.sub(" ", text).strip()
    outside = _WINDOW.sub(" ", outside) if outside else text
    numbers = re.findall(_NUMBER, outside)
    if not numbers and _NOT_VISITED.match(outside):
        return None
    if not numbers or re.search(rf"{_NUMBER}(?: or |,? ){_NUMBER}", outside):
        raise TutorError("No one number is meant.")
    running = re.match(rf"{_BOUND}{_NUMBER}(?: ?-> ?{_BOUND}{_NUMBER})+", outside)  # 12 -> 3
    return read_value(re.findall(_NUMBER, running[0])[-1] if running else numbers[0])


def _skipped(tree: Tree, text: str, visited: Container[int]) -> set[int]:
    """The leaves meant by names, ranges or else values. A node that the student gave a value is
    not skipped, so its name here is part of a reason, as in `S under I`."""
    leaves = list(tree.leaves())
    names = {plain_text(tree.name(n)): n for n in range(1, len(tree)) if n not in visited}
    outside = _BRACKETED.sub(" ", text)
    text = outside if re.search(r"\w", outside) else text
    words = re.findall(r"(?<!\w)[^\W\d]\w*", text)
    found = {leaf for word in words if word in names for leaf in tree.leaves(names[word])}
    for chain in re.findall(r"\w+(?:(?: ?(?:-|\.\.+) ?| to )\w+)+", text):
        ends = [names.get(word) for word in re.findall(r"\w+", chain) if word != "to"]
        places = [at for at, leaf in enumerate(leaves) if leaf in ends]
        if len(ends) == len(places) == 2:
            found |= set(leaves[places[0] : places[1] + 1])
    for number in [] if found else re.findall(_NUMBER, text):
        same = [leaf for leaf in leaves if tree.value(leaf) == read_value(number)]
        if len(same) != 1:
            raise TutorError("No one leaf is meant.")
        found |= set(same)
    if not found and not _NOTHING.match(text):
        raise TutorError("No leaf is named.")
    return found


def _best(tree: Tree, text: str) -> int:
    """`B`, `A -> B`, `left` or `B because C is worse`."""
    children = tree.children(ROOT)
    for word in [] if " or " in text else re.findall(r"\w+", text):
        node = read_node(tree, children, word)
        if node is not None or _PLACES.get(word, len(children)) < len(children):
            return children[_PLACES[word]] if node is None else node
    raise TutorError("No one move is meant.")


def read_form(text: str, tree: Tree) -> Answers:
    if (version := _SIGNATURE.search(text)) and int(version[1]) > VERSION:
        raise TutorError("This form needs a newer minimax-tutor.")
    inner = {plain_text(tree.name(n)): n for n in range(len(tree)) if not tree.is_leaf(n)}
    values: dict[int, Value] = {}
    skipped: set[int] = set()
    best, is_said, unclear = None, False, []
    entries = _entries(text, list(inner), {plain_text(tree.name(n)) for n in tree.leaves()})
    for label, texts in sorted(entries.items(), key=lambda entry: entry[0] == SKIPPED):
        try:
            if label == SKIPPED and texts:
                skipped, is_said = skipped | _skipped(tree, " , ".join(texts), values), True
            elif label == BEST and texts:
                (best,) = {_best(tree, each) for each in texts}
            elif texts:
                (value,) = set(map(_value, texts))
                if value is None:
                    skipped |= set(tree.leaves(inner[label]))
                else:
                    values[inner[label]] = value
        except (TutorError, ValueError):  # the second: two different answers
            unclear.append(tree.name(inner[label]) if label in inner else label)
    return Answers(values, skipped, is_said or bool(skipped), best, unclear)
