"""Work on a picture or a pack in a process of its own, which gives its memory back when it ends.

A phone's photo can take 300 MB to decode. Run as a script, this reads a pickled function and then
the file's bytes, and writes the pickled result or refusal. Nothing touches the disk.
"""

import pickle
import subprocess
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

from core.engine.refusal import Refusal

_MAX_SECONDS = 120
_Result = TypeVar("_Result")


def apart(
    job: Callable[[bytes], _Result], pieces: Iterable[bytes], or_else: str = "camera.not_decoded"
) -> _Result:
    """Call a module's function on a file, which is passed on piece by piece and never held here."""
    try:
        with subprocess.Popen(
            [sys.executable, "-m", __name__],
            cwd=Path(__file__).parents[2],  # so that it finds this very copy of the product
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        ) as worker:
            assert worker.stdin is not None
            worker.stdin.write(pickle.dumps(job))
            worker.stdin.writelines(pieces)
            try:
                result: _Result | Refusal = pickle.loads(
                    worker.communicate(timeout=_MAX_SECONDS)[0]
                )
            finally:
                worker.kill()
    except (OSError, EOFError, subprocess.TimeoutExpired) as error:
        raise Refusal(or_else) from error
    if isinstance(result, Refusal):
        raise result
    return result


def _work() -> object:
    try:
        return pickle.load(sys.stdin.buffer)(sys.stdin.buffer.read())
    except Refusal as refusal:
        return refusal


if __name__ == "__main__":
    pickle.dump(_work(), sys.stdout.buffer)
