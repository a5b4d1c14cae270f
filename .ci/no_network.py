"""Makes any use of the network an error, where a network namespace cannot be made."""

import sys


def refuse(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"):
        raise SystemExit(f"The network was used: {event}")


sys.addaudithook(refuse)
