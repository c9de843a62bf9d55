"""The reasons for leaving a candidate out, and how far along its row they are looked for."""

from typing import NamedTuple

MOST_COLUMNS = 40  # that are read for what they say of a pupil


class Verdict(NamedTuple):
    """Why a candidate is left out, or with `is_doubt` why it is asked about."""

    reason: str  # the end of a message's key
    is_doubt: bool = False
    evidence: str = ""


NO_NAME, ADULT, DEPARTED = Verdict("not_names"), Verdict("adults"), Verdict("departed")
NO_KEY = Verdict("no_key")
