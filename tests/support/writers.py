"""Writers for each format that courses keep trees in. They share no code with the readers."""

import json
from itertools import count


def random_lists(random, levels=3):
    """Return a ragged tree as nested lists, with at least two moves at every node."""
    if not levels:
        return random.randint(-20, 20)
    depths = [
        levels - 1,
        *(random.choice([levels - 1, levels - 1, 0]) for _ in range(random.randint(1, 2))),
    ]
    random.shuffle(depths)
    return [random_lists(random, depth) for depth in depths]


def with_names(tree, numbers=None):
    """Return nested lists as the tuples that writers take: (name, value or None, children)."""
    numbers = numbers or count()
    name = "k" + "".join(chr(97 + int(digit)) for digit in str(next(numbers)))
    if isinstance(tree, list):
        return name, None, [with_names(child, numbers) for child in tree]
    return name, tree, []


def walk_nodes(node, parent=None, depth=0):
    """Yield (name, value, children's names, parent's name, depth) for each node, in preorder."""
    name, value, children = node
    yield name, value, [child[0] for child in children], parent, depth
    for child in children:
        yield from walk_nodes(child, name, depth + 1)


def nested_writer(leaf, inner, between=", "):
    """Return a writer that fills one template for leaves, and another around a node's children."""

    def write(node, depth=0):
        name, value, children = node
        if not children:
            return leaf.format(name=name, value=value)
        below = between.join(write(child, depth + 1) for child in children)
        return inner.format(name=name, below=below, player=("max", "min")[depth % 2])

    return write


def line_writer(leaf, inner, first="", last="", indent=""):
    """Return a writer that fills a template for each node, a line each.

    The root is left out if its template needs a parent.
    """

    def write(root):
        lines = []
        for name, value, children, parent, depth in walk_nodes(root):
            fields = {
                "name": name,
                "value": value,
                "parent": parent or "",
                "children": ", ".join(children),
            }
            template = inner if children else leaf
            if parent or "{parent}" not in template:
                lines.append(
                    indent * depth + template.format(**fields, player=("MAX", "MIN")[depth % 2])
                )
        return "\n".join(filter(None, [first, *lines, last])) + "\n"

    return write


def listing_writer(tee, corner, bar):
    """Return a writer of outlines that are drawn as a directory listing is."""

    def lines(node, prefix="", below=""):
        name, value, children = node
        yield prefix + (name if children else str(value))
        for child in children:
            is_last = child is children[-1]
            more = " " * len(bar) if is_last else bar
            yield from lines(child, below + (corner if is_last else tee), below + more)

    return lambda root: "\n".join(lines(root)) + "\n"


def wrapped_writer(before, write, after=""):
    """Return a writer that puts fixed text before and after what another writes."""
    return lambda root: before + write(root) + after


def edge_list(root):
    return [(parent, name) for name, _, _, parent, _ in walk_nodes(root) if parent]


def leaf_values(root):
    return {name: value for name, value, children, _, _ in walk_nodes(root) if not children}


def children_by_name(root):
    return {name: below for name, _, below, _, _ in walk_nodes(root) if below}


def write_appending_script(root):
    """Return a script that makes the nodes one by one, and appends each to its parent."""
    lines = [
        "class Node:",
        "    def __init__(self, name, value=None):",
        "        self.children = []",
        "",
    ]
    for name, value, _, parent, _ in walk_nodes(root):
        lines.append(f"{name} = Node({name!r}, {value})")
        lines += [f"{parent}.children.append({name})"] if parent else []
    return "\n".join(lines) + "\n"


def notebook(*cells):
    """Return a Jupyter notebook with a cell of text, and then these cells of code."""
    text = {"cell_type": "markdown", "metadata": {}, "source": ["# Week 5"]}
    code = [{"cell_type": "code", "source": cell.splitlines(True)} for cell in cells]
    return json.dumps({"cells": [text, *code], "nbformat": 4}, indent=1)


def inline_leaves_writer(leaf_template):
    """Return a writer of outlines in which a node with only leaves lists them on its own line."""

    def lines(node, depth=0):
        name, value, children = node
        indent = "  " * depth
        if not children:
            yield f"{indent}- {name}: {value}"
        elif depth and not any(below for _, _, below in children):
            leaves = [leaf_template.format(name=leaf[0], value=leaf[1]) for leaf in children]
            yield f"{indent}- {name} ({('Max', 'Min')[depth % 2]}): {', '.join(leaves)}"
        else:
            yield f"{indent}- {name}"
            for child in children:
                yield from lines(child, depth + 1)

    return lambda root: "\n".join(lines(root)) + "\n"


SCRIPT = "import math\n\n\ndef best(node, high):\n    return max(node) if high else min(node)\n\n\n"
WRITERS = {
    "outline": line_writer("{value}", "{name}", indent="  "),
    "outline, named leaves": line_writer("{name}: {value}", "{name} ({player})", indent="\t"),
    "outline, bullets": line_writer("- {name} = {value}", "- {player} {name}", indent="  "),
    "outline, yaml": line_writer("{name}: {value}", "{name}:", indent="  "),
    "outline, players": line_writer("{value}", "{player}", indent="    "),
    "outline, leaves inline": inline_leaves_writer("{name}({value})"),
    "outline, leaves inline with =": inline_leaves_writer("{name} = {value}"),
    "listing": listing_writer("├── ", "└── ", "│   "),
    "listing, short": listing_writer("├─", "└─", "│ "),
    "listing, ascii": listing_writer("|-- ", "`-- ", "|   "),
    "listing, one dash": listing_writer("|-", "`-", "| "),
    "listing, two dashes": listing_writer("|--", "+--", "|  "),
    "outline, tight bullets": line_writer("-{value}", "-{name}", indent="  "),
    "listing, windows": listing_writer("+---", "\\---", "|   "),
    "csv": line_writer("{parent},{name},{value}", "{parent},{name},", "parent,child,value"),
    "csv, semicolons": line_writer("{name};{parent};{value}", "{name};{parent};", "Node;Parent;Utility"),
    "csv, values first": line_writer("{value},{name},{parent}", ",{name},{parent}", "value,child,parent"),
    "csv, no header": line_writer("{parent},{name},{value}", "{parent},{name}"),
    "csv, bare leaves": line_writer("{parent},{value}", "{parent},{name}", "from,to"),
    "csv, children": line_writer("{name},,{value}", '{name},"{children}",', "id,children,value"),
    "csv, quoted": line_writer('"{parent}","{value}"', '"{parent}","{name}"'),
    "tabs": line_writer("{parent}\t{value}", "{parent}\t{name}"),
    "columns": line_writer("{parent} {value}", "{parent} {name}"),
    "arrows": line_writer("{parent} -> {name}\n{name} = {value}", "{parent} -> {name}"),
    "lines with players": line_writer("{name} = {value}", "{name} ({player}): {children}"),
    "pairs": line_writer("({parent}, {value}),", "({parent}, {name}),", "[", "]"),
    "pairs, one a line": line_writer("({parent}, {value})", "({parent}, {name})"),
    "pairs and values": lambda root: f"edges = {edge_list(root)}\nvalues = {leaf_values(root)}\n",
    "pairs in json": lambda root: json.dumps({"edges": edge_list(root), "values": leaf_values(root)}),
    "prolog": line_writer("staticval({name}, {value}).", "moves({name}, [{children}]).", "% facts"),
    "prolog, edges": line_writer("edge({parent}, {name}). value({name}, {value}).", "edge({parent}, {name})."),
    "prolog, upward": line_writer("child({name}, {parent}).\nleaf({name}, {value}).", "child({name}, {parent})."),
    "dot": line_writer('{parent} -> {name}; {name} [label="{value}"];', "{parent} -> {name};", "digraph G {", "}"),
    "dot, undirected": line_writer("{parent} -- {name}\n{name} [label={value}]", "{parent} -- {name}", "graph {", "}"),
    "mermaid": line_writer("  {parent} --> {name}(({value}))", "  {parent} --> {name}(({player}))", "graph TD"),
    "mermaid, fenced": line_writer('{parent} ---|go| {name}["{value}"];', "{parent} -- go --> {name};", "```mermaid\nflowchart LR", "```"),
    "forest": wrapped_writer("\\begin{forest}\n", nested_writer("[${value}$]", "[{name} {below}]", "\n"), "\n\\end{forest}"),
    "forest, styled": wrapped_writer(
        "\\documentclass{article}\n\\begin{document}\n\\begin{forest} for tree={draw, l={[2]}}\n",
        nested_writer("[{{{value}}}, circle]", "[, {player} {below}]", " "),
        "\n\\end{forest}\n\\end{document}\n",
    ),
    "qtree": wrapped_writer("\\Tree ", nested_writer("{value}", "[.{name} {below} ]", " ")),
    "tikz": wrapped_writer(
        "\\begin{tikzpicture}\n\\",
        nested_writer("node[draw] {{{value}}}", "node {{{name}}} child {{ {below} }}", " }\n child { "),
        ";\n\\end{tikzpicture}",
    ),
    "formula": nested_writer("{value}", "{player}({below})"),
    "named brackets": nested_writer("{value}", "{name}({below})", ","),
    "named brackets, spaces": nested_writer("{name}={value}", "{player} {name}({below})", " "),
    "named brackets, square": nested_writer("{name}[{value}]", "{name}[{below}]"),
    "formula, braces": nested_writer("{value}", "{player}{{{below}}}"),
    "tuples with None": nested_writer('("{name}", {value})', '("{name}", None, {below})'),
    "triples": nested_writer('("{name}", {value}, [])', '("{name}", None, [{below}])'),
    "value and children": nested_writer("({value}, [])", "(0, [{below}])"),
    "None and children": nested_writer("{value}", "(None, [{below}])"),
    "constructors": wrapped_writer("root = ", nested_writer("Node({value})", "Node(0, [{below}])")),
    "constructors, keywords": nested_writer("Node(value={value})", "Node('{name}', children=[{below}])"),
    "constructors, by player": wrapped_writer(SCRIPT + "t = ", nested_writer("Leaf({value})", "{player}_node({below})")),
    "constructors, any names": nested_writer("Tip({value})", "Fork({below})"),
    "constructors, one name": wrapped_writer("game = ", nested_writer("Spot('{name}', {value})", "Spot('{name}', [{below}])")),
    "notebook": lambda root: notebook("%matplotlib inline\n" + SCRIPT, "tree = " + nested_writer("{value}", "[{below}]")(root)),
    "built up": write_appending_script,
    "script": wrapped_writer(SCRIPT + "tree = ", nested_writer("{value}", "[{below}]"), "\nprint(best(tree, True))\n"),
    "script, two dicts": lambda root: f"{SCRIPT}tree = {children_by_name(root)}\nscore = {leaf_values(root)}\n",
    "node table": lambda root: repr({n: {"children": c, "value": v} for n, v, c, _, _ in walk_nodes(root)}),
    "node table, tuples": lambda root: repr({n: (v, c) for n, v, c, _, _ in walk_nodes(root)}),
    "node list": lambda root: json.dumps([{"id": n, "parent": p, "value": v} for n, v, _, p, _ in walk_nodes(root)], indent=1),
    "json, other keys": nested_writer('{{"score": {value}}}', '{{"player": "{player}", "kids": [{below}]}}'),
    "lisp": wrapped_writer("; a tree\n(define tree '", nested_writer("{value}", "({below} ; 1 2\n)", " "), ")"),
}  # fmt: skip


def as_formula(tree, node=0):
    """Return a tree without its names, as in `max(min median(2, A), chance(p: 1, 1 - p: 2))`.

    A rule that names a child is written with that child's place, as `fixed#2`.
    """
    text = tree.leaf_text(node)
    if children := tree.children(node):
        text = tree.turn_at(node).value
        if rule := tree.rules.get(node):
            names_a_child = rule.child in children
            place = children.index(rule.child) + 1 if names_a_child else None
            text += f" {rule.keyword}#{place}" if names_a_child else f" {rule.text(tree)}"
        text += f"({', '.join(as_formula(tree, child) for child in children)})"
    return f"{tree.probability_text(node)}: {text}" if node in tree.given_probabilities else text
