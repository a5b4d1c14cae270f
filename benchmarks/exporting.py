"""The size of a page of steps, and the time to export many steps beside one figure."""

import subprocess
from pathlib import Path

from benchmarks.rig import TUTOR, heading, report, whole_runs
from tutor import api

STEPS = 200
FEW_STEPS = 50


def random_tree(levels, seed=1):
    """Return the arguments that name an alpha-beta search of a random binary tree."""
    path = Path(f"{levels}-{seed}.txt")
    options = [f"--levels={levels}", f"--seed={seed}"]
    path.write_bytes(subprocess.check_output([*TUTOR, "random", *options]))
    return [str(path), "--algorithm", "alphabeta"]


def search_of_200_steps():
    """Return the arguments and the length of the first search of 32 leaves that is so long."""
    for seed in range(1, 100):
        arguments = random_tree(5, seed)
        length = len(list(api.trace(arguments[0], algorithm="alphabeta")))
        if length >= STEPS:
            return arguments, length
    raise RuntimeError("no search is long enough")


def export(arguments, name, *options):
    return [*TUTOR, "export", *arguments, *options, "-o", name, "--force"]


def kilobytes(arguments, steps):
    """Return the size of the page of these steps."""
    subprocess.run(export(arguments, "walk.html", "--steps", steps), check=True)
    return Path("walk.html").stat().st_size / 1000


def bytes_per_step(arguments, steps):
    """Return how much each step adds to a page, from the tenth to this one."""
    return 1000 * (kilobytes(arguments, f"1-{steps}") - kilobytes(arguments, "1-10")) / (steps - 10)


def main():
    heading()
    search, length = search_of_200_steps()
    chess = ["--game", "chess", "--depth", "2"]
    report(f"The page of {length} steps on 63 nodes", kilobytes(search, "all"), "kB", 300)
    report(f"The page of {STEPS} steps of chess", kilobytes(chess, f"1-{STEPS}"), "kB", 300)

    small = bytes_per_step(random_tree(3), FEW_STEPS)
    for levels in (5, 12):
        larger = bytes_per_step(random_tree(levels), FEW_STEPS)
        report(f"A step on {2 ** (levels + 1) - 1:,} nodes, beside 15", larger, "B", 1.5, small)
    large = random_tree(12)
    later, sooner = bytes_per_step(large, 2_000), bytes_per_step(large, STEPS)
    report(f"A step of 2,000, beside one of {STEPS}", later, "B", 1.5, sooner)

    for what, name, figure_name in (
        ("a web page", "walk.html", "one.svg"),
        ("PDF slides", "talk.pdf", "one.pdf"),
        ("Beamer frames", "talk.tex", "one.tex"),
        ("pictures", "slide.png", "one.png"),
    ):
        commands = export(search, name, "--steps", "all"), export(search, figure_name)
        many, one = whole_runs(*commands, runs=5)
        report(f"All {length} steps as {what}, beside one figure", many, "ms", 10, one)
