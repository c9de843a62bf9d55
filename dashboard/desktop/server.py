"""The server's process: `python -m dashboard.desktop.server LANGUAGE [recover]`.

Libraries are imported only once the log is kept, so that it tells of one that fails to load.
"""

import json
import os
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from core.engine.refusal import Refusal
from core.language import Language
from dashboard.desktop.log import describe, keep_log, write_log
from dashboard.desktop.starter import RECOVER, Outcome

if TYPE_CHECKING:
    from core.backup.recovery import Recovery

_WAIT_SECONDS = 90  # for another server to finish starting or stopping


def _report(outcome: Outcome) -> None:
    """Tell the window's process, which then goes. What is printed later must go nowhere."""
    with suppress(OSError):  # the window was closed
        print(json.dumps(outcome), flush=True)
    sys.stdout = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115


def _serve_or_find(language: Language, recovering: bool) -> None:
    from core.store.folder import data_folder
    from core.store.folder_lock import FolderInUse
    from core.store.settings import LANGUAGE
    from dashboard.server.instance import Instance
    from dashboard.server.launch import answers, run
    from dashboard.server.options import ServeOptions

    deadline = time.monotonic() + _WAIT_SECONDS
    while True:
        try:
            instance = Instance(ServeOptions(data_folder()))
            break
        except FolderInUse as in_use:
            if answers(link := str(in_use.details["link"])):
                return _report(Outcome(link=link))
            if time.monotonic() > deadline:
                raise Refusal("desktop.not_answering") from None
            time.sleep(0.3)
        except Refusal as refusal:  # looked at afresh: another start may have mended it meanwhile
            if not (recovering and refusal.code == "store.damaged"):
                raise
            _recovery().accept()
            recovering = False
    with suppress(Refusal), instance.store.write() as db:  # a full disk need not stop the start
        if LANGUAGE.get(db) is None:
            LANGUAGE.set(db, language)
    return run(instance, lambda link: _report(Outcome(link=link)))


def _recovery() -> "Recovery":
    from core.backup.recovery import Recovery
    from core.store.folder import data_folder

    return Recovery.find(data_folder())


def main(language: Language, *, recovering: bool) -> None:
    keep_log()
    try:
        _serve_or_find(language, recovering)
    except Refusal as refusal:
        write_log(f"The start was refused\n{describe(refusal)}")
        offers = refusal.code == "store.damaged" and not recovering
        offer = _recovery().offer[language] if offers else None
        _report(Outcome(problem=refusal.message(language), offer=offer))


if __name__ == "__main__":
    main(sys.argv[1], recovering=RECOVER in sys.argv[2:])
