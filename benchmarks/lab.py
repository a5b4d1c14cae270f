"""What a class of 100 costs the teacher of a live lab, and what each student is sent."""

import json
import os
import re
import selectors
import socket
from contextlib import suppress
from multiprocessing import Pipe, Process
from pathlib import Path
from random import Random
from statistics import median, quantiles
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


def connect(port, code, name):
    client = socket.create_connection(("127.0.0.1", port))
    hello = {"type": "Hello", "version": VERSION, "code": code, "name": name, "takes_seat": True}
    client.sendall(json.dumps({**hello, "key": name * 16}).encode() + b"\n")
    return client


def misbehave(port, code):
    """Be ten students who never read and never stop sending, and one who keeps joining again."""
    flooders = [connect(port, code, f"flood{number}") for number in range(10)]
    while True:
        for client in flooders:
            with suppress(BlockingIOError):
                client.send(PING * 256, socket.MSG_DONTWAIT)
        with connect(port, code, "restless") as client:
            client.recv(1)


def follow(port, code, orders):
    """Be a class of sockets that only read and ping. On each order, say what has been received."""
    selector = selectors.DefaultSelector()
    readers = [connect(port, code, f"s{number}") for number in range(CLASS_SIZE)]
    for source in (*readers, orders):
        selector.register(source, selectors.EVENT_READ)
    size = steps = 0
    last_step_time = last_ping = now()
    while True:
        for key, _events in selector.select(1):
            if key.fileobj is orders:
                orders.recv()
                orders.send((size, steps, last_step_time))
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


def measure(tree, has_trouble):
    """Step a lecture that has a class, and one that has none, in turn.

    Return the milliseconds of each one's steps, the bytes to a student for each step that reached
    them, and the milliseconds from each key until the last student had its step.
    """
    name = f"bench-{os.urandom(4).hex()}"
    command, port = sharing(tree, name)
    orders, their_end = Pipe()
    random = Random(1)

    def received():
        orders.send(None)
        return orders.recv()

    with Running(command) as followed, Running(sharing(tree, f"{name}-alone")[0]) as alone:
        students = [Process(target=follow, args=(port, code_of(name), their_end))]
        if has_trouble:
            students.append(Process(target=misbehave, args=(port, code_of(name))))
        for process in students:
            process.start()
        try:
            while received()[1] < CLASS_SIZE:
                followed.drain(0.2)
            followed.drain(1)
            alone.drain(1)
            size_before, steps_before, _ = received()
            with_class, without, delays = [], [], []
            for _ in range(STEPS // 20):
                gaps = [random.uniform(0.01, 0.04) for _ in range(20)]
                for gap in gaps:
                    start = now()
                    with_class.append(followed.press(RIGHT, gap)[0])
                followed.drain(0.2)
                delays.append((received()[2] - start) * 1000)
                without += [alone.press(RIGHT, gap)[0] for gap in gaps]
            size, steps, _ = received()
        finally:
            for process in students:
                process.kill()
                process.join()
    return with_class, without, (size - size_before) / (steps - steps_before), delays


def slowest_twentieth(times):
    return quantiles(times, n=20)[-1]


def main():
    heading()
    tree = tutor_on(9)[-1]
    with_class, without, size, delays = measure(tree, has_trouble=False)
    report("A step with 100 students, beside none", median(with_class), "ms", 1.5, median(without))
    slow, usual = slowest_twentieth(with_class), slowest_twentieth(without)
    report("Its p95, beside none", slow, "ms", 2, usual)
    report("Bytes to each student for a step", size, "B", 200)
    with_class, without, _size, troubled_delays = measure(tree, has_trouble=True)
    report("A step with 11 more who misbehave", median(with_class), "ms", 1.5, median(without))
    label = "Until the last of the 100 has a step, beside that without them"
    report(label, median(troubled_delays), "ms", 1.5, median(delays))
