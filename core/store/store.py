"""A data folder, opened."""

from pathlib import Path

from core.store.database import Database
from core.store.door import Door


class Store(Database):
    """The database together with the door to its games. A process opens one a folder."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.door = Door(self)
