"""A line of a text, with enough of what follows it to tell which form begins there."""

import re
from functools import cached_property

from tutor.formats.literal import STRING, Atom, without_comments

OPENERS = ("[", "(", "{")
# `tree =`, `const tree: Tree =`, `int tree[2][2] =`
DECLARATION = r"[A-Za-z_$][\w$ \t\[\]<>.:*|]{0,80}?=\s*+(?:new \w+(?:\[\d*\])+\s*+)?"
LEAVES_LABEL = (
    r"(?i:[\w ]{0,80}(?:leaves|values|scores|utilities)(?:\[\d*\]| *\(left.to.right\))? *[:=]\s*)"
)
ARROW = r"(?<!-)-++>|→"
# What may stand above a flowchart's first line: front matter between dashes, and comments.
MERMAID_PREAMBLE = r"(?:---\n(?s:.*?)\n---\s*+)?(?:%%\{[^%]*+(?<=\})%%\s*+|%%.*\s*+)*+"
_INDENTS = (
    r"[^\S\n]|[,;](?! )",  # spaces, or the empty cells of a sheet
    r"[─-╿]>?|[|+`\\'](?:-++|_++)>?|[LR]--++(?=\s)|\|",  # ├── and |--
    r"(?:--++|\*++|[-–+•◦▪·§‣○■\uf0a7\uf0b7])(?=\s)|o(?=\t)",  # a bullet; Word has odd ones
)
_WINS, _VISITS = r"(?i:wins?|reward|[wu]) ?[=:] ?", r"(?i:visits?|n) ?[=:] ?"
COUNTS = (  # in brackets or not, and in any of three forms
    r"(?<![\w./=-])(?<!p= )(?<!p = )[(\[]? ?(?:(?P<w1>-?[0-9.]+) ?/ ?(?P<n1>[0-9]+)"
    rf"|{_WINS}(?P<w2>-?[0-9.]+)[ ,;]+{_VISITS}(?P<n2>[0-9]+)"
    rf"|{_VISITS}(?P<n3>[0-9]+)[ ,;]+{_WINS}(?P<w3>-?[0-9.]+))(?![\w./]) ?[)\]]?"
)
OUTLINE_LINE = rf"^(?P<prefix>(?:{'|'.join(_INDENTS)})*+)(?P<label>.*)"
_ENTRY = (
    rf"\s*+(?P<name>{STRING}|[^\s:=\[\](){{}},;→]+?)(?: *[(\[](?i:max|min|chance)[)\]])?"
    rf"[^\S\n]*+(?:[:=]|{ARROW})\s*+(?P<rest>.*)"
)
_LOOK_AHEAD = 200_000  # characters


def entry(line: str) -> re.Match[str] | None:
    """`name: rest`, `name = rest` or `name -> rest`"""
    return re.match(_ENTRY, line)


def words(line: str) -> list[str]:
    return [word.strip("\"'“”‘’") for word in re.findall(r"[^\s,;|\[\](){}]+", line)]


def is_number(word: str) -> bool:
    """Or meant as one."""
    return Atom(word, 0).is_value or word[:1].isdigit() or word.startswith("#")


def names(line: str) -> set[str]:
    return {word.lower() for word in words(line) if not is_number(word)}


class Place:
    def __init__(self, text: str, start: int) -> None:
        self._text, self._start = text, start
        self.ahead = text[start : start + _LOOK_AHEAD].replace("\u00a0", " ")

    @cached_property
    def lines(self) -> list[str]:
        """From this one on, with their indents but without comments, blank lines or long tails."""
        before = self._text[max(0, self._start - 500) : self._start].rpartition("\n")[2]
        lines = (re.sub(r"\S", " ", before) + without_comments(self.ahead)).split("\n")
        return [line[:2000].rstrip() for line in lines if line.strip(" \t,;")] or [""]

    @property
    def line(self) -> str:
        return self.lines[0].strip()

    @property
    def next_line(self) -> str:
        return "".join(self.lines[1:2]).strip()

    @property
    def below(self) -> "Place":
        return Place(self._text, self._start + self.ahead.find(self.next_line, len(self.line)))

    @cached_property
    def code(self) -> str:
        """What lies ahead, with comments and the insides of strings blanked out."""
        return without_comments(self.ahead, keep_strings=False)

    @cached_property
    def is_linked(self) -> bool:
        """Whether this is an entry whose nodes are named in the entries below it."""
        if not (first := entry(self.line)):
            return False
        key, children = names(first["name"]), names(first["rest"])
        below = filter(None, map(entry, self.lines[1:]))
        return any(children & names(each["name"]) or key & names(each["rest"]) for each in below)

    @cached_property
    def declared(self) -> str | None:
        """The line after `tree =` or `Leaves:`, unless more entries follow outside all brackets."""
        if not (found := re.match(f"{LEAVES_LABEL}|{DECLARATION}", self.line)):
            return None
        depth = 0
        for mark in re.findall(r"[\[\](){}:=]", self.code[found.end() :]):
            depth += (mark in OPENERS) - (mark in "])}")
            if mark in ":=" and depth == 0:
                return None
        return self.line[found.end() :] or self.next_line
