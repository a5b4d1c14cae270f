"""A tree as it stands in a Python script, or a formula: `max(min(3, 5), min(2, 9))`."""

import ast
import re
import warnings
from collections.abc import Callable

from tutor.core.tree import MAX_NODES, TOO_MANY_LEVELS, TOO_MANY_NODES
from tutor.formats import size_check
from tutor.formats.document import Document
from tutor.formats.literal import Atom, Group, Item, Mapping, blanked, walk
from tutor.formats.place import LEAVES_LABEL
from tutor.formats.probabilities import is_probability_word, refuse_misplaced_probabilities
from tutor.formats.readers import python_checks
from tutor.formats.readers.data import (
    Entry,
    is_network,
    is_probability_table,
    read_data,
    read_with_parts,
)
from tutor.formats.readers.edges import as_rows
from tutor.formats.readers.python_script import Built, Script
from tutor.formats.readers.python_values import INFINITY
from tutor.formats.refusals import Example, Refusal
from tutor.formats.source import Source
from tutor.system.errors import SourceError
from tutor.system.text import listed, quoted

Sized = tuple[Built, int]  # with the number of words that it unfolds to

_MOST_MEGABYTES = 4
_PROMPT = r"(?m)^(?:In ?\[[0-9 ]*\]: *|%time +)"
_ONE_VALUE = (ast.Assign, ast.AnnAssign, ast.Expr)
_AS_PYTHON = str.maketrans("−–∞?“”‘’\u00a0", f"--{INFINITY}_\"\"'' ")


def read(source: Source) -> Document:
    return read_script(source, lambda offset: f"line {source.line_at(offset)}")


def read_script(source: Source, describe_place: Callable[[int], str]) -> Document:
    """Read the source as Python. `describe_place` names an offset for a note, as in `line 3`."""
    size_check.refuse_if_too_long(source.text, "script", _MOST_MEGABYTES)
    text, module = _parsed(source)
    code = text.encode(errors="replace")

    def in_characters(offset: int) -> int:
        return len(code[:offset].decode(errors="ignore"))

    def describe(built: Built) -> str:
        place = describe_place(in_characters(built.value.offset or 0))
        return f"{quoted(built.name)} ({place})" if built.name else f"the one at {place}"

    try:
        return _document(source, Script(code, module), module, describe)
    except RecursionError:
        raise SourceError(TOO_MANY_LEVELS, None) from None
    except SourceError as error:
        if error.offset is not None:
            error.offset = in_characters(error.offset)
        raise


def _parsed(source: Source) -> tuple[str, ast.Module]:
    """The script's syntax, and its text with every character in its old place."""
    text = blanked(source.text[: source.start]) + source.text[source.start :]
    # An empty statement takes the place of a notebook's prompt, so the line is not indented.
    text = re.sub(_PROMPT, lambda prompt: "_;".ljust(len(prompt[0])), text)
    try:
        return text, _parse(text)
    except SourceError:
        typed = _without_notebook_lines(text)
        typed = typed.translate(_AS_PYTHON)  # as a slide, a PDF or another language has it
        typed = re.sub(r"(?<=\))\.(?=\s*\Z)", " ", typed)  # Prolog's full stop
        typed = re.sub(r"\bnew (?=\w+\()", "    ", typed)
        typed = re.sub(r"(?m)^\w+ (\w+)(?= *=)", lambda it: it[1].ljust(len(it[0])), typed)
        typed = re.sub(r"\\(?:left|right|[,;! ])|[\\$]", lambda it: " " * len(it[0]), typed)
        if re.match(r"(?i)\s*=?(?:max|min)\b", typed):
            marks = {"{": "(", "}": ")", "=": " "} | (
                {";": ",", ",": "."} if ";" in typed.rstrip("; \n") else {}
            )
            typed = typed.translate(str.maketrans(marks))
            typed = (
                re.sub(r"(?<=[A-Za-z])\[", "(", typed).replace("]", ")")
                if re.search(r"[A-Za-z]\[", typed)
                else typed
            )
        return typed, _parse(typed)


def _without_notebook_lines(text: str) -> str:
    """Blank out magics, shell commands and requests for help, which only IPython runs."""

    def as_a_statement(line: re.Match[str]) -> str:
        return line["indent"] + "_".ljust(len(line["command"]))

    command = r"%%?[a-z].*|![ \w./].*|\?+[\w.]+|[\w.]+\?+$|pip3? install .*"
    return re.sub(rf"(?m)^(?P<indent>[ \t]*)(?P<command>{command})", as_a_statement, text)


def _parse(text: str) -> ast.Module:
    """A script that is indented as a whole, as one copied from a page is, gets a line above it."""
    first = re.search(r"(?m)^[ \t]*(?=\S)", text)
    is_indented = bool(first and first[0])
    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(f"if 1:\n{text}" if is_indented else text)
    except SyntaxError as error:
        lines = text.split("\n")[: max(0, (error.lineno or 1) - 1 - is_indented)]
        at = min(
            sum(map(len, lines)) + len(lines) + max((error.offset or 1) - 1, 0), len(text.rstrip())
        )
        raise SourceError(
            f"This is read as Python, which finds a fault: {error.msg.partition('. ')[0]}.", at
        ) from None
    except (RecursionError, MemoryError, ValueError):
        raise SourceError("This is read as Python, which cannot parse it.", 0) from None
    if is_indented and len(module.body) == 1 and isinstance(block := module.body[0], ast.If):
        module.body = block.body
    return ast.increment_lineno(module, -1) if is_indented else module


def _size(item: Item, sizes: dict[int, int]) -> int:
    """How many words it unfolds to. A variable may be used twice, or within itself."""
    if isinstance(item, Atom):
        return 1
    if sizes.get(id(item)) == -1:
        raise SourceError("There is a cycle: this node lies below itself.", item.offset)
    if id(item) not in sizes:
        sizes[id(item)] = -1
        parts = item.items if isinstance(item, Group) else [part for _, part in item.pairs]
        sizes[id(item)] = sum([_size(part, sizes) for part in parts])
    return sizes[id(item)]


def _is_values(item: Item) -> bool:
    """`{"D": 3, "E": 5}` or `[("B", "min")]`, which may go with a network."""
    if isinstance(item, Mapping):
        return all(isinstance(value, Atom) for _, value in item.pairs)
    return bool(as_rows(item))


def _words(item: Item) -> set[str]:
    return {word.text for word in walk(item) if isinstance(word, Atom)}


def _outermost(script: Script) -> list[Sized]:
    """What is not a part of something else, each with its size, the largest first."""
    sizes: dict[int, int] = {}
    found: dict[int, Sized] = {}
    for built in script.built:
        size = built.size if isinstance(built.value, SourceError) else _size(built.value, sizes)
        found.setdefault(id(built.value), (built, size))
    wholes = Group(
        [each.value for each, _ in found.values() if not isinstance(each.value, SourceError)], 0, ""
    )
    for item in walk(wholes):
        if item is not wholes and not isinstance(item, Atom):
            for part in item.items if isinstance(item, Group) else [part for _, part in item.pairs]:
                found.pop(id(part), None)

    def rank(each: Sized) -> tuple[bool, int]:
        value = each[0].value
        is_a_table = isinstance(value, Mapping) and _is_values(value)
        return is_a_table or is_probability_word(each[0].name), -each[1]

    return sorted((each for each in found.values() if each[1]), key=rank)


def _document(
    source: Source, script: Script, module: ast.Module, describe: Callable[[Built], str]
) -> Document:
    if not (found := _outermost(script)):
        problem = "No tree is written out in this script, and it is only read, never run."
        raise next(iter(script.changed_unseen.values()), Refusal(problem, None, Example.LEAVES))
    (main, size), *rest = found
    is_edges = "edges" in main.name.lower()
    python_checks.refuse_a_graph_built_by_calls(script, is_edges)
    if isinstance(tree := main.value, SourceError):
        raise tree
    if size > 4 * MAX_NODES:
        raise SourceError(f"{TOO_MANY_NODES} A shared node counts each time.", None)
    names = _words(tree) if (is_edges and as_rows(tree)) or is_network(tree) else set()
    parts, others = _sort_the_rest(rest, names)
    for item in walk(Group([tree, *(part for _, part in parts)], 0, "")):
        if error := script.changed_unseen.get(id(item)):
            raise error
    if parts:
        root = read_with_parts(source, tree, parts)
    else:
        root = read_data(source, tree, bool(re.fullmatch(LEAVES_LABEL, f"{main.name}=")))
    if script.values.class_names:
        refuse_misplaced_probabilities(source.text, root)
    python_checks.weigh_the_rest(source, [built for built, _ in others], root)
    python_checks.weigh_classes(source, script, root)
    source.first_player = source.first_player or script.functions.first_player()
    if len(module.body) > 1 or others or not isinstance(module.body[0], _ONE_VALUE):
        unsaid = "how deep to search: see --depth"
        if not (source.first_player or root.kind):
            unsaid = "who moves first or how deep to search: see --root and --depth"
        source.note(
            f"The tree is {describe(main)}. The script is only read, not run, so it does not say "
            f"{unsaid}."
        )
    if rivals := [built for built, size in others if size > 1]:
        named = listed([describe(built) for built in rivals[:3]], len(rivals))
        source.note(f"The script also builds {named}. To use one of those, give it alone.")
    document = source.document(root)
    python_checks.refuse_an_averaging_search(script, root, document)
    return document


def _sort_the_rest(rest: list[Sized], names: set[str]) -> tuple[list[Entry], list[Sized]]:
    """Return the tables that go with a network of these names, and all else that was built."""
    parts: list[Entry] = []
    others = []
    for built, size in rest:
        value = built.value
        name = Atom(built.name, value.offset or 0)
        if isinstance(value, SourceError):
            others.append((built, size))
        elif (_is_values(value) or is_probability_table(name, value)) and _belongs(value, names):
            parts.append((name, value))
        else:
            others.append((built, size))
    return parts, others


def _belongs(values: Item, names: set[str]) -> bool:
    keys = (
        [key for key, _ in values.pairs]
        if isinstance(values, Mapping)
        else [row[0] for row in as_rows(values) or []]
    )
    return 2 * sum(key.text in names for key in keys) > len(keys)
