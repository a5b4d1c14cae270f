"""Through a real OpenSSH server of the test's own, on loopback."""

import shlex
import subprocess
from pathlib import Path

from tests.support.terminal import TUTOR, Terminal, wait_until


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True)
    return state.stdout.strip()[:1] not in ("", "Z")


def test_a_killed_client_can_reconnect_and_resume(ssh, tmp_path):
    tutor = shlex.join(["env", "LC_ALL=C.UTF-8", f"XDG_STATE_HOME={tmp_path}/state", *TUTOR])
    with Terminal(f"echo $$ > {tmp_path}/tutor; exec {tutor} deep-cut", command=ssh) as terminal:
        terminal.expect("step 1/").send("c").expect("yes: cut").drain()
        before = terminal.lines[:20]
        terminal.process.kill()
    wait_until(lambda: not is_running(Path("tutor").read_text().strip()))
    with Terminal(f"{tutor} --resume", command=ssh) as terminal:
        terminal.expect("Resumed").until(lambda: terminal.lines[:20] == before)
        assert terminal.send("q").status() == 0
