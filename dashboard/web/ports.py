"""Listening sockets, with plain words when there is none to be had."""

import errno
import socket

from core.engine.refusal import Refusal

_PORTS_TRIED = 2000  # Hyper-V reserves ports by the hundred, often in adjoining blocks
_LAST_PORT = 65535
# Windows reports a port that it has reserved as error 10013, which Python turns into EACCES.
_TAKEN = (errno.EADDRINUSE, errno.EACCES)


def listen(address: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        return socket.create_server((address, port), family=family, backlog=4096)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) in _TAKEN:
            raise Refusal("cli.port_taken", port=port) from error
        raise Refusal("cli.bad_address", address=address) from error


def listen_from(address: str, first_port: int) -> socket.socket:
    """Listen on the first free port from `first_port`."""
    for port in range(first_port, min(first_port + _PORTS_TRIED, _LAST_PORT + 1)):
        try:
            return listen(address, port)
        except Refusal as refusal:
            if refusal.code != "cli.port_taken":
                raise
    raise Refusal("cli.port_taken", port=first_port)
