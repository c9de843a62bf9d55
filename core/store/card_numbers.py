"""Who holds which camera dial. A pupil has a card of their own, and a session lends spare ones."""

from collections.abc import Collection

import sqlalchemy as sa

from core.camera.cards import CARD_NUMBERS, CardNumber
from core.engine.refusal import Refusal
from core.engine.rules import PlayerId
from core.store.schema import players, session_players, sessions

_link = session_players.c


def cards_of_group(db: sa.Connection, group: int) -> dict[PlayerId, CardNumber]:
    query = sa.select(players.c.id, players.c.card).filter_by(group_id=group)
    return {row.id: row.card for row in db.execute(query) if row.card}


def number_pupils(db: sa.Connection, group: int) -> None:
    """Take back the cards of those who have left the list, and give newcomers the lowest free."""
    of_group, listed = players.c.group_id == group, players.c.position.is_not(None)
    db.execute(players.update().where(of_group, ~listed).values(card=None))
    without = sa.select(players.c.id).where(of_group, listed, players.c.card.is_(None))
    newcomers = db.scalars(without.order_by(players.c.position)).all()
    for player, card in zip(
        newcomers, free_cards(cards_of_group(db, group).values()), strict=False
    ):
        db.execute(players.update().filter_by(id=player).values(card=card))


def free_cards(taken: Collection[CardNumber]) -> list[CardNumber]:
    return [card for card in CARD_NUMBERS if card not in taken]


def cards_held(db: sa.Connection, session_id: int) -> dict[PlayerId, CardNumber]:
    query = sa.select(_link.player_id, _link.card).filter_by(session_id=session_id)
    return {row.player_id: row.card for row in db.execute(query) if row.card}


def cards_for(
    db: sa.Connection, session_id: int, joining: Collection[PlayerId]
) -> dict[PlayerId, CardNumber]:
    """Choose cards for those who join a session: their own, or else a spare while any is left."""
    group = db.scalar(sa.select(sessions.c.group_id).filter_by(id=session_id))
    owned = cards_of_group(db, group) if group else {}
    held = set(cards_held(db, session_id).values())
    cards = {
        player: card for player, card in owned.items() if player in joining and card not in held
    }
    people = sa.select(players.c.id).where(players.c.id.in_(joining), ~players.c.is_team)
    borrowers = [p for p in db.scalars(people.order_by(players.c.id)) if p not in cards]
    # An absent pupil's card is lent last, since they may still come.
    spares = sorted(free_cards({*held, *cards.values()}), key=set(owned.values()).__contains__)
    return cards | dict(zip(borrowers, spares, strict=False))


def lend_card(db: sa.Connection, session_id: int, player: PlayerId, card: CardNumber) -> None:
    """Have a player hold another card in this session. Whoever held that one gets theirs."""
    if card not in CARD_NUMBERS:
        raise Refusal("app.out_of_range", number=card, least=1, most=CARD_NUMBERS[-1])
    in_session = session_players.update().filter_by(session_id=session_id)
    before = cards_held(db, session_id).get(player)
    db.execute(in_session.filter_by(card=card).values(card=before))
    db.execute(in_session.filter_by(player_id=player).values(card=card))


def keep_cards(db: sa.Connection, earlier: int, session_id: int) -> None:
    """Let those who play again go on with the cards in their hands."""
    staying = set(db.scalars(sa.select(_link.player_id).filter_by(session_id=session_id)))
    for player, card in cards_held(db, earlier).items():
        if player in staying:
            lend_card(db, session_id, player, card)
