"""Every table at a glance."""

import time
from functools import partial

import streamlit as st

from core.feeling.wording import step_name
from dashboard.feeling.play.table import HostedTable
from dashboard.shell.context import language
from dashboard.shell.navigation import go
from dashboard.shell.text import html, label, t

_NAMES_SHOWN = 4


def show_overview(tables: list[HostedTable]) -> None:
    with st.container(horizontal=True, key="overview"):
        for table in tables:
            with st.container(border=True, width=355, gap="xsmall"):
                html(
                    "feeling/table_tile.html",
                    table=table,
                    progress=_progress(table),
                    wait=_wait(table),
                )
                text = label("play.open_table", table=table.name)
                open_it = partial(go, session=table.hosted.session.id, table=table.number)
                st.button(text, key=f"open_{table.id}", width="stretch", on_click=open_it)


def _progress(table: HostedTable) -> str:
    view = table.view
    if view.status == "over":
        return t("play.finished")
    return f"{t('game.turn', number=view.turn)} · {step_name(view.step, language())}"


def _wait(table: HostedTable) -> str:
    view = table.view
    if view.status != "playing":
        return table.instruction
    minutes, seconds = divmod(max(0, int(time.time() - view.since)), 60)
    names = [table.names[player] for player in view.waiting_for]
    who = ", ".join(names[:_NAMES_SHOWN]) + ("…" if names[_NAMES_SHOWN:] else "")
    so_far = t("play.minutes", count=minutes) if minutes else t("play.seconds", count=seconds)
    return t("play.waiting_for", name=who, time=so_far) if names else t("play.all_in")
