"""What is printed on a group's camera cards. The camera reads only which side is on top."""

import sqlalchemy as sa

from core.packs.dial import Dial
from core.packs.library import all_dials
from core.store.settings import Setting

NUMBERS = "numbers"


def cards_show(group_id: int | None) -> Setting[str | None]:
    """The setting that holds `NUMBERS` or a dial's key, or None until the host has answered."""
    return Setting(f"cards_show_{group_id or 0}", str | None, None)


def printed_dial(db: sa.Connection, group_id: int | None) -> Dial | None:
    """Find the dial whose feelings are on the cards. Numbers have none, nor has a deleted dial."""
    key = cards_show(group_id).get(db)
    return None if key is None else all_dials(db).get(key)


def on_todays_dial(position: int, printed: Dial | None, today: Dial) -> int | None:
    """Find where the feeling that is printed at a position stands today, if it does."""
    if printed is None:
        return position
    if position not in range(len(printed)):  # a blank side of the last card
        return None
    key = printed.moods[position].key
    return next((place for place, mood in enumerate(today.moods) if mood.key == key), None)
