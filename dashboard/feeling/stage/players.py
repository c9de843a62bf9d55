"""The drawer's section for the players: seat a latecomer; rename, move or remove someone."""

from markupsafe import Markup

from core.engine.rules import PlayerId
from core.feeling.hosting import actions, guests
from core.store.people import may_be_another, respell
from core.store.players import full_name, session_names
from dashboard.feeling.stage.tables import hosted_session, opened_table, staged_tables
from dashboard.stage.look import Look
from dashboard.stage.orders import Orders, open_drawer

ORDERS = Orders()


def draw_players(look: Look) -> Markup:
    hosted, tables, names = look.once(hosted_session), look.once(staged_tables), look.names
    teams, holds_seat, opened = hosted.teams(), hosted.seated(), opened_table(look)
    if teams:
        places = {team: names[team] for team in teams}
        rows = [[team, *teams[team]] for team in sorted(holds_seat)]
    else:
        places = {table.id: table.name for table in tables if not table.is_over}
        seated = [
            player for table in ([opened] if opened else tables) for player in table.view.present
        ]
        rows = [sorted(seated, key=lambda player: names[player].casefold())]
    typed = look.window.typed
    taken_out = [team for team, members in teams.items() if members]
    chosen = next(
        (player for row in rows for player in row if str(player) == look.window.chosen), None
    )
    with look.store.read() as db:
        name = None if chosen is None else full_name(db, chosen)
    return look.render(
        "feeling/stage/players.html",
        names=names,
        rows=[row for row in rows if row],
        points={each.player: each.points for each in opened.view.standings} if opened else {},
        away=[player for player in [*hosted.away(), *taken_out] if player not in holds_seat],
        known=hosted.away_under(typed) if typed and not chosen else None,
        new_name=typed,
        chosen=chosen,
        full_name=name or "",
        is_team=chosen in teams,
        places={k: v for k, v in places.items() if chosen and k != _place_of(look, chosen)},
    )


@ORDERS.add
def seat(look: Look, *, player: PlayerId, place: int | None = None) -> str:
    look.store.run(actions.seat, look.session.id, player, place)
    return _say_where(look, player)


@ORDERS.add
def add_player(look: Look, *, name: str, is_namesake: bool = False) -> str | None:
    if not is_namesake and hosted_session(look).away_under(name) is not None:
        look.window.typed, look.window.chosen = name, ""
        return None
    seating = guests.seat_new if is_namesake else guests.seat_named
    player = look.store.run(seating, look.session.id, name, _opened_place(look))
    return _say_where(look, player)


@ORDERS.add
def rename(look: Look, *, player: PlayerId, name: str, is_spelling: bool = False) -> None:
    """Change a name. If that would reach beyond this session, first ask whether it is meant to."""
    session = look.session
    with look.store.write() as db:
        if not is_spelling and may_be_another(db, player, name, session.id):
            look.window.typed = name
            return
        respell(db, player, name)
    open_drawer(look, section="players")


@ORDERS.add
def hand_seat_over(look: Look, *, player: PlayerId, name: str) -> str:
    return _say_where(look, look.store.run(guests.hand_seat_over, look.session.id, player, name))


@ORDERS.add
def unseat(look: Look, *, player: PlayerId) -> None:
    look.store.run(actions.unseat, look.session.id, player)
    open_drawer(look, section="players")


def _opened_place(look: Look) -> int | None:
    table = opened_table(look)
    return table.id if table and table.is_one_of_several and not table.is_over else None


def _place_of(look: Look, player: PlayerId) -> int | None:
    """Find a player's team, or else their table."""
    hosted = hosted_session(look)
    teams = (team for team, members in hosted.teams().items() if player in members)
    return next(teams, hosted.table_of(player))


def _say_where(look: Look, player: PlayerId) -> str:
    open_drawer(look, section="players")
    session, language, place = look.session, look.language, _place_of(look, player)
    with look.store.read() as db:
        names = session_names(db, session.id, language)
    if session.way == "teams" and place is not None and player not in hosted_session(look).teams():
        return look.t("play.seated_at", name=names[player], place=names[place])
    if place is not None and len(session.games) > 1:
        table = session.table_name(session.games.index(place) + 1, language)
        return look.t("play.seated_at", name=names[player], place=table)
    return look.t("play.seated", name=names[player])
