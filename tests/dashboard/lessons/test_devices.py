"""What devices show of a lesson."""

import pytest

from core.feeling import commands as c
from core.feeling.hosting.actions import tell_all
from core.lessons.teaching import begin_lesson, finish_lesson
from core.packs.built_in import built_in_course
from tests.support.packs import enter_phase


@pytest.mark.parametrize(("language", "ends_early"), [("en", False), ("ko", True)])
def test_a_tablet_shows_what_the_class_is_doing(classroom, store, language, ends_early):
    classroom.open()
    session, lesson = classroom.hosted.session.id, next(iter(built_in_course().values()))
    tablet = classroom.device(language=language)
    tablet.sit(table=1)
    store.run(begin_lesson, session, lesson)
    for phase in lesson.activities:
        store.run(enter_phase, session, phase.kind)
        if phase.kind != "play":
            tablet.sees(phase={"name": phase.title[language], "says": phase.for_class[language]})
            continue
        tablet.sees(phase=None, status="playing")
        if ends_early:
            store.run(tell_all, session, c.End())
    store.run(finish_lesson, session)
    tablet.sees(phase=None, status="over")
