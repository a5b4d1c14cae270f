"""Making and marking a class of 300: beside one of 30, and beside the last release."""

import subprocess
from pathlib import Path
from shlex import join

from benchmarks.rig import TUTOR, heading, report, whole_runs

RELEASE = "22b2149"  # it is taken from this repository's history
WEEKS = {
    "with no assignment": ([], []),
    "`alphabeta`": (["--assignment=alphabeta"], []),
    "`alphabeta`, with PDFs and feedback": (
        ["--assignment=alphabeta", "--pdf"],
        ["--feedback=pages", "--force"],
    ),
}


def week_command(size, making, marking, tutor=TUTOR, folder="set"):
    """Return the command that makes a set of sheets, and marks its keys as if handed in."""
    Path(f"{size}.csv").write_text("\n".join(f"student{number}" for number in range(size)))
    out = f"{folder}-{size}"
    make = [*tutor, "worksheets", f"--roster={size}.csv", "--seed=1", f"--out={out}", "--force"]
    mark = [*tutor, "mark", f"{out}/keys", f"{out}/keys"]
    return ["sh", "-c", f"{join(make + making)} && {join(mark + marking)}"]


def released_tutor():
    """Unpack the release here, and return the command that runs it."""
    project = Path(__file__).parent.parent
    archive = subprocess.check_output(["git", "archive", "--prefix=release/", RELEASE], cwd=project)
    subprocess.run(["tar", "x"], input=archive, check=True)
    return ["env", "PYTHONPATH=release", *TUTOR]


def main():
    heading()
    options = WEEKS["`alphabeta`"]
    released = week_command(300, *options, tutor=released_tutor(), folder="released")
    ours, theirs = whole_runs(week_command(300, *options), released, runs=3)
    report(f"300 sheets of `alphabeta`, beside release {RELEASE}", ours, "ms", 0.33, theirs)
    for name, options in WEEKS.items():
        large, small = whole_runs(week_command(300, *options), week_command(30, *options), runs=3)
        report(f"300 sheets beside 30, {name}", large, "ms", 10, small)
