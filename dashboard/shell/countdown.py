"""A clock that ticks in the browser."""

from dashboard.shell.components import component


def countdown(seconds_left: float, *, running: bool, at_zero: str) -> None:
    data = {"left": seconds_left, "running": running, "zero": at_zero}
    component("shell/countdown", "<time></time>")(key="countdown", data=data, width="content")
