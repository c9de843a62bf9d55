from core.lessons.progress import progress_of
from core.store.groups import add_group
from core.store.sessions import add_session, update_session


def test_a_group_lists_the_lessons_that_it_has_had_and_when(store):
    with store.write() as db:
        oak, elm = add_group(db, "Oak"), add_group(db, "Elm")
        taught = [(oak, "naming", 30), (oak, "naming", 10), (oak, None, 20), (elm, "asking", 5)]
        for group, lesson, when in taught:
            update_session(db, add_session(db, "feeling", [], when, group_id=group), lesson=lesson)
        had = progress_of(db, oak, {}).had
    assert {key: [each.started_at for each in had[key]] for key in had} == {"naming": [10, 30]}
