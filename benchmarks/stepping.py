"""How fast the tutor starts and answers, and how much memory it takes."""

from statistics import median

from benchmarks.rig import (
    EMPTY,
    TUTOR,
    Running,
    baseline_on,
    first_frames,
    heading,
    report,
    tutor_on,
)
from tutor.formats.sources import example_names


def measure(command, count):
    """Return the median milliseconds of some steps, and the peak megabytes after them."""
    with Running(command) as running:
        return running.steps(count)[0], running.peak_megabytes()


def in_turns(one, other, count):
    """Return two commands' median milliseconds a step. They take turns, to meet the same load."""
    with Running(one) as first, Running(other) as second:
        first.drain(1)
        second.drain(1)
        times = [(first.press("l")[0], second.press("l")[0]) for _ in range(count)]
    return map(median, zip(*times, strict=True))


def main():
    heading()
    ours, baseline = in_turns(tutor_on(9), baseline_on(9), 200)
    report("Key to paint, 1,023 nodes, beside the baseline", ours, "ms", 0.5, baseline)
    small, _ = measure(tutor_on(4), 80)
    large, memory = measure(tutor_on(16), 200)
    report("Key to paint, 131,071 nodes, beside 31 nodes", large, "ms", 1.5, small)
    ours, empty = first_frames(TUTOR, EMPTY, runs=41)
    report("First frame, beside an empty Textual app", ours, "ms", 1.3, empty)
    most = max(measure([*TUTOR, name], 5)[1] for name in example_names())
    report("Peak memory, the worst of the examples", most, "MB", 60)
    report("Peak memory, 131,071 nodes", memory, "MB", 150)
