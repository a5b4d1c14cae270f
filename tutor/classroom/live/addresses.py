"""Where a lab listens, and who is at the other end of a connection."""

import errno
import getpass
import os
import re
import socket
import struct
import sys
from typing import NamedTuple

from tutor.system.errors import TutorError, reason
from tutor.system.text import quoted

HAS_LOCAL_LABS = sys.platform == "linux"  # only Linux has the abstract sockets that they use

_LAB_NAME = re.compile(r"[a-z0-9][a-z0-9._-]{0,39}")
_HOST_AND_PORT = re.compile(r"(?:\[([0-9A-Fa-f:.]+)\]|([A-Za-z0-9._-]{1,253})):([0-9]{1,5})")
_EVERY_INTERFACE = ("0.0.0.0", "::")
_CREDENTIALS = struct.Struct("iII")  # a process, a user and a group, as SO_PEERCRED gives them
_BACKLOG = 512  # a whole class connects at once when a lab is resumed


class NetworkAddress(NamedTuple):
    """A host and a TCP port."""

    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    def for_students(self) -> "NetworkAddress":
        """Return the address to join, for a host that listens on this one."""
        return self._replace(host=socket.gethostname()) if self.host in _EVERY_INTERFACE else self


class LocalPeer(NamedTuple):
    """The process at the other end of a Unix socket, as the kernel gives it."""

    process_id: int
    user_id: int

    @property
    def account(self) -> str:
        """The name of its account; or the number, if that has no name."""
        import pwd  # Windows has no such module

        try:
            return pwd.getpwuid(self.user_id).pw_name
        except KeyError:
            return str(self.user_id)


class LabInUseError(TutorError):
    """A lab of the same name is running on this machine."""

    def __init__(self, name: str, holder: LocalPeer) -> None:
        self.holder = holder
        self.is_own = holder.user_id == os.getuid()
        whose = f"process {holder.process_id}" if self.is_own else f"account {holder.account}"
        super().__init__(f"A lab called {name} is running already ({whose}). Choose another name.")


def own_account() -> str:
    """Return the name of the user's account, or `unknown` if it has none."""
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "unknown"


def read_lab_name(text: str) -> str:
    """Return a lab's name in lower case. Raise TutorError if it cannot be one."""
    name = text.strip().lower()
    if not _LAB_NAME.fullmatch(name):
        raise TutorError(
            f"{quoted(text)} cannot be a lab's name. Use one word of up to 40 letters, digits and "
            "hyphens, such as week3."
        )
    return name


def read_network_address(text: str) -> NetworkAddress:
    """Return the address in `HOST:PORT`. Raise TutorError if the text is not one."""
    match = _HOST_AND_PORT.fullmatch(text.strip())
    if not match or not 0 < int(match[3]) < 2**16:
        raise TutorError(
            f"{quoted(text)} is not HOST:PORT, as in 192.168.1.20:7000. A port is from 1 to 65535."
        )
    return NetworkAddress(match[1] or match[2], int(match[3]))


def local_address(name: str) -> str:
    """Return the address of a lab's Unix socket.

    It is abstract: it has no file to protect or to leave behind, and every account can reach it.
    """
    return f"\0minimax-tutor/lab/{name}"


def local_peer(connection: socket.socket) -> LocalPeer:
    """Return the process at the other end of a connected Unix socket."""
    data = connection.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, _CREDENTIALS.size)
    process_id, user_id, _group_id = _CREDENTIALS.unpack(data)
    return LocalPeer(process_id, user_id)


def listen_locally(name: str) -> socket.socket:
    """Return a Unix socket that listens for a lab. Raise LabInUseError if its name is taken."""
    listener = socket.socket(socket.AF_UNIX)
    try:
        listener.bind(local_address(name))
        listener.listen(_BACKLOG)
    except OSError as error:
        listener.close()
        if error.errno == errno.EADDRINUSE and (holder := holder_of(name)):
            raise LabInUseError(name, holder) from None
        raise TutorError(f"Cannot open a lab called {name}: {reason(error)}.") from None
    return listener


def holder_of(name: str) -> LocalPeer | None:
    """Return the process that listens under a lab's name, or None if none answers."""
    with socket.socket(socket.AF_UNIX) as probe:
        probe.settimeout(1)
        if probe.connect_ex(local_address(name)):
            return None
        return local_peer(probe)


def listen_on_network(address: NetworkAddress) -> socket.socket:
    """Return a TCP socket that listens at this address, or raise TutorError."""
    family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
    try:
        return socket.create_server(address, family=family, backlog=_BACKLOG)
    except (OSError, TypeError) as error:  # a TypeError is a host's name that cannot be encoded
        cause = str(error).partition(" (while")[0].rpartition("] ")[2]
        raise TutorError(f"Cannot listen on {address}: {cause}.") from None
