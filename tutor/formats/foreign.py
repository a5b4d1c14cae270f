"""Forms that are not read, which are recognised so that a refusal can name them."""

import re

from tutor.formats.refusals import Example, Refusal
from tutor.system.errors import SourceError

_HEAD = 20_000  # characters

# The first words of these say what they are, though the rest could pass for some other form.
_OPENINGS = (
    (r"(?:EFG|NFG)\s+[0-9]\s", "a Gambit game file", Example.UTILITIES),
    (r"@start(?:uml|mindmap|wbs)\b", "a PlantUML diagram", Example.LEAVES),
    (
        r"(?:mindmap|(?:state|class|sequence)Diagram(?:-v2)?)[^\S\n]*\n",
        "a Mermaid diagram other than a flowchart",
        Example.LEAVES,
    ),
    (r"<\?xml\b|<(?:graphml|gexf|svg)\b", "XML", Example.LEAVES),
)
# These could stand in a label or a comment, so they only explain why a text was not read.
_SIGNS = (
    (
        r"\bstatic void main\(String|\bSystem\.out\.print|^import java\.|^public class \w+",
        "a Java program",
    ),
    (r"^#include\b|\bstd::", "a C or C++ program"),
    (r"^function \w+\(|\bmodule\.exports\b|\bconsole\.log\(", "a JavaScript program"),
    (r"^\(defun |^\(define \(", "a Lisp program"),
    (r"\bstatic (?:void|int) ", "a program in a language other than Python"),
    (r"^[ -]*children: *\n *- \w+:|^- - ", "YAML"),
    (r"\A\s*<(\w+)[^<>]*>(?=[\s\S]*</\1>)", "XML"),
)


def refuse_by_opening(text: str, start: int) -> None:
    """Raise a Refusal if a form that is not read begins at `start`."""
    if text[start] not in "EN@msc<":  # most texts need none of the patterns
        return
    for opening, name, example in _OPENINGS:
        if re.match(opening, text[start : start + 100]):
            raise Refusal(f"This is {name}, which cannot be read.", start, example)


def refuse_by_signs(text: str) -> None:
    """Raise an error that names the form of a text which could not be read, if that is known."""
    if re.match(r'\s*\[(?:Event|FEN) "', text):
        problem = "This is a game of chess in PGN. Give its text to --game chess --moves."
        raise SourceError(problem, None)
    for sign, name in _SIGNS:
        if found := re.search(sign, text[:_HEAD], re.M):
            problem = f"This is {name}, which cannot be read."
            if "program" in name:
                problem += " If the tree stands in it in brackets, give those alone."
            raise Refusal(problem, found.start(), Example.LEAVES)
