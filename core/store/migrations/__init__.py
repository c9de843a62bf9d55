"""Bring a database up to the current format."""

from pathlib import Path

import sqlalchemy as sa

# Listed here so that an up-to-date database opens without importing Alembic.
FORMATS = ("0001", "0002")


def upgrade(path: Path) -> None:
    """Run every migration that a file lacks, in one transaction."""
    from alembic import command
    from alembic.config import Config

    # Its own connection, with foreign keys off: SQLite alters a table by making it anew, and
    # dropping the old one would otherwise delete every row that refers to it.
    engine = sa.create_engine(
        sa.URL.create("sqlite", database=str(path)),
        poolclass=sa.NullPool,
        connect_args={"isolation_level": None},
    )
    with engine.begin() as connection:
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
        command.upgrade(config, "head")
