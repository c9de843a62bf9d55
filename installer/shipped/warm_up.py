"""Load what a start loads, so that it is compiled by then. A failure shows at installation too."""

import importlib
import sys

from dashboard.desktop.log import keep_log

if __name__ == "__main__":
    sys.dont_write_bytecode = False  # whatever the environment says
    keep_log()
    from dashboard.shell.navigation import TABS

    for module in (
        *("alembic.command", "uvicorn.protocols.websockets.auto", "python_calamine"),
        *("dashboard.desktop.__main__", "dashboard.desktop.dialogues", "concurrent.futures.thread"),
        *("dashboard.server.application", "dashboard.server.launch"),
        *TABS.values(),
    ):
        importlib.import_module(module)
