"""The time to find the conditions on several unknowns, beside a plain `solve` of one shape."""

import subprocess
from random import Random
from time import perf_counter as now

from benchmarks.rig import TUTOR, heading, report, whole_runs

TREES = 12  # of each kind, of which the slowest is reported


def tree_text(shape, leaves):
    """Return a tree of this shape in brackets, with these leaves from the left."""
    items = [str(leaf) for leaf in leaves]
    for branching in reversed(shape):
        starts = range(0, len(items), branching)
        items = [f"[{','.join(items[start : start + branching])}]" for start in starts]
    return items[0]


def solve(shape, leaves):
    return [*TUTOR, "solve", tree_text(shape, leaves), "--json"]


def leaves_with_letters(random, count, letters):
    """Return random leaves, of which these letters take the place of some."""
    leaves = [*letters, *(random.randint(-20, 20) for _ in range(count - len(letters)))]
    return random.sample(leaves, count)


def slowest(shape, count, letters):
    """Return the milliseconds of the slowest of some trees with letters, and of a plain tree."""
    commands = [
        solve(shape, leaves_with_letters(Random(seed), count, letters)) for seed in range(TREES)
    ]
    plain, *times = whole_runs(
        solve(shape, leaves_with_letters(Random(0), count, [])), *commands, runs=5
    )
    return max(times), plain


def refusal_time(command):
    """Return the least milliseconds in which a command is refused, in five runs."""
    times = []
    for _ in range(5):
        start = now()
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        times.append((now() - start) * 1000)
        if "--let" not in result.stderr:
            raise RuntimeError("the tree was not refused")
    return min(times)


def main():
    heading()
    numbered = [f"V{number}" for number in range(1, 1025)]
    for what, shape, count, letters in (
        ("27 leaves, 8 of them letters", (3, 3, 3), 27, list("ABCDEFGH")),
        ("27 leaves, with 8 letters three times each", (3, 3, 3), 27, list("ABCDEFGH") * 3),
        ("27 leaves, all different letters", (3, 3, 3), 27, numbered[:27]),
    ):
        with_letters, plain = slowest(shape, count, letters)
        report(f"{what}, beside numbers", with_letters, "ms", 5, plain)
    with_letters, plain = slowest((2,) * 7, 128, numbered[:128])
    report("The limit: 128 different letters, beside numbers", with_letters, "ms", 10, plain)
    (plain,) = whole_runs(solve((2,) * 10, range(1024)))
    refusal = refusal_time(solve((2,) * 10, numbered))
    report("Refusing 1,024 letters, beside solving numbers", refusal, "ms", 2, plain)
