"""A finished game night's or match's result, to share."""

import streamlit as st

from core.engine.audience import HOST
from core.feeling import views as game_views
from core.feeling.rules import RULES
from core.ratatat import views as match_views
from core.ratatat.statistics import feats
from core.store.sessions import Session
from core.store.unit_of_work import sound_games
from dashboard.feeling.markup.result import game_result
from dashboard.groups.friends import keep_or_standings
from dashboard.ratatat.markup import match_result
from dashboard.ratatat.open_match import OpenMatch
from dashboard.share.embed import embed_result
from dashboard.shell.context import language, names_in, store


def show_result(session: Session) -> None:
    names, day = names_in(session.id), session.last_day
    if session.kind == RULES.kind:
        for table, game in sound_games(store(), RULES, session.games).items():
            card = game_result(game_views.view(game, HOST), names, day, language())
            embed_result(card, str(table))
    else:
        match = OpenMatch.load(session.id).state
        seen = match_views.view(match, HOST)
        embed_result(match_result(seen, feats(match.sheet), names, day, language()), "match")
    with st.container(horizontal=True, horizontal_alignment="center", key="result_next"):
        keep_or_standings(session)
