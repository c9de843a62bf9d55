"""Small remembered choices, as typed JSON."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import msgspec
import sqlalchemy as sa

from core.language import Language
from core.store.schema import settings

Value = TypeVar("Value")


@dataclass(frozen=True)
class Setting(Generic[Value]):
    key: str
    type: Any
    default: Value

    def get(self, db: sa.Connection) -> Value:
        """Get the value. A damaged one is forgotten, as a choice can be made again."""
        try:
            return self.get_undamaged(db)
        except msgspec.DecodeError:
            return self.default

    def get_undamaged(self, db: sa.Connection) -> Value:
        stored = db.scalar(sa.select(settings.c.value).where(settings.c.key == self.key))
        value: Value = (
            self.default if stored is None else msgspec.json.decode(stored, type=self.type)
        )
        return value

    def set(self, db: sa.Connection, value: Value) -> None:
        db.execute(settings.delete().where(settings.c.key == self.key))
        db.execute(
            settings.insert(), {"key": self.key, "value": msgspec.json.encode(value).decode()}
        )


LANGUAGE: Setting[Language | None] = Setting("language", Language | None, None)
