"""The host's line on a turn, which stays with the turn however often that is dealt."""

from core.engine.refusal import Refusal
from core.feeling.rules import RULES
from core.store.log import GameId
from core.store.notes import note_among, read_notes, set_note
from core.store.unit_of_work import Reader, UnitOfWork


def turn_note(reader: Reader, table: GameId) -> str:
    """Get the note on a table's present turn, or an empty one."""
    turn = reader.game(RULES, table).turn
    with reader.read() as db:
        return note_among(read_notes(db, [table]), table, turn.deals) or ""


def set_turn_note(work: UnitOfWork, table: GameId, deal: int, text: str) -> None:
    """Note a line on whichever of a table's turns has had this deal."""
    game = work.game(RULES, table)
    turn = next((each for each in (*game.past, game.turn) if deal in each.deals), None)
    if turn is None:
        raise Refusal("game.stale")
    first, *later = turn.deals  # no undo takes the first deal from a turn
    set_note(work.db, table, first, text)
    for dealt_again in later:
        set_note(work.db, table, dealt_again, "")
