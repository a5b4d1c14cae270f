"""Finding a text's form from its content, and reading it."""

import gc
import re

from tutor.formats import cs188, size_check, treefile
from tutor.formats.adjacency import AdjacencyReader, statements
from tutor.formats.document import Document
from tutor.formats.heading import STATEMENT, Heading, skip_nothing
from tutor.formats.literal import COMMENT, STRING, Atom, Group, Item, Mapping, Parser
from tutor.formats.nested import NestedReader, atom, fields, is_node, read_kind
from tutor.formats.row import read_row, uniform
from tutor.model.stored import Draft, StoredTree
from tutor.model.tree import MIN
from tutor.system.errors import SourceError, TutorError
from tutor.system.text import printable, quoted

# `tree =`, `const tree: Tree =`, `int tree[2][2] =`
_DECLARATION = re.compile(r"[A-Za-z_$][\w$ \t\[\]<>.:*|]{0,80}?=\s*+")
_ARROW_LINE = re.compile(r"^[^\S\n]*\w+[^\S\n]*(?:->|→)[^\n]*\n\s*\w+[^\S\n]*(?:->|→|[:=])", re.M)
_LEAVES_LABEL = re.compile(r"(?i)[\w ]*(?:leaves|values|scores|utilities)(?:\[\d*\])? *[:=]\s*")


def read_text(text: str, source: str = "", branching: int | None = None) -> Document:
    """Read a tree in any form. An error names `source`, the line and the column."""
    collecting = gc.isenabled()
    gc.disable()  # millions of new objects and no cycles: collecting would only double the time
    try:
        return _read(re.sub(r"\n```\s*\Z", "", text) if "```" in text else text, branching)
    except SourceError as error:
        raise TutorError(located(error, text, source)) from None
    finally:
        if collecting:
            gc.enable()


def located(error: SourceError, text: str, source: str) -> str:
    """The message with its place, and the line with a caret under the fault."""
    prefix = printable(source)
    if error.offset is None:
        return f"{prefix}: {error}" if prefix else str(error)
    line_start = text.rfind("\n", 0, error.offset) + 1
    line, column = text.count("\n", 0, line_start) + 1, error.offset - line_start + 1
    start = max(line_start, error.offset - 40)
    excerpt = printable(text[start : start + 70].split("\n")[0])
    place = (f"{prefix}, " if prefix else "") + f"line {line}, column {column}"
    return f"{place}: {error}\n  {excerpt}\n  {' ' * (error.offset - start)}^"


def _respelled(text: str) -> str:
    """Other spellings of what the parser knows. Every character keeps its place."""
    if "float(" in text:
        python = r"""(-?)float\(['"]([-+]?inf(?:inity)?)['"]\)"""
        text = re.sub(python, lambda it: (it[1] + it[2]).ljust(len(it[0])), text, flags=re.I)
    if "−" in text or "–" in text:  # a PDF may put a space after its minus sign
        text = re.sub(r"([\[({,;][^\S\n]*+)([−–])([^\S\n]++)(?=[0-9∞])", r"\1\3\2", text)
    return " " + text[1:] if text.startswith("'(") else text  # Lisp's quote


def _read(text: str, branching: int | None) -> Document:
    start = skip_nothing(text, 0)
    if start == len(text):
        raise SourceError("There is no tree here: the text is empty.", None)
    if _ARROW_LINE.search(text, start, start + 2000) and not treefile.SIGNATURE.match(text, start):
        text = text.replace("->", ": ").replace("→", ":")  # every character keeps its place
    heading = Heading(text, start)
    start = heading.end
    if signature := treefile.SIGNATURE.match(text, start):
        size_check.refuse_if_too_many(
            text, treefile.header_end(text, signature), size_check.in_outline
        )
        document = treefile.read_treefile(text, signature)
    elif cs188.SIGNATURE.search(text, start, start + 100_000):
        size_check.refuse_if_too_many(text, start, size_check.in_cs188)
        document = cs188.read_cs188(text, start)
    else:
        text = _respelled(text)
        document = _Literals(text, branching).read(skip_nothing(text, start))
    return heading.applied_to(document)


class _Literals:
    """The forms that are made of brackets, names and numbers."""

    def __init__(self, text: str, branching: int | None) -> None:
        self._text = text
        self._branching = branching
        self._notes: list[str] = []
        self._title = ""
        self._is_leaves = False  # whether a label says so, as in `values = [...]`

    def read(self, start: int) -> Document:
        text = self._text
        label = _LEAVES_LABEL.match(text, start, start + 100)
        declaration = label or _DECLARATION.match(text, start)
        if declaration and not self._more_statements(declaration.end()):
            start, self._is_leaves = skip_nothing(text, declaration.end()), bool(label)
        head = text[start : start + 2000]
        if not head:
            raise SourceError("There is no tree after this '='.", len(text.rstrip()))
        is_bracketed, is_lines = head[0] in "[({", bool(STATEMENT.match(head))
        size_check.refuse_if_too_many(text, start, self._counter(head, is_bracketed, is_lines))
        parser = Parser(text, start)
        if parser.decimal_commas:
            self._notes.append("Semicolons separate the items, so 2,5 is read as 2.5.")
        if is_bracketed:
            root = self._bracketed(self._only_item(parser))
        elif is_lines:
            root = AdjacencyReader(self._notes).read(self._entries(parser))
        else:
            root = read_row(parser, self._branching, self._notes)
            self._branching = None
        if declaration and declaration[0].lower().strip(" =\n") == "min":
            root.kind = root.kind or MIN
        if self._branching:
            self._notes.append("--branching is ignored: it only shapes a row of leaves.")
        return Document(StoredTree(root), title=self._title, notes=tuple(self._notes))

    def _more_statements(self, at: int) -> bool:
        """Whether another `name =` or `name:` follows outside all brackets."""
        depth = 0
        sample = self._text[at : at + 200_000]
        for found in re.finditer(rf"(?<!\w)(?:{STRING})|{COMMENT}|[\[\](){{}}:=]", sample):
            mark = found[0]
            depth += (mark in ("[", "(", "{")) - (mark in ("]", ")", "}"))
            if mark in (":", "=") and depth == 0:
                return True
        return False

    def _counter(self, head: str, is_bracketed: bool, is_lines: bool) -> size_check.Counter:
        if is_bracketed and re.search(r"(?i)\b(?:children|value)\W?\s*:", head):
            return size_check.in_objects
        if is_lines or ":" in head:
            return size_check.in_adjacency
        if is_bracketed:
            return size_check.in_brackets
        return size_check.in_binary_row if self._branching in (None, 2) else size_check.in_row

    def _entries(self, parser: Parser) -> list[tuple[Atom, Item]]:
        if not (entries := statements(parser)):
            raise SourceError("There is no tree here.", parser.offset)
        return entries

    def _only_item(self, parser: Parser) -> Item:
        item = parser.item()
        parser.skip("line", "comma")
        if parser.kind == "open":
            problem = "There are two roots. Put one pair of brackets around the whole tree."
            raise SourceError(problem, parser.offset)
        if parser.kind in ("word", "string") and parser.token:
            problem = f"{quoted(parser.token[0])} comes after the end of the tree."
            raise SourceError(problem, parser.offset)
        if parser.kind != "end":
            raise parser.unexpected()
        return item

    def _bracketed(self, item: Item) -> Draft:
        if isinstance(item, Mapping) and not is_node(item):
            keys = {key.text.lower() for key, _ in item.pairs}
            if "tree" in keys and keys <= {"tree", "root", "title", "name", "source"}:
                return self._wrapped(fields(item))
            return AdjacencyReader(self._notes).read(item.pairs)
        root = NestedReader(self._notes).root(item)
        is_flat = root.children and not any(child.children for child in root.children)
        if (self._branching or self._is_leaves) and is_flat and isinstance(item, Group):
            if not self._branching:
                self._notes.append("This list of leaves is read as a binary tree: see --branching.")
            root = uniform(list(root.children), self._branching, item.offset)
            self._branching = None
        return root

    def _wrapped(self, given: dict[str, Item]) -> Draft:
        """`{"tree": ..., "root": "min", "title": ...}`"""
        inner = given["tree"]
        if isinstance(inner, Mapping) and not is_node(inner):
            root = AdjacencyReader(self._notes).read(inner.pairs)
        else:
            root = NestedReader(self._notes).root(inner)
        if "root" in given:
            root.kind = read_kind(atom(given["root"], "root"))
        if title := given.get("title", given.get("name")):
            self._title = printable(atom(title, "The title").text)
        return root
