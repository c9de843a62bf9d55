"""Players. Events hold their ids; their names stand here alone."""

from collections.abc import Mapping, Sequence
from typing import Literal, get_args

import sqlalchemy as sa

from core.engine.calling import forms_of
from core.engine.names import MAX_LENGTH, clean_name, short_names, told_apart
from core.engine.refusal import Refusal
from core.engine.rules import PlayerId
from core.language import Language, translate
from core.store.schema import players, session_players
from core.store.written import written_of

PupilMark = Literal["guesses_only", "adult"]
MARKS: tuple[PupilMark, ...] = get_args(PupilMark)


def add_players(
    db: sa.Connection, names: Sequence[str], group_id: int | None = None
) -> list[PlayerId]:
    """Add a player for each name. With a group, they go to the end of its list."""
    last = sa.select(sa.func.max(players.c.position)).where(players.c.group_id == group_id)
    start = 0 if group_id is None else db.scalar(last) or 0
    return [
        db.execute(
            players.insert().returning(players.c.id),
            {
                "name": clean_name(name),
                "group_id": group_id,
                "position": None if group_id is None else position,
            },
        ).scalar_one()
        for position, name in enumerate(names, start=start + 1)
    ]


def add_teams(db: sa.Connection, names: Sequence[str]) -> list[PlayerId]:
    teams = add_players(db, names)
    db.execute(players.update().where(players.c.id.in_(teams)).values(is_team=True))
    return teams


def rename_player(db: sa.Connection, player: PlayerId, name: str) -> None:
    """Change a name. Where its given name ends is kept only if that part stays the same.

    The old name is kept if something that the host wrote holds it, so that erasing finds that.
    """
    check_not_erased(db, player)
    name, row = clean_name(name), db.execute(players.select().filter_by(id=player)).one()
    words = row.given_words
    if words and name.split()[:words] != row.name.split()[:words]:
        words = None
    former = row.former_names
    dropped = forms_of(row.name) - forms_of(name)
    if dropped and not row.is_team and written_of(db, {player: dropped}):
        former = "\n".join(dict.fromkeys([*(former or "").splitlines(), row.name]))
    changes = {"name": name, "given_words": words, "former_names": former}
    db.execute(players.update().filter_by(id=player).values(changes))


def given_words(db: sa.Connection) -> dict[PlayerId, int]:
    """Get the length in words of each given name that a class list showed to be longer than one.

    An adult is called by all of their name.
    """
    words = sa.case((players.c.adult, MAX_LENGTH), else_=players.c.given_words)
    return dict(db.execute(sa.select(players.c.id, words).where(words > 1)).all())


def marked(db: sa.Connection, mark: PupilMark) -> frozenset[PlayerId]:
    """Find those with a mark, and any who were merged into them."""
    bearers = sa.select(players.c.id).where(players.c[mark]).correlate(None)
    theirs = sa.func.coalesce(players.c.same_as, players.c.id).in_(bearers)
    return frozenset(db.scalars(sa.select(players.c.id).where(theirs)))


def set_mark(db: sa.Connection, player: PlayerId, mark: PupilMark, is_so: bool) -> None:
    db.execute(players.update().filter_by(id=player).values({mark: is_so}))


def people_among(db: sa.Connection, wanted: Sequence[PlayerId]) -> list[PlayerId]:
    """Leave out teams and erased players."""
    people = sa.select(players.c.id).where(players.c.name.is_not(None), ~players.c.is_team)
    return list(db.scalars(people.where(players.c.id.in_(wanted)).order_by(players.c.id)))


def check_not_erased(db: sa.Connection, player: PlayerId) -> None:
    """Refuse an erased player, whom a screen drawn before the erasing may still offer."""
    if full_name(db, player) is None:
        raise Refusal("names.gone")


def full_name(db: sa.Connection, player: PlayerId) -> str | None:
    name: str | None = db.scalar(sa.select(players.c.name).where(players.c.id == player))
    return name


def session_names(db: sa.Connection, session_id: int, language: Language) -> dict[PlayerId, str]:
    """What screens call each player and team of a session, and the rest of their group."""
    in_session = sa.select(session_players.c.player_id).where(
        session_players.c.session_id == session_id
    )
    their_groups = sa.select(players.c.group_id).where(players.c.id.in_(in_session))
    under_another_name = sa.select(players.c.same_as).where(
        players.c.id.in_(in_session), players.c.same_as.is_not(None)
    )
    classmates = players.c.group_id.in_(their_groups) & players.c.position.is_not(None)
    classmates &= players.c.id.not_in(under_another_name)
    rows = db.execute(
        sa.select(players.c.id, players.c.name, players.c.group_id)
        .where(players.c.id.in_(in_session) | classmates)
        .order_by(players.c.id)
    ).all()
    pupils = {player: name for player, name, group in rows if name and group is not None}
    short = short_names(pupils, given_words(db))
    return screen_names({player: name for player, name, _ in rows}, short, language)


def screen_names(
    names: Mapping[PlayerId, str | None], short: Mapping[PlayerId, str], language: Language
) -> dict[PlayerId, str]:
    """Name a group's pupils by their `short` names, and anyone else as typed."""
    erased = translate("names.erased", language)
    labels = [short.get(player) or name or erased for player, name in names.items()]
    return dict(zip(names, told_apart(labels), strict=True))
