"""Formats that are not read, which are recognised so that an error can name them."""

import re
from itertools import pairwise

from tutor.formats.errors import ExampleTree, UnusableTextError
from tutor.formats.literal import without_comments
from tutor.system.errors import SourceError

_SAMPLE_LENGTH = 20_000  # characters

# The first words of these say what they are, though the rest could pass for some other format.
_OPENINGS = (
    (r"(?:EFG|NFG)\s+[0-9]\s", "a Gambit game file", ExampleTree.UTILITIES),
    (r"@start(?:uml|mindmap|wbs)\b", "a PlantUML diagram", ExampleTree.LEAVES),
    (
        r"(?:mindmap|(?:state|class|sequence)Diagram(?:-v2)?)[^\S\n]*\n",
        "a Mermaid diagram other than a flowchart",
        ExampleTree.LEAVES,
    ),
    (r"<\?xml\b|<(?:graphml|gexf|svg)\b", "XML", ExampleTree.LEAVES),
    (r"<!DOCTYPE html>", "a web page", ExampleTree.LEAVES),
)
_OPENING_INITIALS = "EN@msc<"

# These could stand in a label or a comment, so they only explain why a text was not read.
_PROGRAMS = (
    (
        r"\bstatic void main\(String|\bSystem\.out\.print|^import java\.|^public class \w+",
        "a Java program",
    ),
    (r"^#include\b|\bstd::", "a C or C++ program"),
    (r"^function \w+\(|\bmodule\.exports\b|\bconsole\.log\(", "a JavaScript program"),
    (r"^\(defun |^\(define \(", "a Lisp program"),
    (r"\bstatic (?:void|int) ", "a program in a language other than Python"),
)
_MARKUP_LANGUAGES = (
    (r"^[ -]*children: *\n *- \w+:|^- - ", "YAML"),
    (r"\A\s*<(\w+)[^<>]*>(?=[\s\S]*</\1>)", "XML"),
)
_PROGRAM_ADVICE = " If it has the tree in brackets, paste only that part."

_ONLY_STROKES = r"[\s/\\|_+.^'`─-╿X-]*"
_FORK = r"[/\\╱╲┌┐┬┴╭╮┏┓┻┺┹╔╗╩]|\|\s+\||[-_][+|][-_]"
_TABLE_RULE = r"\|(?: ?-+ ?\|)+\s*"


def check_opening_is_supported(text: str, start: int) -> None:
    """Raise UnusableTextError if a format that is not read, such as XML, begins at `start`."""
    if text[start] not in _OPENING_INITIALS:  # most texts need none of the patterns
        return
    for opening, name, example in _OPENINGS:
        if re.match(opening, text[start : start + 100]):
            raise UnusableTextError(f"This is {name}, which cannot be read.", start, example)


def check_not_other_language(text: str) -> None:
    """Raise SourceError if a text that could not be read seems to be Java, YAML or the like."""
    if re.match(r'\s*\[(?:Event|FEN) "', text):
        problem = "This is a game of chess in PGN. Give its text to --game chess --moves."
        raise SourceError(problem, None)
    for languages, advice in ((_PROGRAMS, _PROGRAM_ADVICE), (_MARKUP_LANGUAGES, "")):
        for pattern, name in languages:
            if match := re.search(pattern, text[:_SAMPLE_LENGTH], re.M):
                problem = f"This is {name}, which cannot be read.{advice}"
                raise UnusableTextError(problem, match.start(), ExampleTree.LEAVES)


def check_not_a_drawing(text: str, end: int) -> None:
    """Raise UnusableTextError if the lines that begin before `end` are a picture of a tree.

    They are if they join nodes with strokes, or spread out as they go down.
    """
    sample = text[:_SAMPLE_LENGTH]
    if "├" in sample and "┌" not in sample:
        return  # it is an outline
    uncommented = without_comments(sample[: end + 2000])
    all_lines = re.finditer(r"(?m)^[^\S\n]*+(\S.*)", uncommented)
    lines = [line for line in all_lines if line.start() <= end]
    evidence = next((line for line in lines if _is_line_of_branches(line[1])), None)
    if evidence is None and _is_pyramid(lines[:3]):
        evidence = lines[0]
    if evidence:
        raise UnusableTextError(
            "This is a drawing of a tree, and a drawing cannot be read. Put brackets around each "
            "node's children, as in [[3, 5], [2, 9]]; or give each node a line, indented under "
            "its parent.",
            evidence.start(1),
            ExampleTree.LEAVES,
        )


def _is_line_of_branches(line: str) -> bool:
    """Return whether a line holds only the strokes that join one drawn level to the next."""
    is_forked = re.fullmatch(_ONLY_STROKES, line) and re.search(_FORK, line)
    return bool(is_forked) and not re.fullmatch(_TABLE_RULE, line)


def _is_pyramid(lines: list[re.Match[str]]) -> bool:
    """Return whether there are three lines, each less indented and with more words than before."""
    shapes = [(line.start(1) - line.start(), len(line[1].split())) for line in lines]
    return len(shapes) == 3 and all(
        upper_indent > lower_indent and upper_words < lower_words
        for (upper_indent, upper_words), (lower_indent, lower_words) in pairwise(shapes)
    )
