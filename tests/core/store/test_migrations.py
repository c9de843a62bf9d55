import shutil
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from core.backup.backing_up import back_up
from core.backup.restoring import restore
from core.store import file, migrations
from core.store.copies import kept_copies
from core.store.schema import metadata
from core.store.store import Store
from tests.support.disks import contents
from tests.support.games import host_session, play_turn

SCRIPTS = Path(migrations.__file__).parent
NEXT = f"{len(migrations.FORMATS) + 1:04}"
NEXT_MIGRATION = f"""
import sqlalchemy as sa
from alembic import op

revision, down_revision = "{NEXT}", "{migrations.FORMATS[-1]}"

def upgrade():
    with op.batch_alter_table("games", recreate="always") as table:
        table.add_column(sa.Column("added", sa.Integer))
"""


def test_the_migrations_make_exactly_the_schema(store):
    with store.read() as db:
        context = MigrationContext.configure(db, opts={"compare_server_default": True})
        assert compare_metadata(context, metadata) == []
        made = dict(db.exec_driver_sql("SELECT name, sql FROM sqlite_master").all())
    for name, table in metadata.tables.items():  # which Alembic does not compare
        assert ("AUTOINCREMENT" in made[name]) == bool(table.kwargs.get("sqlite_autoincrement"))


def test_every_migration_is_listed_as_a_format():
    revisions = [script.revision for script in ScriptDirectory(SCRIPTS).walk_revisions()]
    assert tuple(reversed(revisions)) == migrations.FORMATS


@pytest.fixture
def update(store, tmp_path, monkeypatch):
    """A played game, and a way to become the next version, which has one more migration."""
    [game] = host_session(store).session.games
    play_turn(store, game, [0, 0, 1, 2, 4])
    store.close()

    def become_next_version(last_line=""):
        scripts = shutil.copytree(SCRIPTS, tmp_path / "migrations")
        (scripts / "versions" / "next.py").write_text(f"{NEXT_MIGRATION}    {last_line}\n")
        formats = (*migrations.FORMATS, NEXT)
        monkeypatch.setattr(migrations, "__file__", str(scripts / "__init__.py"))
        monkeypatch.setattr(migrations, "FORMATS", formats)
        monkeypatch.setattr(file, "FORMATS", formats)

    return become_next_version


def test_a_copy_is_kept_before_a_migration_and_only_then(store, update):
    before = contents(store.folder)
    Store(store.folder).close()
    assert kept_copies(store.folder) == []
    update()
    Store(store.folder).close()
    Store(store.folder).close()
    [copy] = kept_copies(store.folder)
    assert contents(copy.path) == before
    assert contents(store.folder)["alembic_version"] == [(NEXT,)]


def test_remaking_a_table_keeps_the_rows_that_refer_to_it(store, update):
    events = contents(store.folder)["events"]
    update()
    Store(store.folder).close()
    assert contents(store.folder)["events"] == events != []


def test_a_migration_that_fails_halfway_changes_nothing(store, update):
    before = contents(store.folder)
    update("raise RuntimeError('halfway')")
    with pytest.raises(RuntimeError, match="halfway"):
        Store(store.folder)
    assert contents(store.folder) == before


def test_an_older_backup_is_brought_up_to_date_and_itself_left_alone(store, update, tmp_path):
    back_up(store.folder, tmp_path / "old.backup")
    before = contents(tmp_path / "old.backup")
    update()
    restore(tmp_path / "new laptop", tmp_path / "old.backup")
    with closing(Store(tmp_path / "new laptop")) as restored:
        assert [copy.occasion for copy in kept_copies(restored.folder)] == ["daily"]
    assert contents(restored.folder)["alembic_version"] == [(NEXT,)]
    assert contents(restored.folder)["events"] == before["events"]
    assert contents(tmp_path / "old.backup") == before
