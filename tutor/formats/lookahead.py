"""The text from some line on, as format detection sees it, and the patterns that it looks for.

The readers use the same patterns, so that they take a line as detection did.
"""

import re
from functools import cached_property

from tutor.formats.literal import STRING, Atom, without_comments
from tutor.formats.parsing.rules import keyword_pattern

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
_WINS = r"(?i:wins?|reward|[wu]) ?[=:] ?"
_VISITS = r"(?i:visits?|n) ?[=:] ?"
# `3/5`, `wins=3 visits=5` or `visits=5 wins=3`, in brackets or not.
PLAYOUT_COUNTS = (
    r"(?<![\w./=-])(?<!p= )(?<!p = )[(\[]? ?(?:(?P<w1>-?[0-9.]+) ?/ ?(?P<n1>[0-9]+)"
    rf"|{_WINS}(?P<w2>-?[0-9.]+)[ ,;]+{_VISITS}(?P<n2>[0-9]+)"
    rf"|{_VISITS}(?P<n3>[0-9]+)[ ,;]+{_WINS}(?P<w3>-?[0-9.]+))(?![\w./]) ?[)\]]?"
)
OUTLINE_LINE = rf"^(?P<prefix>(?:{'|'.join(_INDENTS)})*+)(?P<label>.*)"
_ENTRY = (
    rf"\s*+(?P<name>{STRING}|[^\s:=\[\](){{}},;→]+?)"
    rf"(?: *[(\[](?i:max|min|chance|{keyword_pattern()}(?:=?\w+)?)[)\]])?"
    rf"[^\S\n]*+(?:[:=]|{ARROW})\s*+(?P<rest>.*)"
)
_LOOKAHEAD_LENGTH = 200_000  # characters


def match_entry(line: str) -> re.Match[str] | None:
    """Match a line of the form `name: rest`, `name = rest` or `name -> rest`."""
    return re.match(_ENTRY, line)


def split_words(line: str) -> list[str]:
    """Return a line's words and numbers, without separators, brackets or quotes."""
    return [word.strip("\"'“”‘’") for word in re.findall(r"[^\s,;|\[\](){}]+", line)]


def is_meant_as_number(word: str) -> bool:
    """Return whether the word is a value, a mistyped number or a spreadsheet's error."""
    return Atom(word, 0).is_value or word[:1].isdigit() or word.startswith("#")


def names_in(line: str) -> set[str]:
    """Return the line's words that are not numbers, in lower case."""
    return {word.lower() for word in split_words(line) if not is_meant_as_number(word)}


class Lookahead:
    """The text from one offset on, cut to a length that is enough to tell its format."""

    def __init__(self, text: str, start: int) -> None:
        self._whole_text = text
        self._start = start
        self.text = text[start : start + _LOOKAHEAD_LENGTH].replace("\u00a0", " ")

    @cached_property
    def lines(self) -> list[str]:
        """The lines with their indents, but without comments, blank lines or very long tails."""
        before = self._whole_text[max(0, self._start - 500) : self._start].rpartition("\n")[2]
        lines = (re.sub(r"\S", " ", before) + without_comments(self.text)).split("\n")
        return [line[:2000].rstrip() for line in lines if line.strip(" \t,;")] or [""]

    @property
    def line(self) -> str:
        """The first line, without its indent."""
        return self.lines[0].strip()

    @property
    def next_line(self) -> str:
        """The second line without its indent, or "" if there is none."""
        return self.lines[1].strip() if len(self.lines) > 1 else ""

    def from_next_line(self) -> "Lookahead":
        """Return a lookahead that starts at the second line."""
        distance = self.text.find(self.next_line, len(self.line))
        return Lookahead(self._whole_text, self._start + distance)

    @cached_property
    def code(self) -> str:
        """The text with its comments and the insides of its strings blanked out."""
        return without_comments(self.text, keep_strings=False)

    @cached_property
    def is_linked_entry(self) -> bool:
        """Whether the first line is like `a: b, c`, and a later one is its parent or its child."""
        first = match_entry(self.line)
        if not first:
            return False
        parent = names_in(first["name"])
        children = names_in(first["rest"])
        return any(
            children & names_in(entry["name"]) or parent & names_in(entry["rest"])
            for entry in filter(None, map(match_entry, self.lines[1:]))
        )

    @cached_property
    def declared_value(self) -> str | None:
        """The line of text that follows an opening such as `tree =` or `Leaves:`.

        It is None if there is no such opening, or if more entries follow outside all brackets.
        """
        declaration = re.match(f"{LEAVES_LABEL}|{DECLARATION}", self.line)
        if not declaration:
            return None
        depth = 0
        for character in re.findall(r"[\[\](){}:=]", self.code[declaration.end() :]):
            if character in OPENERS:
                depth += 1
            elif character in "])}":
                depth -= 1
            elif depth == 0:
                return None
        return self.line[declaration.end() :] or self.next_line
