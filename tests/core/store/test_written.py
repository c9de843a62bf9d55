import sqlalchemy as sa

from core.feeling.hosting.plan import Plan
from core.packs import editing, library
from core.packs.built_in import built_in_dials
from core.store.schema import metadata
from core.store.table_groups import TableGroup, keep_tables
from core.store.written import all_written
from tests.support.disks import execute
from tests.support.games import host_session, play_turn
from tests.support.packs import draft_of
from tests.support.review import add_note

OUR_OWN_WORDS = {
    "claims": {"device", "status"},
    "events": {"command_id"},
    "groups": {"origin", "kind"},
    "history_mark": {"line"},
    "mornings": {"card", "dial_key", "counts", "step"},
    "own_cards": {"id"},
    "packs": {"id", "brought"},
    "players": {"origin", "former_names"},  # the latter go with the name
    "rooms": {"token", "code"},
    "sessions": {"kind", "preset", "way", "entry", "lesson", "course", "phase", "sittings"},
    "settings": {"key"},
    "table_groups": {"members"},
}


def test_erasing_looks_into_every_column_that_can_hold_typed_text(store):
    with store.write() as db:
        library.save_card(db, draft_of("home", "Our trip"), None)
        dial = library.save_dial(db, "Ours", built_in_dials()["8"].moods)
    host_session(store, [["Ana"], ["Ben"], ["Cy"]], Plan(way="teams", dial=dial.key), "4B")
    add_note(store, 1, play_turn(store, 1, [0, 0, 1]).turn.number, "A note")
    with store.write() as db:
        keep_tables(db, 1, [TableGroup("Foxes", [1, 2, 3])])
        editing.copy_course(db, "unit")
    execute(store.path, "UPDATE sessions SET lesson_copy = '{}'")
    for column in (
        "groups SET comment",
        "groups SET second_words",
        "sessions SET title",
        "games SET name",
    ):
        execute(store.path, f"UPDATE {column} = 'typed'")
    with store.read() as db:
        searched = {str(each.column) for each in all_written(db)}
    assert searched == {
        str(column)
        for name, table in metadata.tables.items()
        for column in table.columns
        if isinstance(column.type, sa.Text) and column.name not in OUR_OWN_WORDS.get(name, ())
    }
