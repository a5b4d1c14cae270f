"""Reading a tree of eight times the size, in each family of forms; and DOT beside an outline."""

from statistics import median
from time import process_time

from benchmarks.rig import heading, report
from tests.support.writers import WRITERS, named
from tutor.formats.reading import read_text
from tutor.render.figures.forms import SOLVED, export

LEVELS = 11
FIGURE_LEVELS = 9
FORMS = (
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
)


def uniform(levels):
    return [uniform(levels - 1), uniform(levels - 1)] if levels else 7


def written(form, levels):
    return WRITERS[form](named(uniform(levels)))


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
    for form in FORMS:
        small, few = microseconds_a_node(written(form, LEVELS))
        large, many = microseconds_a_node(written(form, LEVELS + 3))
        report(f"{form.split(',')[0]}: {many:,} nodes, beside {few:,}", large, "µs", 1.5, small)
    outline, nodes = microseconds_a_node(written("outline", FIGURE_LEVELS), runs=15)
    figure = export(read_text(str(uniform(FIGURE_LEVELS))), "dot", SOLVED)
    for what, text in (("dot", written("dot", FIGURE_LEVELS)), ("our own figure", figure)):
        cost, _ = microseconds_a_node(text, runs=15)
        report(f"{what}: {nodes:,} nodes, beside an outline", cost, "µs", 5, outline)
