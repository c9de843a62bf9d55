"""Listening sockets, with plain words when there is none to be had."""

import errno
import os
import socket

from core.refusal import Refusal

_PORTS_TRIED = 200


def listen(address: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        return socket.create_server((address, port), family=family, backlog=4096)
    except (OSError, UnicodeError) as error:
        # Windows reports a port that it has reserved as a matter of permission.
        taken = (errno.EADDRINUSE, errno.EACCES) if os.name != "nt" else (10048, 10013)
        if getattr(error, "errno", None) in taken:
            raise Refusal("cli.port_taken", port=port) from error
        raise Refusal("cli.bad_address", address=address) from error


def listen_from(address: str, first_port: int) -> socket.socket:
    """Listen on the first free port from `first_port`."""
    for port in range(first_port, first_port + _PORTS_TRIED):
        try:
            return listen(address, port)
        except Refusal as refusal:
            if refusal.code != "cli.port_taken":
                raise
    raise Refusal("cli.port_taken", port=first_port)
