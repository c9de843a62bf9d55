"""Stop this server from within, as Ctrl+C does."""

import os
import signal
import threading
from contextlib import suppress

import psutil

_GRACE_SECONDS = 10


def stop() -> None:
    """Ask the server to stop, and end the process if it has not done so in good time.

    One stalled connection would keep it waiting. Nothing is lost, as every action is on the disk.
    """
    last_resort = threading.Timer(_GRACE_SECONDS, os._exit, [0])
    last_resort.daemon = True
    last_resort.start()
    signal.raise_signal(signal.SIGINT)


def stop_with(process_id: int) -> None:
    """Stop when another process ends, however that ends."""

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            psutil.Process(process_id).wait()
        stop()

    threading.Thread(target=watch, daemon=True).start()
