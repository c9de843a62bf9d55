"""The report and the exports. Each file is made when its button is pressed, and not before.

A file with names has a button of its own. A tick in a box could reach the server after the click.
"""

from datetime import date
from functools import partial

import streamlit as st

from core.engine.rules import GameKind
from core.feeling.rules import RULES
from core.game_list import GAMES
from core.language import Language, translate
from core.packs.library import own_picture
from core.review.exports import FORMATS, TABLE_NAMES, export, export_rows
from core.review.stories import widest_turns
from core.store.store import Store
from dashboard.review.paper.report import report_html
from dashboard.review.scope import Scope
from dashboard.shell.context import language, store
from dashboard.shell.downloads import download_button
from dashboard.shell.text import label, literal, t


def report_button(scope: Scope) -> None:
    with st.popover(label("review.report"), key="review_report"):
        st.caption(label("review.report_about"))
        for names in (False, True):
            download_button(
                _heading(names),
                partial(_report, store(), scope, language(), names),
                file_name("report", scope.sessions[0].first_day, "html", names=names),
                "text/html",
                key=f"review_{'named' if names else 'download'}_report",
                type="secondary" if names else "primary",
                icon=":material/download:",
                width="stretch",
            )


def export_button(scope: Scope) -> None:
    games = [kind for kind in GAMES if any(each.kind == kind for each in scope.sessions)]
    if scope.is_narrowed:  # the other game has no tables, themes or dials
        games = [RULES.kind]
    files = [("xlsx", "Excel", games)]
    for game in games:  # a CSV file holds one table
        title = GAMES[game].title
        files.append(("csv", f"CSV: {t(title)}" if len(games) > 1 else "CSV", [game]))
    files.append(("json", "JSON", games))
    with st.popover(label("review.export"), key="review_export"):
        st.caption(label("review.export_about"))
        for names, column in zip((False, True), st.columns(2, width=480), strict=True):
            column.markdown(f"**{_heading(names)}**")
            for kind, text, wanted in files:
                what = TABLE_NAMES[wanted[0]]
                with column:
                    download_button(
                        label("review.file_with_names", file=text) if names else literal(text),
                        partial(_export, store(), scope, wanted, kind, language(), names),
                        file_name(what, scope.sessions[0].first_day, kind, names=names),
                        FORMATS[kind],
                        key=f"review_{'named' if names else 'download'}_{kind}_{wanted[0]}",
                        icon=":material/download:",
                        width="stretch",
                    )


def file_name(what: str, day: date, kind: str, *, names: bool) -> str:
    return f"catch-my-feeling-{what}-{day}{'-with-names' if names else ''}.{kind}"


def _heading(names: bool) -> str:
    return label("review.with_names" if names else "review.without_names")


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
        trend=scope.history(store, for_trends=True) if scope.session else None,
        narrowed_to=" · ".join(filter(None, narrowed_to)),
        own_pictures=pictures,
    )


def _export(
    store: Store,
    scope: Scope,
    games: list[GameKind],
    kind: str,
    language: Language,
    names: bool,
) -> bytes:
    return export(export_rows(scope.history(store), games, language, anonymous=not names), kind)
