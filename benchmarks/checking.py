"""How many programs `check` can judge, how many mistakes it names, and what a class costs."""

from collections import Counter
from pathlib import Path

from benchmarks.rig import TUTOR, heading, report, whole_runs
from tests.support.checking import MINIMAX, SURVEY, faults, verdict
from tests.support.planted import PLANTED, host

FAMILIES = {
    "Nodes": ("nodes", "lists", "negamax", "expectimax"),
    "A row of values": ("row",),
    "Tic-tac-toe": ("cs50", "nine_cells"),
    "Berkeley CS188": ("berkeley", "berkeley_chance"),
    "AIMA": ("aima",),
}


def print_survey_table():
    """Print the verdicts on the programs that imitate public ones."""
    print("\n| Programs that are | Right | A fault | Could not be checked |\n|---|---|---|---|")
    for label in ("right", "faulty"):
        found = Counter(verdict(path.read_text("utf-8")) for path in (SURVEY / label).iterdir())
        print(f"| {label} | {found['right']} | {found['fault']} | {found['unchecked']} |")


def print_planted_table():
    """Print how many of the planted mistakes are caught, and how many are named."""
    print("\n| Family | Planted | Caught | Named rightly |\n|---|---|---|---|")
    for family, hosts in FAMILIES.items():
        programs = [program for program in PLANTED if program.host in hosts]
        caught_count = 0
        named_count = 0
        for program in programs:
            found = faults(program.source)
            if found:
                caught_count += 1
            if any(fault.mistake and program.mistake in fault.mistake.name for fault in found):
                named_count += 1
        print(f"| {family} | {len(programs)} | {caught_count} | {named_count} |")


def class_command(size):
    """Write a class of this many right Berkeley agents, and return the command that checks it."""
    Path(f"class{size}").mkdir()
    for number in range(size):
        Path(f"class{size}/{number}.py").write_text(host("berkeley"))
    return [*TUTOR, "check", f"class{size}"]


PADDINGS = {
    "blank lines": lambda size: "\n" * size,
    "functions": lambda size: "".join(
        f"def f{n:05}(x):\n    return f{n + 1:05}(x)\n" for n in range(size // 36)
    ),
}


def padded_class_command(padding, size):
    """Return the command that checks one right program, after this many bytes of something else."""
    folder = Path(f"{padding} {size}")
    folder.mkdir()
    (folder / "ada.py").write_text(PADDINGS[padding](size) + MINIMAX)
    return [*TUTOR, "check", str(folder)]


def main():
    print_survey_table()
    print_planted_table()
    heading()
    thirty = class_command(30)
    one = class_command(1)
    large, unconfined = whole_runs(thirty, [*thirty, "--no-sandbox"], runs=3)
    small, small_unconfined = whole_runs(one, [*one, "--no-sandbox"])
    report("30 Berkeley agents, beside one", large, "ms", 30, small)
    report("30 agents confined, beside `--no-sandbox`", large, "ms", 1.2, unconfined)
    report("One agent confined, beside `--no-sandbox`", small, "ms", 1.2, small_unconfined)
    for padding in PADDINGS:
        long, short = (padded_class_command(padding, size) for size in (600_000, 60_000))
        large, small = whole_runs(long, short, runs=3)
        report(f"600 kB of {padding}, beside 60 kB", large, "ms", 10, small)
