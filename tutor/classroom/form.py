"""The answer form: written out blank or filled in, and read as students really type it."""

import re
import unicodedata
from contextlib import suppress
from typing import NamedTuple

from tutor.errors import TutorError
from tutor.search.frame import Frame, Status
from tutor.teaching.answers import plain_text, read_node, read_value
from tutor.tree import ROOT, Tree
from tutor.values import Value

VERSION = 1
_SIGNATURE = re.compile(r"minimax-tutor form (\d{1,9})")
_SKIPPED, _BEST = "skipped", "best move"
_OTHER_KEYS = {
    r"(?:leaves )?(?:skipped|pruned)(?: leaves| nodes)?": _SKIPPED,
    r"best(?:[ _-]?move)?|move": _BEST,
}
_NOT_VISITED = re.compile(r"[x×✗/–—-]+|n/?a|(?:pruned?|skip(?:ped)?|cut|not|never|unvisited)\b.*")
_NOTHING = ("none", "nothing", "no", "-")


def form_entries(frame: Frame) -> list[tuple[str, str]]:
    """Each line's label and right answer, for a finished search. Pruned nodes have a line too."""
    tree, entries = frame.tree, []
    for node in range(len(tree)):
        if not tree.is_leaf(node):
            state = frame.state(node)
            claim = state.claim.replace("≤", "<= ").replace("≥", ">= ") if state else "x"
            entries.append((tree.name(node), claim))
    skipped = [tree.name(n) for n in tree.leaves() if frame.status(n) is Status.PRUNED]
    best = tree.name(frame.best_line[0])
    return [*entries, (_SKIPPED, " ".join(skipped) or "none"), (_BEST, best)]


def form_lines(frame: Frame, is_filled: bool) -> list[str]:
    lines = [f"{label} = {answer * is_filled}" for label, answer in form_entries(frame)]
    return [f"# minimax-tutor form {VERSION}", *lines]


class Answers(NamedTuple):
    values: dict[int, Value]
    skipped: set[int]  # leaves, whether listed or under a node that is marked x
    says_what_is_skipped: bool
    best: int | None
    unclear: list[str]  # the labels of lines that could not be read


def _entries(text: str, labels: list[str]) -> dict[str, list[str]]:
    """Whatever follows each label, with several to a line or the answer on the next."""
    words = "|".join([*_OTHER_KEYS, *map(re.escape, sorted(labels, key=len, reverse=True))])
    label = re.compile(
        rf"(?:^(?:[-•>]|\d+[.)])? ?(?:node )?|[,;] ?|(?<=\d) )(?P<label>{words})"
        r"(?: ?\((?:max|min)\))?(?: ?(?:->|[=:→])| is | ?(?=[<>≤≥])| (?=[-+−]?\d|x$))"
    )
    found: dict[str, list[str]] = {}
    waiting = None
    for raw in text.split("\n"):
        line = plain_text(re.sub(r"[*`\"“”]|_{2,}|(?:#|//).*", "", raw[:2000]))
        starts = list(label.finditer(line))
        if waiting and line and not starts:
            found[waiting].append(line)
        waiting = None if line else waiting
        for start, end in zip(starts, [*(s.start() for s in starts[1:]), None], strict=False):
            keys = (key for form, key in _OTHER_KEYS.items() if re.fullmatch(form, start["label"]))
            key, rest = next(keys, start["label"]), line[start.end() : end].strip(" _.,;")
            found.setdefault(key, []).extend([rest] * bool(rest))
            waiting = None if rest or key not in (_SKIPPED, _BEST) else key
    return found


def _value(text: str) -> Value:
    """The number in `4`, `<= 4 (cut)` or `min(4, 6) = 4`."""
    last = re.sub(r"\(.*?\)", "", text).rpartition("=")[2].strip()
    with suppress(TutorError):
        return read_value(last)
    return read_value(re.split(r"(?<=\d)[ ,;]+(?=[^\W\d])", last)[0])


def _named(tree: Tree, word: str) -> int:
    """A node by its name, or a leaf by a value that no other has."""
    if (node := read_node(tree, range(len(tree)), word)) is not None:
        return node
    leaves = [leaf for leaf in tree.leaves() if tree.value(leaf) == read_value(word)]
    if len(leaves) != 1:
        raise TutorError("No one node is meant.")
    return leaves[0]


def read_form(text: str, tree: Tree) -> Answers:
    if (version := _SIGNATURE.search(text)) and int(version[1]) > VERSION:
        raise TutorError("This form needs a newer minimax-tutor.")
    inner = {plain_text(tree.name(n)): n for n in range(len(tree)) if not tree.is_leaf(n)}
    entries = _entries(unicodedata.normalize("NFKC", text), list(inner))
    values, skipped, best, unclear = {}, set(), None, []
    for label, texts in entries.items():
        node = inner.get(label)
        try:
            if len(set(texts)) > 1 and label != _SKIPPED:
                raise TutorError("There are two answers.")
            for answer in texts:
                if label == _BEST:
                    best = _best(tree, answer)
                elif node is None:
                    words = set(re.findall(r"[^\s,;&()\[\]{}']+", answer)) - {"and", *_NOTHING}
                    skipped |= {n for word in words for n in tree.leaves(_named(tree, word))}
                elif _NOT_VISITED.fullmatch(answer):
                    skipped |= set(tree.leaves(node))
                else:
                    values[node] = _value(answer)
        except TutorError:
            unclear.append(label if node is None else tree.name(node))
    return Answers(values, skipped, bool(skipped or entries.get(_SKIPPED)), best, unclear)


def _best(tree: Tree, text: str) -> int:
    """`B`, `A -> B`, `go to B`, or `left` and `right`."""
    children, words = tree.children(ROOT), re.findall(r"\w+", text)
    sides = {"left": children[0], "right": children[-1]}
    named = {sides.get(word, read_node(tree, children, word)) for word in words} - {None}
    if len(named) != 1 or (node := named.pop()) is None:
        raise TutorError("No one move is meant.")
    return node
