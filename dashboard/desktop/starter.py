"""Start the server's process, and open the link that it gives."""

import json
import subprocess
import sys
import webbrowser
from typing import NamedTuple

from core.language import Language, translate
from dashboard.desktop.log import describe, log_file, write_log

RECOVER = "recover"


class Outcome(NamedTuple):
    """The one line that the server's process prints, as JSON."""

    link: str | None = None
    problem: str | None = None
    offer: str | None = None  # a way on from the problem, for the user to accept


def open_dashboard(language: Language, *, recovering: bool = False) -> Outcome:
    """Open the dashboard in the browser. `recovering` accepts the offer of an earlier try."""
    link, problem, offer = _start_server(language, recovering)
    if link is None:
        problem = translate("desktop.failed", language, problem=problem, log=log_file())
    elif not webbrowser.open(link):
        problem = translate("desktop.no_browser", language, link=link)
    return Outcome(link, problem, offer)


def _start_server(language: Language, recovering: bool) -> Outcome:
    """Wait until a server has the user's data open, be it a new one or one that was running."""
    extra = [RECOVER] if recovering else []
    try:
        server = subprocess.Popen(
            [sys.executable, "-P", "-m", "dashboard.desktop.server", language, *extra],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
    except OSError as error:
        write_log(f"The server could not be started\n{describe(error)}")
    else:
        for line in server.stdout or ():
            if line.startswith(b"["):  # and not something that a library printed
                return Outcome(*json.loads(line))
        write_log(f"The server ended with status {server.wait()}")
    return Outcome(problem=translate("desktop.unexpected", language))
