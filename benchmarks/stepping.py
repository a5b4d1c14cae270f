"""How fast the tutor starts and answers, and how much memory it takes."""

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
    with Running(command) as running:
        return running.steps(count)[0], running.peak_megabytes()


def main():
    heading()
    ours, baseline = measure(tutor_on(9), 200)[0], measure(baseline_on(9), 200)[0]
    report("Key to paint, 1,023 nodes, beside the baseline", ours, "ms", 0.6, baseline)
    small, (large, memory) = measure(tutor_on(4), 80)[0], measure(tutor_on(16), 200)
    report("Key to paint, 131,071 nodes, beside 31 nodes", large, "ms", 1.5, small)
    ours, empty = first_frames(TUTOR, EMPTY)
    report("First frame, beside an empty Textual app", ours, "ms", 1.5, empty)
    most = max(measure([*TUTOR, name], 5)[1] for name in example_names())
    report("Peak memory, the worst of the examples", most, "MB", 60)
    report("Peak memory, 131,071 nodes", memory, "MB", 150)
