"""Through a real OpenSSH server of the test's own, on loopback."""

import getpass
import os
import shlex
import shutil
import socket
import subprocess
import time
from pathlib import Path

import pytest

from tests.support.terminal import PATIENCE, TUTOR, Terminal

SSHD = shutil.which("sshd", path=f"{os.environ['PATH']}:/usr/sbin")
pytestmark = pytest.mark.skipif(
    not (SSHD and shutil.which("ssh") and (os.getuid() or Path("/run/sshd").is_dir())),
    reason="needs OpenSSH's server and client (and, as root, the folder /run/sshd)",
)


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.fixture
def ssh(tmp_path):
    for key in ("host", "user"):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key], check=True)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    Path("config").write_text(
        f"ListenAddress 127.0.0.1:{port}\nHostKey {tmp_path}/host\nPidFile {tmp_path}/pid\n"
        f"AuthorizedKeysFile {tmp_path}/user.pub\nStrictModes no\nUsePAM no\n"
        "PasswordAuthentication no\nKbdInteractiveAuthentication no\n"
    )
    Path("known").write_text(f"[127.0.0.1]:{port} {Path('host.pub').read_text()}")
    server = subprocess.Popen([SSHD, "-D", "-e", "-f", tmp_path / "config"])
    try:
        wait_for(Path("pid").exists)
        yield [
            *["ssh", "-t", "-F", "none", "-i", "user", "-p", str(port)],
            *["-oUserKnownHostsFile=known", "-oIdentitiesOnly=yes", "-oIdentityAgent=none"],
            f"{getpass.getuser()}@127.0.0.1",
        ]
    finally:
        server.terminate()
        server.wait()


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True)
    return state.stdout.strip()[:1] not in ("", "Z")


def test_a_killed_client_can_reconnect_and_resume(ssh, tmp_path):
    tutor = shlex.join(["env", "LC_ALL=C.UTF-8", f"XDG_STATE_HOME={tmp_path}/state", *TUTOR])
    with Terminal(f"echo $$ > {tmp_path}/tutor; exec {tutor} deep-cut", command=ssh) as terminal:
        terminal.expect("step 1/").send("c").expect("yes: cut").drain()
        before = terminal.lines[:20]
        terminal.process.kill()
    wait_for(lambda: not is_running(Path("tutor").read_text().strip()))
    with Terminal(f"{tutor} --resume", command=ssh) as terminal:
        terminal.expect("Resumed").until(lambda: terminal.lines[:20] == before)
        assert terminal.send("q").status() == 0
