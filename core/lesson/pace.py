"""Whether a session tells its stories step by step, on the dashboard and on devices alike."""

from core.feeling.commands import SkipToDials
from core.feeling.roles import Step
from core.feeling.rules import RULES
from core.store.log import GameId
from core.store.sessions import SessionId
from core.store.settings import Setting
from core.store.unit_of_work import UnitOfWork

# The session whose host has asked to skip the story steps. A new class gets them again.
STRAIGHT_TO_DIALS: Setting[int | None] = Setting("straight_to_dials", int | None, None)


def go_straight_to_dials(work: UnitOfWork, session_id: SessionId, table: GameId, deal: int) -> None:
    """Skip the story steps from now on, and in the `deal` that the host is looking at."""
    STRAIGHT_TO_DIALS.set(work.db, session_id)
    turn = work.game(RULES, table).turn
    if turn.deal == deal and turn.step < Step.DIALS:
        work.send(RULES, table, SkipToDials(deal))


def tell_stories_again(work: UnitOfWork) -> None:
    STRAIGHT_TO_DIALS.set(work.db, None)
