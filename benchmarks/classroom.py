"""Making and marking a class of 300, beside one of 30."""

from pathlib import Path
from shlex import join

from benchmarks.rig import TUTOR, heading, report, whole_runs


def week(size):
    Path(f"{size}.csv").write_text("\n".join(f"student{number}" for number in range(size)))
    make = [*TUTOR, "worksheets", f"--roster={size}.csv", "--seed=1", f"--out={size}", "--force"]
    return ["sh", "-c", f"{join(make)} && {join([*TUTOR, 'mark', *[f'{size}/keys'] * 2])}"]


def main():
    heading()
    large, small = whole_runs(week(300), week(30), runs=3)
    report("Making and marking 300 sheets, beside 30", large, "ms", 10, small)
