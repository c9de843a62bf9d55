"""When a session was played, by the clock of the place where it was played.

A sitting is a stretch of play: from the session's start, or from its going on after a long rest.
"""

import time
from datetime import date, datetime, timedelta, timezone
from typing import Annotated

import msgspec

DAY = 24 * 3600
_MOST_DAYS = 100 * 365
_LONGEST_SITTING = 12 * 3600


class SittingStart(msgspec.Struct, frozen=True, omit_defaults=True):
    at: float
    utc_offset: Annotated[int, msgspec.Meta(gt=-DAY, lt=DAY)]  # in seconds
    days: Annotated[int, msgspec.Meta(gt=-_MOST_DAYS, lt=_MOST_DAYS)] = 0  # by which it was redated

    @classmethod
    def here(cls, at: float) -> "SittingStart":
        """Note a moment with the offset that this computer's clock has at it."""
        return cls(at, time.localtime(at).tm_gmtoff)

    def local_time(self, at: float) -> datetime:
        zone = timezone(timedelta(seconds=self.utc_offset))
        return datetime.fromtimestamp(int(at) + self.days * DAY, zone)

    def day_of(self, at: float) -> date:
        """Find the day that a moment counts for. Play past midnight counts for the evening."""
        return self.local_time(self.at if at - self.at < _LONGEST_SITTING else at).date()


Sittings = Annotated[tuple[SittingStart, ...], msgspec.Meta(min_length=1)]

decode_sittings = msgspec.json.Decoder(Sittings).decode


def encode_sittings(*starts: SittingStart) -> str:
    return msgspec.json.encode(starts).decode()


def sitting_at(sittings: Sittings, at: float) -> SittingStart:
    return next((each for each in reversed(sittings) if each.at <= at), sittings[0])


def shown_time(sittings: Sittings, at: float) -> str:
    return f"{sitting_at(sittings, at).local_time(at):%Y-%m-%d %H:%M}"
