"""What the host is looking at."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from core.feeling.rules import RULES
from core.packs.dial import Dial
from core.review.history import History
from core.review.kept_history import kept_history
from core.store.groups import GroupId
from core.store.sessions import Session
from core.store.store import Store

SESSIONS_IN_A_TREND = 12


@dataclass(frozen=True)
class Scope:
    """One session, or a group's sessions between two dates."""

    sessions: Sequence[Session]
    trend_sessions: Sequence[Session]  # one session has no trend, so its group's last few stand in
    group: GroupId | None = None  # None when one session is chosen
    table: int | None = None
    theme: str | None = None
    dial: Dial | None = None
    since: date | None = None
    until: date | None = None

    @property
    def session(self) -> Session | None:
        return self.sessions[0] if self.group is None else None

    @property
    def feeling_session(self) -> Session | None:
        """The one session, if it is of Catch My Feeling."""
        return self.session if self.session and self.session.kind == RULES.kind else None

    @property
    def query(self) -> dict[str, int | str]:
        return {"session": self.sessions[0].id} if self.group is None else {"group": self.group}

    @property
    def key(self) -> str:
        """A part of widget keys, so that no state carries over to another session or group."""
        return "".join(f"{name}_{value}" for name, value in self.query.items())

    @property
    def is_narrowed(self) -> bool:
        return (self.table, self.theme, self.dial) != (None, None, None)

    def history(self, store: Store, *, for_trends: bool = False) -> History:
        history = kept_history(store, self.trend_sessions if for_trends else self.sessions)
        history = history.between(self.since, self.until)
        return history.narrowed(table=self.table, theme=self.theme, dial=self.dial)


def leading_up_to(session: Session, latest_first: Sequence[Session]) -> list[Session]:
    if session.group_id is None:
        return [session]
    since = latest_first[latest_first.index(session) :]
    alike = [s for s in since if (s.group_id, s.kind) == (session.group_id, session.kind)]
    return alike[:SESSIONS_IN_A_TREND]
