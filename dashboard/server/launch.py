"""Run the server until it is stopped."""

import gc
import tomllib
from contextlib import suppress
from typing import Any

from core.resources import STREAMLIT_CONFIG
from dashboard.server.host import Host
from dashboard.server.options import ServeOptions
from dashboard.server.ports import listen, listen_from

USUAL_PORT = 8501


def serve(options: ServeOptions) -> None:
    host = Host(options)
    address = options.address
    with (
        listen(address, options.port) if options.port else listen_from(address, USUAL_PORT) as probe
    ):
        port = probe.getsockname()[1]
    host.claim.leave_link(host.link(address, port))

    import streamlit as st

    from dashboard.page import main
    from dashboard.server.application import app_parts

    gc.freeze()  # a full collection would go through every library's objects, and stall the room
    config = streamlit_settings() | {"server.address": address, "server.port": port}
    with suppress(KeyboardInterrupt):
        st.App(main, **app_parts(host)).run(config=config)


def streamlit_settings() -> dict[str, Any]:
    """Streamlit looks for its file beside the launcher, where an installed command has none."""
    sections = tomllib.loads(STREAMLIT_CONFIG.read_text(encoding="utf-8"))
    return {
        f"{section}.{name}": value
        for section, settings in sections.items()
        for name, value in settings.items()
    }
