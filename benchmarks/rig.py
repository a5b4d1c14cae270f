"""Programs on real ptys at 80x24, the trees to give them, and a way to print ratios."""

import fcntl
import json
import os
import select
import struct
import subprocess
import sys
import termios
from pathlib import Path
from statistics import median
from time import perf_counter as now

from tutor import api

TUTOR = [sys.executable, "-m", "tutor"]
EMPTY = [sys.executable, str(Path(__file__).with_name("baseline.py"))]


class Running:
    """A program on a pty. Creating one waits for its first frame, and times that."""

    def __init__(self, command):
        self.master, slave = os.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
        start = now()
        seen = b""
        self.process = subprocess.Popen(
            command,
            stdin=slave,
            stdout=slave,
            stderr=slave,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(slave)
        while b"step " not in seen:
            seen += os.read(self.master, 65536)
        self.first_frame = now() - start

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()
        os.close(self.master)

    def drain(self, quiet):
        """Read until nothing comes for a while; return the bytes and when the last one came."""
        size = 0
        last = now()
        while select.select([self.master], [], [], quiet)[0]:
            size += len(os.read(self.master, 65536))
            last = now()
        return size, last

    def press(self, keys, quiet=0.04):
        """Return the milliseconds from a key to its answer's last byte, and the answer's size."""
        start = now()
        os.write(self.master, keys.encode())
        select.select([self.master], [], [], 5)
        size, last = self.drain(quiet)
        return (last - start) * 1000, size

    def steps(self, count):
        """Take some steps, and return the median milliseconds and the mean bytes of a step."""
        self.drain(1)
        times, sizes = zip(*(self.press("l") for _ in range(count)), strict=True)
        return median(times), sum(sizes) / count

    def peak_megabytes(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) / 1024


def first_frames(*commands, runs=15):
    """Return each command's median milliseconds to its first frame, taking turns."""
    times = [[] for _ in commands]
    for _ in range(runs):
        for command, own in zip(commands, times, strict=True):
            with Running(command) as running:
                own.append(running.first_frame * 1000)
    return [median(own) for own in times]


def whole_runs(*commands, runs=9):
    """Return each command's median milliseconds from start to exit, taking turns."""
    times = [[] for _ in commands]
    for _ in range(runs):
        for command, own in zip(commands, times, strict=True):
            start = now()
            subprocess.run(command, check=True, capture_output=True)
            own.append((now() - start) * 1000)
    return [median(own) for own in times]


def tutor_on(levels):
    """Return the command that opens a random binary tree."""
    path = Path(f"{levels}.txt")
    path.write_bytes(subprocess.check_output([*TUTOR, "random", f"--levels={levels}", "--seed=1"]))
    return [*TUTOR, str(path)]


def baseline_on(levels):
    """Return the command that shows the same tree, steps and words in the baseline."""
    steps = []
    for step in api.trace(tutor_on(levels)[-1]):
        # The path of 0s and 1s, after a 1, is the node's number in breadth-first order from 1.
        node = int("".join(map(str, [1, *step["node"]["path"]])), 2) - 1
        panel = [f"step {step['step']}/", *step["working"], step["text"], step["line"] or ""]
        steps.append((node, f"{step['node']['name']} {step['v']}", "\n".join(panel)))
    parents = [(node - 1) // 2 for node in range(2 ** (levels + 1) - 1)]
    Path("baseline.json").write_text(json.dumps({"parents": parents, "steps": steps}))
    return [*EMPTY, "baseline.json"]


def heading():
    print("\n| Measure | Tutor | Beside | Ratio | Target |\n|---|---|---|---|---|")


def report(what, ours, unit, most, beside=None):
    """Print a row of a table. `most` is the target, which is a ratio if `beside` is given."""
    if beside is None:
        figure = ours
        other = ratio = ""
        target = f"≤ {most:g} {unit}"
    else:
        figure = ours / beside
        other = f"{beside:,.1f} {unit}"
        ratio = f"{figure:.2f}×" if figure >= 0.2 else f"{figure:.3f}×"
        target = f"≤ {most:g}×"
    verdict = "" if figure <= most else " MISSED"
    print(f"| {what} | {ours:,.1f} {unit} | {other} | {ratio} | {target}{verdict} |", flush=True)
