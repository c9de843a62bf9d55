"""The rooms, as `page.main` was handed them."""

from typing import cast

from dashboard.room.hub import Hub
from dashboard.shell.context import handed_over


def hub() -> Hub:
    return cast(Hub, handed_over("hub"))
