"""How many programs `check` can judge, how many mistakes it names, and how a class scales."""

from collections import Counter
from pathlib import Path

from benchmarks.rig import TUTOR, heading, report, whole_runs
from tests.support.checking import SURVEY, faults, verdict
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


def main():
    survey()
    planted()
    heading()
    large, small = whole_runs(a_class(30), a_class(1), runs=3)
    report("30 Berkeley agents, beside one", large, "ms", 30, small)
