"""What the tutor costs on a slow link and on a shared server."""

import os
import select
from contextlib import ExitStack
from random import Random
from statistics import quantiles
from time import perf_counter as now
from time import sleep

from benchmarks.rig import Running, baseline_on, heading, report, tutor_on

LINK = 256_000 / 8  # bytes a second
REPEAT = 30  # keys a second


def lag_after_holding_a_key(command):
    """Return the milliseconds from the last of two seconds' keys to the last byte over the link."""
    with Running(command) as running:
        running.drain(1)
        due = [now() + number / REPEAT for number in range(2 * REPEAT)]
        last_key = last_byte = due[-1]
        while due or now() < last_byte + 1:
            while due and due[0] <= now():
                os.write(running.master, b"l")
                last_key = due.pop(0)
            if select.select([running.master], [], [], 0.001)[0]:
                sleep(len(os.read(running.master, 128)) / LINK)
                last_byte = now()
        return (last_byte - last_key) * 1000


def p95_with_copies(command, count, seconds):
    """Return the 95th percentile of key to paint, when many copies each get two keys a second."""
    random = Random(0)
    times = []
    with ExitStack() as stack:
        copies = [stack.enter_context(Running(command)) for _ in range(count)]
        copies[-1].drain(1)
        for copy in copies:
            copy.drain(0)
        due = {copy.master: now() + random.uniform(0, 0.5) for copy in copies}
        sent = {}
        answered = {}
        end = now() + seconds
        while now() < end:
            master = min(due, key=due.get)
            if due[master] <= now():
                if master in sent:
                    times.append(answered.pop(master, now()) - sent[master])
                sent[master] = now()
                due[master] += random.uniform(0.4, 0.6)
                os.write(master, b"l")
            for master in select.select(due, [], [], max(0, min(due.values()) - now()))[0]:
                os.read(master, 65536)
                answered[master] = now()
    return quantiles(times, n=20)[-1] * 1000


def main():
    heading()
    tutor = tutor_on(9)
    baseline = baseline_on(9)
    with Running(tutor) as ours, Running(baseline) as theirs:
        _, our_bytes = ours.steps(200)
        _, their_bytes = theirs.steps(200)
        report("Bytes a step, 1,023 nodes, beside the baseline", our_bytes, "B", 0.1, their_bytes)
        report("Sent in five idle seconds", ours.drain(5)[0], "B", 0)
    report("Lag after a held key at 256 kbit/s", lag_after_holding_a_key(tutor), "ms", 100)
    print(f"| The same, for the baseline | {lag_after_holding_a_key(baseline):,.0f} ms | | | |")
    one = p95_with_copies(tutor, 1, 30)
    thirty = p95_with_copies(tutor, 30, 15)
    report("p95 key to paint, 30 copies, beside one", thirty, "ms", 3, one)
