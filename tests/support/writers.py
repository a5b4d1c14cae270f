"""Nested lists written out as courses keep them, by code that shares nothing with the readers."""

import json
from itertools import count


def random_lists(random, levels=3):
    """Ragged, with at least two moves at every node."""
    if not levels:
        return random.randint(-20, 20)
    depths = [
        levels - 1,
        *(random.choice([levels - 1, levels - 1, 0]) for _ in range(random.randint(1, 2))),
    ]
    random.shuffle(depths)
    return [random_lists(random, depth) for depth in depths]


def named(tree, numbers=None):
    """(name, value or None, children)"""
    numbers = numbers or count()
    name = "k" + "".join(chr(97 + int(digit)) for digit in str(next(numbers)))
    if isinstance(tree, list):
        return name, None, [named(child, numbers) for child in tree]
    return name, tree, []


def nodes(node, parent=None, depth=0):
    """(name, value, children's names, parent's name, depth), each before its children"""
    name, value, children = node
    yield name, value, [child[0] for child in children], parent, depth
    for child in children:
        yield from nodes(child, name, depth + 1)


def nested(leaf, inner, between=", "):
    def write(node, depth=0):
        name, value, children = node
        if not children:
            return leaf.format(name=name, value=value)
        below = between.join(write(child, depth + 1) for child in children)
        return inner.format(name=name, below=below, player=("max", "min")[depth % 2])

    return write


def by_line(leaf, inner, first="", last="", indent=""):
    def write(top):
        lines = []
        for name, value, children, parent, depth in nodes(top):
            facts = {
                "name": name,
                "value": value,
                "parent": parent or "",
                "children": ", ".join(children),
            }
            form = inner if children else leaf
            if parent or "{parent}" not in form:
                lines.append(
                    indent * depth + form.format(**facts, player=("MAX", "MIN")[depth % 2])
                )
        return "\n".join(filter(None, [first, *lines, last])) + "\n"

    return write


def listing(tee, corner, bar):
    def lines(node, own="", below=""):
        name, value, children = node
        yield own + (name if children else str(value))
        for child in children:
            is_last = child is children[-1]
            more = " " * len(bar) if is_last else bar
            yield from lines(child, below + (corner if is_last else tee), below + more)

    return lambda top: "\n".join(lines(top)) + "\n"


def around(before, write, after=""):
    return lambda top: before + write(top) + after


def edges(top):
    return [(parent, name) for name, _, _, parent, _ in nodes(top) if parent]


def values(top):
    return {name: value for name, value, children, _, _ in nodes(top) if not children}


def children(top):
    return {name: below for name, _, below, _, _ in nodes(top) if below}


def built_up(top):
    lines = [
        "class Node:",
        "    def __init__(self, name, value=None):",
        "        self.children = []",
        "",
    ]
    for name, value, _, parent, _ in nodes(top):
        lines.append(f"{name} = Node({name!r}, {value})")
        lines += [f"{parent}.children.append({name})"] if parent else []
    return "\n".join(lines) + "\n"


def notebook(*cells):
    """Return a Jupyter notebook with a cell of text, and then these cells of code."""
    text = {"cell_type": "markdown", "metadata": {}, "source": ["# Week 5"]}
    code = [{"cell_type": "code", "source": cell.splitlines(True)} for cell in cells]
    return json.dumps({"cells": [text, *code], "nbformat": 4}, indent=1)


def with_leaves_inline(leaf_form):
    """Return a writer of outlines in which a node with only leaves lists them on its own line."""

    def lines(node, depth=0):
        name, value, children = node
        indent = "  " * depth
        if not children:
            yield f"{indent}- {name}: {value}"
        elif depth and not any(below for _, _, below in children):
            leaves = [leaf_form.format(name=leaf[0], value=leaf[1]) for leaf in children]
            yield f"{indent}- {name} ({('Max', 'Min')[depth % 2]}): {', '.join(leaves)}"
        else:
            yield f"{indent}- {name}"
            for child in children:
                yield from lines(child, depth + 1)

    return lambda top: "\n".join(lines(top)) + "\n"


SCRIPT = "import math\n\n\ndef best(node, high):\n    return max(node) if high else min(node)\n\n\n"
WRITERS = {
    "outline": by_line("{value}", "{name}", indent="  "),
    "outline, named leaves": by_line("{name}: {value}", "{name} ({player})", indent="\t"),
    "outline, bullets": by_line("- {name} = {value}", "- {player} {name}", indent="  "),
    "outline, yaml": by_line("{name}: {value}", "{name}:", indent="  "),
    "outline, players": by_line("{value}", "{player}", indent="    "),
    "outline, leaves inline": with_leaves_inline("{name}({value})"),
    "outline, leaves inline with =": with_leaves_inline("{name} = {value}"),
    "listing": listing("├── ", "└── ", "│   "),
    "listing, short": listing("├─", "└─", "│ "),
    "listing, ascii": listing("|-- ", "`-- ", "|   "),
    "listing, one dash": listing("|-", "`-", "| "),
    "listing, two dashes": listing("|--", "+--", "|  "),
    "outline, tight bullets": by_line("-{value}", "-{name}", indent="  "),
    "listing, windows": listing("+---", "\\---", "|   "),
    "csv": by_line("{parent},{name},{value}", "{parent},{name},", "parent,child,value"),
    "csv, semicolons": by_line("{name};{parent};{value}", "{name};{parent};", "Node;Parent;Utility"),
    "csv, values first": by_line("{value},{name},{parent}", ",{name},{parent}", "value,child,parent"),
    "csv, no header": by_line("{parent},{name},{value}", "{parent},{name}"),
    "csv, bare leaves": by_line("{parent},{value}", "{parent},{name}", "from,to"),
    "csv, children": by_line("{name},,{value}", '{name},"{children}",', "id,children,value"),
    "csv, quoted": by_line('"{parent}","{value}"', '"{parent}","{name}"'),
    "tabs": by_line("{parent}\t{value}", "{parent}\t{name}"),
    "columns": by_line("{parent} {value}", "{parent} {name}"),
    "arrows": by_line("{parent} -> {name}\n{name} = {value}", "{parent} -> {name}"),
    "lines with players": by_line("{name} = {value}", "{name} ({player}): {children}"),
    "pairs": by_line("({parent}, {value}),", "({parent}, {name}),", "[", "]"),
    "pairs, one a line": by_line("({parent}, {value})", "({parent}, {name})"),
    "pairs and values": lambda top: f"edges = {edges(top)}\nvalues = {values(top)}\n",
    "pairs in json": lambda top: json.dumps({"edges": edges(top), "values": values(top)}),
    "prolog": by_line("staticval({name}, {value}).", "moves({name}, [{children}]).", "% facts"),
    "prolog, edges": by_line("edge({parent}, {name}). value({name}, {value}).", "edge({parent}, {name})."),
    "prolog, upward": by_line("child({name}, {parent}).\nleaf({name}, {value}).", "child({name}, {parent})."),
    "dot": by_line('{parent} -> {name}; {name} [label="{value}"];', "{parent} -> {name};", "digraph G {", "}"),
    "dot, undirected": by_line("{parent} -- {name}\n{name} [label={value}]", "{parent} -- {name}", "graph {", "}"),
    "mermaid": by_line("  {parent} --> {name}(({value}))", "  {parent} --> {name}(({player}))", "graph TD"),
    "mermaid, fenced": by_line('{parent} ---|go| {name}["{value}"];', "{parent} -- go --> {name};", "```mermaid\nflowchart LR", "```"),
    "forest": around("\\begin{forest}\n", nested("[${value}$]", "[{name} {below}]", "\n"), "\n\\end{forest}"),
    "forest, styled": around(
        "\\documentclass{article}\n\\begin{document}\n\\begin{forest} for tree={draw, l={[2]}}\n",
        nested("[{{{value}}}, circle]", "[, {player} {below}]", " "),
        "\n\\end{forest}\n\\end{document}\n",
    ),
    "qtree": around("\\Tree ", nested("{value}", "[.{name} {below} ]", " ")),
    "tikz": around(
        "\\begin{tikzpicture}\n\\",
        nested("node[draw] {{{value}}}", "node {{{name}}} child {{ {below} }}", " }\n child { "),
        ";\n\\end{tikzpicture}",
    ),
    "formula": nested("{value}", "{player}({below})"),
    "formula, braces": nested("{value}", "{player}{{{below}}}"),
    "tuples with None": nested('("{name}", {value})', '("{name}", None, {below})'),
    "triples": nested('("{name}", {value}, [])', '("{name}", None, [{below}])'),
    "value and children": nested("({value}, [])", "(0, [{below}])"),
    "None and children": nested("{value}", "(None, [{below}])"),
    "constructors": around("root = ", nested("Node({value})", "Node(0, [{below}])")),
    "constructors, keywords": nested("Node(value={value})", "Node('{name}', children=[{below}])"),
    "constructors, by player": around(SCRIPT + "t = ", nested("Leaf({value})", "{player}_node({below})")),
    "constructors, any names": nested("Tip({value})", "Fork({below})"),
    "constructors, one name": around("game = ", nested("Spot('{name}', {value})", "Spot('{name}', [{below}])")),
    "notebook": lambda top: notebook("%matplotlib inline\n" + SCRIPT, "tree = " + nested("{value}", "[{below}]")(top)),
    "built up": built_up,
    "script": around(SCRIPT + "tree = ", nested("{value}", "[{below}]"), "\nprint(best(tree, True))\n"),
    "script, two dicts": lambda top: f"{SCRIPT}tree = {children(top)}\nscore = {values(top)}\n",
    "node table": lambda top: repr({n: {"children": c, "value": v} for n, v, c, _, _ in nodes(top)}),
    "node table, tuples": lambda top: repr({n: (v, c) for n, v, c, _, _ in nodes(top)}),
    "node list": lambda top: json.dumps([{"id": n, "parent": p, "value": v} for n, v, _, p, _ in nodes(top)], indent=1),
    "json, other keys": nested('{{"score": {value}}}', '{{"player": "{player}", "kids": [{below}]}}'),
    "lisp": around("; a tree\n(define tree '", nested("{value}", "({below} ; 1 2\n)", " "), ")"),
}  # fmt: skip
