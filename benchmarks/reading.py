"""Reading a tree of eight times the size, in each family of forms."""

from statistics import median
from time import perf_counter

from benchmarks.rig import heading, report
from tests.support.writers import WRITERS, named
from tutor.formats.reading import read_text

LEVELS = {"outline": 11, "csv": 11, "pairs": 11, "prolog": 11, "forest": 11, "dot": 6}
LEVELS |= {"constructors": 11, "json, other keys": 11, "lisp": 11}


def uniform(levels):
    return [uniform(levels - 1), uniform(levels - 1)] if levels else 7


def microseconds_a_node(form, levels):
    text, times = WRITERS[form](named(uniform(levels))), []
    for _ in range(3):
        start = perf_counter()
        nodes = len(read_text(text).tree)
        times.append((perf_counter() - start) * 1e6 / nodes)
    return median(times), nodes


def main():
    heading()
    for form, levels in LEVELS.items():
        small, few = microseconds_a_node(form, levels)
        large, many = microseconds_a_node(form, levels + 3)
        report(f"{form.split(',')[0]}: {many:,} nodes, beside {few:,}", large, "µs", 1.5, small)
