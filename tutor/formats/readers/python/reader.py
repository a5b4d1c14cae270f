"""A tree as it stands in a Python script, or a formula: `max(min(3, 5), min(2, 9))`.

The script is parsed, its statements are followed to find all that it builds, and the largest of
those things is read as the tree.
"""

import ast
import re
import warnings
from collections.abc import Callable, Sequence
from typing import NamedTuple

from tutor.core.draft import Draft
from tutor.core.tree import MAX_NODES, TOO_MANY_LEVELS, TOO_MANY_NODES
from tutor.formats.checks.misplaced_probabilities import check_misplaced_probabilities
from tutor.formats.checks.size import check_text_size
from tutor.formats.context import ReadingContext
from tutor.formats.document import Document
from tutor.formats.errors import ExampleTree, UnusableTextError
from tutor.formats.literal import Atom, DictLiteral, Item, ListLiteral, blank_out, walk_items
from tutor.formats.lookahead import LEAVES_LABEL
from tutor.formats.parsing.data import (
    NamedItem,
    is_network,
    is_probability_table,
    read_data,
    read_network_with_tables,
)
from tutor.formats.parsing.edges import as_rows
from tutor.formats.probabilities import is_probability_name
from tutor.formats.readers.python import checks
from tutor.formats.readers.python.expressions import INFINITY
from tutor.formats.readers.python.statements import ScriptAnalysis, TreeCandidate
from tutor.system.errors import SourceError
from tutor.system.text import listed, quoted

_MAX_MEGABYTES = 4
_NOTEBOOK_PROMPT = r"(?m)^(?:In ?\[[0-9 ]*\]: *|%time +)"
_VALUE_STATEMENTS = (ast.Assign, ast.AnnAssign, ast.Expr)
_TO_PYTHON_CHARACTERS = str.maketrans("−–∞?“”‘’\u00a0", f"--{INFINITY}_\"\"'' ")
_BEING_COUNTED = -1  # stands for an item's size while the items within it are counted


def read(context: ReadingContext) -> Document:
    """Read the largest tree that a script or formula writes out."""
    return read_script(context, lambda offset: f"line {context.line_number_at(offset)}")


def read_script(context: ReadingContext, describe_place: Callable[[int], str]) -> Document:
    """Read the text as Python. `describe_place` names an offset for a note, as in `line 3`."""
    check_text_size(context.text, "script", _MAX_MEGABYTES)
    text, module = _parse_script(context)
    code = text.encode(errors="replace")

    def to_character_offset(byte_offset: int) -> int:
        return len(code[:byte_offset].decode(errors="ignore"))

    def describe(candidate: TreeCandidate) -> str:
        """Return a phrase for a candidate, such as `'tree' (line 3)`."""
        place = describe_place(to_character_offset(candidate.value.offset or 0))
        return f"{quoted(candidate.name)} ({place})" if candidate.name else f"the one at {place}"

    try:
        script = ScriptAnalysis(code, module, context.letters)
        return _read_largest_tree(context, script, module, describe)
    except RecursionError:
        raise SourceError(TOO_MANY_LEVELS, None) from None
    except SourceError as error:
        if error.offset is not None:
            error.offset = to_character_offset(error.offset)
        raise


def _parse_script(context: ReadingContext) -> tuple[str, ast.Module]:
    """Return the text as it was parsed, with every character in its old place, and its syntax."""
    text = blank_out(context.text[: context.start]) + context.text[context.start :]
    # An empty statement takes the place of a notebook's prompt, so the line is not indented.
    text = re.sub(_NOTEBOOK_PROMPT, lambda prompt: "_;".ljust(len(prompt[0])), text)
    try:
        return text, _parse_python(text)
    except SourceError:
        text = _respell_as_python(text)
        return text, _parse_python(text)


def _respell_as_python(text: str) -> str:
    """Rewrite what a notebook, a slide, a PDF or another language has, keeping every offset."""
    text = _without_notebook_lines(text).translate(_TO_PYTHON_CHARACTERS)
    text = re.sub(r"(?<=\))\.(?=\s*\Z)", " ", text)  # Prolog's full stop
    text = re.sub(r"\bnew (?=\w+\()", "    ", text)
    typed_variable = r"(?m)^\w+ (\w+)(?= *=)"
    text = re.sub(typed_variable, lambda match: match[1].ljust(len(match[0])), text)
    latex_markup = r"\\(?:left|right|[,;! ])|[\\$]"
    text = re.sub(latex_markup, lambda match: " " * len(match[0]), text)
    is_formula = re.match(r"(?i)\s*=?(?:max|min)\b", text)
    return _respell_formula(text) if is_formula else text


def _respell_formula(text: str) -> str:
    """Rewrite a formula such as `max{3, 5}`, `Max[3, 5]` or `=MAX(3;5)` as a call in Python."""
    replacements = {"{": "(", "}": ")", "=": " "}
    if ";" in text.rstrip("; \n"):
        replacements |= {";": ",", ",": "."}
    text = text.translate(str.maketrans(replacements))
    if re.search(r"[A-Za-z]\[", text):
        return re.sub(r"(?<=[A-Za-z])\[", "(", text).replace("]", ")")
    return text


def _without_notebook_lines(text: str) -> str:
    """Blank out magics, shell commands and requests for help, which only IPython runs."""

    def as_a_statement(line: re.Match[str]) -> str:
        return line["indent"] + "_".ljust(len(line["command"]))

    command = r"%%?[a-z].*|![ \w./].*|\?+[\w.]+|[\w.]+\?+$|pip3? install .*"
    return re.sub(rf"(?m)^(?P<indent>[ \t]*)(?P<command>{command})", as_a_statement, text)


def _parse_python(text: str) -> ast.Module:
    """Return a script's syntax tree, or raise SourceError.

    The script may be indented as a whole, as one copied from a page is.
    """
    first_indent = re.search(r"(?m)^[ \t]*(?=\S)", text)
    is_indented = bool(first_indent and first_indent[0])
    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(f"if 1:\n{text}" if is_indented else text)
    except SyntaxError as error:
        problem = f"This is read as Python, and has a syntax error: {error.msg.partition('. ')[0]}."
        offset = _syntax_error_offset(text, error, added_lines=1 if is_indented else 0)
        raise SourceError(problem, offset) from None
    except (RecursionError, MemoryError, ValueError):
        raise SourceError("This is read as Python, which cannot parse it.", 0) from None
    if not is_indented:
        return module
    match module.body:
        case [ast.If(body=body)]:
            module.body = body
    return ast.increment_lineno(module, -1)


def _syntax_error_offset(text: str, error: SyntaxError, added_lines: int) -> int:
    """Return where in the text an error lies, given how many lines were parsed above the text."""
    lines_above = text.split("\n")[: max(0, (error.lineno or 1) - 1 - added_lines)]
    line_start = sum(len(line) + 1 for line in lines_above)
    column = max((error.offset or 1) - 1, 0)
    return min(line_start + column, len(text.rstrip()))


class _SizedCandidate(NamedTuple):
    candidate: TreeCandidate
    size: int  # how many words and numbers it unfolds to


def _read_largest_tree(
    context: ReadingContext,
    script: ScriptAnalysis,
    module: ast.Module,
    describe: Callable[[TreeCandidate], str],
) -> Document:
    """Read the largest thing that the script builds, and check all else against it."""
    ranked = _rank_candidates(script)
    if not ranked:
        problem = "No tree is written out in this script, and it is only read, never run."
        no_tree = UnusableTextError(problem, None, ExampleTree.LEAVES)
        raise next(iter(script.untracked_changes.values()), no_tree)
    largest, *rest = ranked
    root, others = _read_candidate(context, script, largest, rest)
    if script.evaluator.class_names:
        check_misplaced_probabilities(context.text, root)
    checks.check_other_values(context, [other.candidate for other in others], root)
    checks.check_node_classes(context, script, root)
    context.first_player = context.first_player or script.functions.first_player()
    if len(module.body) > 1 or others or not isinstance(module.body[0], _VALUE_STATEMENTS):
        _note_script_is_not_run(context, root, describe(largest.candidate))
    if rivals := [other.candidate for other in others if other.size > 1]:
        names = listed(list(map(describe, rivals[:3])), len(rivals))
        context.add_note(
            f"The script also builds {names}. To use one of those, open it separately."
        )
    document = context.build_document(root)
    checks.check_search_does_not_average(script, root, document)
    return document


def _read_candidate(
    context: ReadingContext,
    script: ScriptAnalysis,
    chosen: _SizedCandidate,
    rest: list[_SizedCandidate],
) -> tuple[Draft, list[_SizedCandidate]]:
    """Return the chosen candidate's tree, and those of the rest that are not a part of it."""
    name = chosen.candidate.name
    tree = chosen.candidate.value
    is_called_edges = "edges" in name.lower()
    checks.check_no_graph_calls(script, has_edge_list=is_called_edges)
    if isinstance(tree, SourceError):
        raise tree
    if chosen.size > 4 * MAX_NODES:
        raise SourceError(f"{TOO_MANY_NODES} A shared node counts each time.", None)
    node_names: set[str] = set()
    if (is_called_edges and as_rows(tree)) or is_network(tree):
        node_names = {word.text for word in walk_items(tree) if isinstance(word, Atom)}
    tables, others = _split_off_tables(rest, node_names)
    script.check_unchanged([tree, *(table for _, table in tables)])
    if tables:
        return read_network_with_tables(context, tree, tables), others
    is_leaf_list = bool(re.fullmatch(LEAVES_LABEL, f"{name}="))
    return read_data(context, tree, is_leaf_list), others


def _note_script_is_not_run(context: ReadingContext, root: Draft, tree_description: str) -> None:
    """Add a note that says which value is the tree, and what the script is not asked about."""
    if context.first_player or root.kind:
        unknown = "how deep to search: see --depth"
    else:
        unknown = "who moves first or how deep to search: see --root and --depth"
    context.add_note(
        f"The tree is {tree_description}. The script is only read, not run, so it does not say "
        f"{unknown}."
    )


def _rank_candidates(script: ScriptAnalysis) -> list[_SizedCandidate]:
    """Return the candidates that are not inside another, with the likeliest tree first."""
    sizes: dict[int, int] = {}
    by_id: dict[int, _SizedCandidate] = {}
    values: list[Item] = []
    for candidate in script.candidates:
        value = candidate.value
        if isinstance(value, SourceError):
            size = candidate.estimated_size
        else:
            size = _unfolded_size(value, sizes)
            values.append(value)
        by_id.setdefault(id(value), _SizedCandidate(candidate, size))
    all_values = ListLiteral(values, 0, "")
    for item in walk_items(all_values):
        if item is not all_values and not isinstance(item, Atom):
            for part in _contents(item):
                by_id.pop(id(part), None)
    return sorted((sized for sized in by_id.values() if sized.size), key=_rank)


def _rank(sized: _SizedCandidate) -> tuple[bool, int]:
    """Return a sort key that puts larger values first, and tables of values after all others."""
    candidate = sized.candidate
    is_table = isinstance(candidate.value, DictLiteral) and _is_flat_table(candidate.value)
    return is_table or is_probability_name(candidate.name), -sized.size


def _contents(container: ListLiteral | DictLiteral) -> Sequence[Item]:
    """Return a list's items, or a dict's values."""
    if isinstance(container, ListLiteral):
        return container.items
    return [value for _, value in container.pairs]


def _unfolded_size(item: Item, sizes: dict[int, int]) -> int:
    """Return how many words an item unfolds to, counting a variable each time that it is used.

    `sizes` keeps those that are known, by id. Raise SourceError if an item holds itself.
    """
    if isinstance(item, Atom):
        return 1
    if sizes.get(id(item)) == _BEING_COUNTED:
        raise SourceError("There is a cycle: this node lies below itself.", item.offset)
    if id(item) not in sizes:
        sizes[id(item)] = _BEING_COUNTED
        sizes[id(item)] = sum([_unfolded_size(part, sizes) for part in _contents(item)])
    return sizes[id(item)]


def _is_flat_table(item: Item) -> bool:
    """Return whether an item is like `{"D": 3, "E": 5}` or `[("B", "min")]`."""
    if isinstance(item, DictLiteral):
        return all(isinstance(value, Atom) for _, value in item.pairs)
    return bool(as_rows(item))


def _split_off_tables(
    candidates: list[_SizedCandidate], node_names: set[str]
) -> tuple[list[NamedItem], list[_SizedCandidate]]:
    """Return the tables that go with a network of these nodes, and all the other candidates."""
    tables: list[NamedItem] = []
    others = []
    for sized in candidates:
        value = sized.candidate.value
        name = Atom(sized.candidate.name, value.offset or 0)
        if not isinstance(value, SourceError) and _is_table_about(name, value, node_names):
            tables.append((name, value))
        else:
            others.append(sized)
    return tables, others


def _is_table_about(name: Atom, value: Item, node_names: set[str]) -> bool:
    """Return whether a variable holds a table in which most keys are among these names."""
    if not (_is_flat_table(value) or is_probability_table(name, value)):
        return False
    if isinstance(value, DictLiteral):
        keys = [key for key, _ in value.pairs]
    else:
        keys = [row[0] for row in as_rows(value) or []]
    return 2 * sum(key.text in node_names for key in keys) > len(keys)
