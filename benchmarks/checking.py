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


def survey():
    print("\n| Programs that are | Right | A fault | Could not be checked |\n|---|---|---|---|")
    for label in ("right", "faulty"):
        found = Counter(verdict(path.read_text("utf-8")) for path in (SURVEY / label).iterdir())
        print(f"| {label} | {found['right']} | {found['fault']} | {found['unchecked']} |")


def planted():
    print("\n| Family | Planted | Caught | Named rightly |\n|---|---|---|---|")
    for family, hosts in FAMILIES.items():
        found = [(each.name, faults(each.source)) for each in PLANTED if each.host in hosts]
        named = sum(any(f.mistake and name in f.mistake.name for f in own) for name, own in found)
        print(f"| {family} | {len(found)} | {sum(bool(own) for _, own in found)} | {named} |")


def a_class(size):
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


def padded_class(padding, size):
    """Return the command that checks one right program, after this many bytes of something else."""
    folder = Path(f"{padding} {size}")
    folder.mkdir()
    (folder / "ada.py").write_text(PADDINGS[padding](size) + MINIMAX)
    return [*TUTOR, "check", str(folder)]


def main():
    survey()
    planted()
    heading()
    thirty, one = a_class(30), a_class(1)
    large, unconfined = whole_runs(thirty, [*thirty, "--no-sandbox"], runs=3)
    small, small_unconfined = whole_runs(one, [*one, "--no-sandbox"])
    report("30 Berkeley agents, beside one", large, "ms", 30, small)
    report("30 agents confined, beside `--no-sandbox`", large, "ms", 1.2, unconfined)
    report("One agent confined, beside `--no-sandbox`", small, "ms", 1.2, small_unconfined)
    for padding in PADDINGS:
        long, short = (padded_class(padding, size) for size in (600_000, 60_000))
        large, small = whole_runs(long, short, runs=3)
        report(f"600 kB of {padding}, beside 60 kB", large, "ms", 10, small)
