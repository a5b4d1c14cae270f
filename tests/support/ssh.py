"""A real OpenSSH server of a test's own, on loopback."""

import getpass
import os
import shutil
import socket
import subprocess
from pathlib import Path

import pytest

from tests.support.terminal import wait_until

SSHD = shutil.which("sshd", path=f"{os.environ['PATH']}:/usr/sbin")


@pytest.fixture
def ssh(tmp_path):
    """Yield the command that logs in to it, as the user who is running the tests."""
    if not (SSHD and shutil.which("ssh") and (os.getuid() or Path("/run/sshd").is_dir())):
        pytest.skip("needs OpenSSH's server and client (and, as root, the folder /run/sshd)")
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
        wait_until(Path("pid").exists)
        yield [
            *["ssh", "-t", "-F", "none", "-i", "user", "-p", str(port)],
            *["-oUserKnownHostsFile=known", "-oIdentitiesOnly=yes", "-oIdentityAgent=none"],
            f"{getpass.getuser()}@127.0.0.1",
        ]
    finally:
        server.terminate()
        server.wait()
