"""Start the server's process, and open the link that it gives."""

import json
import subprocess
import sys
import webbrowser
from typing import NamedTuple

from core.language import Language, translate
from dashboard.desktop.log import describe, log_file, write_log


class Outcome(NamedTuple):
    """The one line that the server's process prints, as JSON."""

    link: str | None = None
    problem: str | None = None


def open_dashboard(language: Language) -> str | None:
    """Open the dashboard in the browser. Returns what went wrong, if anything did."""
    link, problem = _start_server(language)
    if link is None:
        return translate("desktop.failed", language, problem=problem, log=log_file())
    return None if webbrowser.open(link) else translate("desktop.no_browser", language, link=link)


def _start_server(language: Language) -> Outcome:
    """Wait until a server has the user's data open, be it a new one or one that was running."""
    try:
        server = subprocess.Popen(
            [sys.executable, "-P", "-m", "dashboard.desktop.server", language],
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
