"""The cost of reading a node: in small and large trees of each format, and in DOT and outlines."""

from statistics import median
from time import process_time

from benchmarks.rig import heading, report
from tests.support.writers import WRITERS, with_names
from tutor.formats.reading import read_text
from tutor.render.figures.export import SOLVED, export

LEVELS = 11
FIGURE_LEVELS = 9
FORMATS = (
    "outline",
    "csv",
    "pairs",
    "prolog",
    "forest",
    "dot",
    "mermaid",
    "constructors",
    "json, other keys",
    "lisp",
    "named brackets",
)


def binary_tree(levels):
    """Return a binary tree of this many levels, as nested lists."""
    return [binary_tree(levels - 1), binary_tree(levels - 1)] if levels else 7


def tree_text(format_name, levels):
    """Return the text of a binary tree of this many levels, in one of the writers' formats."""
    return WRITERS[format_name](with_names(binary_tree(levels)))


def microseconds_a_node(text, runs=3):
    """Return the median CPU time to read one node of the text, and the number of nodes."""
    times = []
    for _ in range(runs):
        start = process_time()
        nodes = len(read_text(text).tree)
        times.append((process_time() - start) * 1e6 / nodes)
    return median(times), nodes


def main():
    heading()
    for format_name in FORMATS:
        small_cost, small_nodes = microseconds_a_node(tree_text(format_name, LEVELS))
        large_cost, large_nodes = microseconds_a_node(tree_text(format_name, LEVELS + 3))
        report(
            f"{format_name.split(',')[0]}: {large_nodes:,} nodes, beside {small_nodes:,}",
            large_cost,
            "µs",
            1.5,
            small_cost,
        )
    outline_cost, nodes = microseconds_a_node(tree_text("outline", FIGURE_LEVELS), runs=15)
    figure = export(read_text(str(binary_tree(FIGURE_LEVELS))), "dot", SOLVED)
    for label, text in (("dot", tree_text("dot", FIGURE_LEVELS)), ("our own figure", figure)):
        cost, _ = microseconds_a_node(text, runs=15)
        report(f"{label}: {nodes:,} nodes, beside an outline", cost, "µs", 5, outline_cost)
