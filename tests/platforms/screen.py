"""A screen for programs that need one, and pictures of it."""

import os
import struct
import subprocess
import time
from contextlib import contextmanager

from PIL import Image

PATIENCE = 300


def wait_for(found, what):
    """Return the first true result of `found()`."""
    deadline = time.monotonic() + PATIENCE
    while not (result := found()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.05)
    return result


class VirtualScreen:
    def __init__(self, display, dump):
        self.display = display
        self._dump = dump

    def picture(self):
        """Read Xvfb's memory, which is in the format of `xwd`."""
        dump = self._dump.read_bytes()
        header = struct.unpack_from(">25I", dump)
        pixels = dump[header[0] + 12 * header[19] :]  # after the header and the colour map
        return Image.frombytes("RGB", header[4:6], pixels, "raw", "BGRX", header[12])


@contextmanager
def virtual_screen(folder):
    ours, theirs = os.pipe()
    options = ["-screen", "0", "1400x900x24", "-fbdir", folder, "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(["Xvfb", "-displayfd", str(theirs), *options], pass_fds=[theirs]) as xvfb:
        os.close(theirs)
        try:
            with os.fdopen(ours) as answer:
                number = int(answer.readline())
            yield VirtualScreen(f":{number}", folder / "Xvfb_screen0")
        finally:
            xvfb.terminate()
