"""The report and the exports. Each file is made when its button is pressed, and not before."""

from functools import partial

import streamlit as st

from core.games import GAMES
from core.language import Language, translate
from core.library import own_picture
from core.records.exports import FORMATS, export, export_tables
from core.review.debrief import widest_turns
from core.review.history import day_of
from core.rules import GameKind
from core.store.store import Store
from dashboard.printables.report import report_html
from dashboard.tabs.review.scope import Scope
from dashboard.ui.context import language, store
from dashboard.ui.text import label


def report_button(scope: Scope) -> None:
    with st.popover(label("review.report"), key="review_report"):
        st.caption(label("review.report_about"))
        names = st.checkbox(label("review.with_names"), key=f"review_names_{scope.key}")
        st.download_button(
            label("review.download_report"),
            partial(_report, store(), scope, language(), names),
            _file_name(scope, "report", "html"),
            "text/html",
            key="review_download_report",
            type="primary",
            on_click="ignore",
        )


def export_button(scope: Scope) -> None:
    games = [kind for kind in GAMES if any(each.kind == kind for each in scope.sessions)]
    files = [("xlsx", "Excel", games)]
    for game in games:  # a CSV file holds one table
        title = GAMES[game].title
        files.append(("csv", f"CSV: {label(title)}" if len(games) > 1 else "CSV", [game]))
    files.append(("json", "JSON", games))
    with st.popover(label("review.export"), key="review_export"):
        st.caption(label("review.export_about"))
        anonymous = st.checkbox(label("review.anonymous"), key="review_anonymous")
        for kind, text, wanted in files:
            st.download_button(
                text,
                partial(_export, store(), scope, wanted, kind, language(), anonymous),
                _file_name(scope, GAMES[wanted[0]].export_name, kind),
                FORMATS[kind],
                key=f"review_download_{kind}_{wanted[0]}",
                icon=":material/download:",
                width="stretch",
                on_click="ignore",
            )


def _file_name(scope: Scope, what: str, kind: str) -> str:
    return f"catch-my-feeling-{what}-{day_of(scope.sessions[0])}.{kind}"


def _report(store: Store, scope: Scope, language: Language, names: bool) -> str:
    history = scope.history(store)
    cards = [turn.card for turn in widest_turns(history)]
    with store.read() as db:
        pictures = {card: photo for card in cards if card and (photo := own_picture(db, card))}
    narrowed_to = [
        translate("game.table", language, number=scope.table) if scope.table else "",
        translate(f"library.theme_{scope.theme}", language) if scope.theme else "",
    ]
    return report_html(
        history,
        language,
        names=names,
        trend=scope.history(store, for_trends=True) if scope.session else history,
        narrowed_to=" · ".join(filter(None, narrowed_to)),
        own_pictures=pictures,
    )


def _export(
    store: Store,
    scope: Scope,
    games: list[GameKind],
    kind: str,
    language: Language,
    anonymous: bool,
) -> bytes:
    return export(export_tables(scope.history(store), games, language, anonymous), kind)
