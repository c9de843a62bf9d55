"""The evenings of friends and family: their standings, and who reads whom."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import streamlit as st

from core.engine.names import told_apart
from core.engine.rules import GameKind, PlayerId
from core.game_list import GAMES
from core.review.kept_outcomes import kept_outcomes
from core.review.outcomes import GameOutcome
from core.review.readers import ENOUGH_GUESSES, readers
from core.review.standings import Standings, one_time_guests, standings
from core.store.groups import GroupId, pupils_ever
from core.store.people import merged, names_of_people
from core.store.sessions import Session
from dashboard.review.answers import show_chart, show_figures
from dashboard.review.charts.answer import Answer
from dashboard.review.charts.wins import wins_chart
from dashboard.review.scope import Scope
from dashboard.shell.context import language, store
from dashboard.shell.text import html, label, t

_BOTH = "both"


@dataclass(frozen=True)
class _Evenings:
    played: Sequence[tuple[Session, GameOutcome]]
    person: dict[PlayerId, PlayerId]
    guests: set[PlayerId]  # who came only once

    @classmethod
    def of(cls, group: GroupId, scope: Scope) -> "_Evenings":
        played = kept_outcomes(store(), scope.sessions)
        with store().read() as db:
            person, members = merged(db), pupils_ever(db, group)
        return cls(played, person, one_time_guests(played, person, members))


def show_standings(group: GroupId, scope: Scope) -> None:
    evenings, heading = _Evenings.of(group, scope), st.container(key="standings_heading")
    with st.container(horizontal=True, vertical_alignment="center", key="standings_choices"):
        kinds, hidden = _choose_games(scope), _fold_guests(evenings)
    found = standings((each for each in evenings.played if each[0].kind in kinds), evenings.person)
    names = _names(found.tallies.keys() - hidden)
    ranks = found.ranks(names)
    names = {player: names[player] for player in ranks}
    with heading:
        html("review/answer.html", answer=Answer(t("standings.question"), _leaders(found, names)))
    if not names:
        return
    html("review/standings.html", found=found, ranks=ranks, names=names, games=_titles(kinds))
    st.caption(label("standings.basis", games=found.games, days=len(found.days)))
    if len(found.days) > 1:
        st.subheader(label("standings.race"))
        idle = {
            guest
            for guest in evenings.guests
            if guest in names and not found.tallies[guest].wins.total()
        }
        chart = wins_chart(
            found, {p: names[p] for p in names if p not in idle} or names, language()
        )
        race = Answer(t("standings.race"), _leaders(found, names), chart=chart, least_width=0)
        show_chart(race)
        show_figures(race, "standings", scope, names=True)
    st.subheader(label("standings.duels"))
    html("review/duels.html", ahead=found.ahead, names=names)
    st.caption(label("standings.duels_key"))


def show_readers(group: GroupId, scope: Scope) -> None:
    evenings, heading = _Evenings.of(group, scope), st.container(key="readers_heading")
    guessed = [each for _, outcome in evenings.played for each in outcome.guesses]
    took_part = {each.guesser for each in guessed} | {each.protagonist for each in guessed}
    names = _names({evenings.person.get(p, p) for p in took_part} - _fold_guests(evenings))
    found = readers(guessed, evenings.person, names)
    if pair := found.standing_out():
        guesser, protagonist = (names[player] for player in pair)
        figures = {"exact": found.exact[pair], "count": found.guesses[pair]}
        sentence = t("standings.reads", name=guesser, protagonist=protagonist, **figures)
    elif any(found.share(pair) is not None for pair in found.guesses):
        sentence = t("standings.reads_nobody")
    else:
        sentence = t("standings.reads_too_few", least=ENOUGH_GUESSES)
    with heading:
        html("review/answer.html", answer=Answer(t("standings.readers"), sentence))
    if found.guesses:
        html("review/readers.html", found=found, names=names, best=pair)
        st.caption(
            label("standings.readers_key", count=found.guesses.total(), least=ENOUGH_GUESSES)
        )


def _choose_games(scope: Scope) -> list[GameKind]:
    played = {session.kind for session in scope.sessions}
    if len(played) < len(GAMES):
        return [kind for kind in GAMES if kind in played]
    texts = {_BOTH: label("standings.both")} | {k: label(game.title) for k, game in GAMES.items()}
    chosen = st.segmented_control(
        label("standings.which_game"),
        texts,
        default=_BOTH,
        required=True,
        format_func=texts.__getitem__,
        key="standings_game",
        label_visibility="collapsed",
        wrap=True,
    )
    return [kind for kind in GAMES if chosen in (kind, _BOTH)]


def _fold_guests(evenings: _Evenings) -> set[PlayerId]:
    if evenings.guests and st.toggle(label("standings.fold_guests"), key="fold_guests"):
        return evenings.guests
    return set()


def _names(people: Collection[PlayerId]) -> dict[PlayerId, str]:
    with store().read() as db:
        names = names_of_people(db, people)
    return dict(zip(names, told_apart([*names.values()]), strict=True))


def _titles(kinds: Sequence[GameKind]) -> dict[GameKind, str]:
    return {kind: t(GAMES[kind].title) for kind in kinds}


def _leaders(found: Standings, names: dict[PlayerId, str]) -> str:
    wins = {player: found.tallies[player].wins.total() for player in names}
    if not (most := max(wins.values(), default=0)):
        return t("standings.no_wins" if names else "standings.no_games")
    leaders = [names[player] for player in names if wins[player] == most]
    key = "standings.leads" if len(leaders) == 1 else "standings.lead_shared"
    return t(key, name=", ".join(leaders), count=most)
