"""What a class of 100 costs the teacher of a live lab, and what each student is sent."""

import json
import os
import re
import selectors
import socket
from multiprocessing import Pipe, Process
from pathlib import Path
from statistics import mean, median, quantiles
from time import perf_counter as now

from benchmarks.rig import TUTOR, Running, heading, report, tutor_on
from tutor.classroom.live.messages import PING_INTERVAL, VERSION

CLASS_SIZE = 100
STEPS = 200
RIGHT = "\x1b[C"
PING = b'{"type":"Ping"}\n'


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def follow(port, code, stalled, orders):
    """Be a class of sockets that only read and ping. On each order, say what has been received.

    `stalled` more of them never read, and send pings as fast as the host will take them.
    """
    selector = selectors.DefaultSelector()
    clients = []
    for number in range(CLASS_SIZE + stalled):
        client = socket.create_connection(("127.0.0.1", port))
        hello = {"type": "Hello", "version": VERSION, "code": code, "name": f"s{number}"}
        client.sendall(json.dumps({**hello, "key": os.urandom(16).hex()}).encode() + b"\n")
        client.setblocking(False)
        clients.append(client)
    readers, flooders = clients[:CLASS_SIZE], clients[CLASS_SIZE:]
    for client in readers:
        selector.register(client, selectors.EVENT_READ)
    for client in flooders:
        selector.register(client, selectors.EVENT_WRITE)
    selector.register(orders, selectors.EVENT_READ)
    size = steps = 0
    last_step_time = last_ping = now()
    while True:
        for key, _events in selector.select(1):
            if key.fileobj is orders:
                orders.recv()
                orders.send((size, steps, last_step_time))
            elif key.events == selectors.EVENT_WRITE:
                key.fileobj.send(PING * 256)
            else:
                data = key.fileobj.recv(1 << 20)
                size += len(data)
                if count := data.count(b'"step":{'):
                    steps += count
                    last_step_time = now()
        if now() > last_ping + PING_INTERVAL:
            last_ping = now()
            for client in readers:
                client.send(PING)


def sharing(tree, name):
    """Return the command that shares a lecture on loopback, and its port."""
    port = free_port()
    return [*TUTOR, "present", tree, "--share", name, "--listen", f"127.0.0.1:{port}"], port


def code_of(name):
    journal = Path(os.environ["XDG_STATE_HOME"], "minimax-tutor", "labs", f"{name}.jsonl")
    return re.search(r'"code":"(\w+)"', journal.read_text())[1]


def measure(tree, stalled, quiet):
    """Step a lecture that has a class, and one that has none, in turn.

    Return the milliseconds of each one's steps, the bytes to a student for each step that reached
    them, and the milliseconds from each key until the last student had its step.
    """
    name = f"bench-{os.urandom(4).hex()}"
    command, port = sharing(tree, name)
    orders, their_end = Pipe()

    def received():
        orders.send(None)
        return orders.recv()

    with Running(command) as followed, Running(sharing(tree, f"{name}-alone")[0]) as alone:
        students = Process(target=follow, args=(port, code_of(name), stalled, their_end))
        students.start()
        try:
            while received()[1] < CLASS_SIZE:
                followed.drain(0.2)
            followed.drain(1)
            alone.drain(1)
            size_before, steps_before, _ = received()
            with_class, without, delays = [], [], []
            for _ in range(STEPS // 20):
                for _ in range(20):
                    start = now()
                    with_class.append(followed.press(RIGHT, quiet)[0])
                followed.drain(0.2)
                delays.append((received()[2] - start) * 1000)
                without += [alone.press(RIGHT, quiet)[0] for _ in range(20)]
            size, steps, _ = received()
        finally:
            students.kill()
            students.join()
    return with_class, without, (size - size_before) / (steps - steps_before), delays


def slowest_twentieth(times):
    return quantiles(times, n=20)[-1]


def main():
    heading()
    tree = tutor_on(9)[-1]
    with_class, without, size, delays = measure(tree, stalled=0, quiet=0.1)
    report("A step with 100 students, beside none", median(with_class), "ms", 1.5, median(without))
    report("Bytes to each student for a step", size, "B", 200)
    report("From the key until the last student has the step", mean(delays), "ms", 100)
    for stalled, label in ((0, "With the key held"), (10, "The same, with 10 more who flood")):
        with_class, without, _size, _delays = measure(tree, stalled, quiet=0.025)
        report(f"{label}, beside none", median(with_class), "ms", 1.5, median(without))
        slow, usual = slowest_twentieth(with_class), slowest_twentieth(without)
        report("Its p95, beside none", slow, "ms", 3, usual)
