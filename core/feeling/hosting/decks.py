"""Changes to the cards on offer, which reach the sessions going on in the same unit of work."""

import time
from contextlib import suppress

from core.feeling.commands import UseDeck
from core.feeling.hosting.resuming import has_rested, renew_decks
from core.feeling.hosting.session import HostedSession
from core.feeling.hosting.start import our_cards
from core.feeling.rules import RULES
from core.packs import library
from core.packs.deck import CardDraft, CardId
from core.store.log import GameId
from core.store.sessions import list_sessions
from core.store.set_aside import DamagedGame
from core.store.unit_of_work import UnitOfWork


def set_card_used(work: UnitOfWork, card_id: CardId, used: bool) -> None:
    library.use_card(work.db, card_id, used)
    _update_sessions(work)


def set_shelf_used(work: UnitOfWork, shelf: str, used: bool) -> None:
    library.use_shelf(work.db, shelf, used)
    _update_sessions(work)


def save_own_card(
    work: UnitOfWork, draft: CardDraft, picture: bytes | None, replacing: CardId | None = None
) -> None:
    """Add or edit a card of the host's own. A picture that is taken off it is erased."""
    if replacing and picture is None and library.own_picture(work.db, replacing):
        work.erasures.append(library.erase_pictures(work.db, replacing))
    library.save_card(work.db, draft, picture, replacing)
    _update_sessions(work, keep_card=True)  # mending a word must not wipe a table's dials


def delete_own_card(work: UnitOfWork, card_id: CardId) -> None:
    """Take a card of the host's own out of play, and erase its pictures from the file."""
    work.erasures.append(library.delete_card(work.db, card_id))
    _update_sessions(work)


def use_physical_cards(work: UnitOfWork, table: GameId, physical: bool) -> None:
    """Switch one table to the cards from the box, or back to ours."""
    work.send(
        RULES, table, UseDeck(() if physical else our_cards(work.db, work.game(RULES, table).setup))
    )


def _update_sessions(work: UnitOfWork, *, keep_card: bool = False) -> None:
    """Give today's deck to the sessions going on. The others get it when they are resumed."""
    if not library.playable_deck(work.db):
        return
    for session in list_sessions(work.db, RULES.kind, unfinished=True):
        with suppress(DamagedGame):
            if not has_rested(hosted := HostedSession(work, session.id), time.time()):
                renew_decks(work, hosted, keep_card=keep_card)
