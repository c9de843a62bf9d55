"""Cards, lessons and packs' files, made in few words."""

import io
import zipfile

import tomli_w
from PIL import Image

from core.language.text import typed
from core.lessons import teaching
from core.lessons.taught import lesson_of
from core.packs.deck import CardDraft
from core.store.sessions import get_session


def draft_of(theme, title, people=("", ""), starters=(), question="", **others):
    people, starters = tuple(map(typed, people)), tuple(map(typed, starters))
    return CardDraft(typed(title), theme, people, starters, typed(question), **others)


def enter_phase(work, session, activity_id):
    lesson = lesson_of(get_session(work.db, session))
    [activity] = (each for each in lesson.activities if each.id == activity_id)
    teaching.enter_phase(work, session, activity)


def png(colour="red"):
    saved = io.BytesIO()
    Image.new("RGB", (32, 22), colour).save(saved, "PNG")
    return saved.getvalue()


def pets(**changes):
    """Give a small pack, as its `pack.toml` has it. `zipped` adds the picture."""
    activities = [{"kind": "show"}, {"kind": "play"}, {"kind": "talk", "questions": ["Why?"]}]
    lesson = {"id": "care", "title": "Taking care", "dial": "fur", "activities": activities}
    feelings = ["happy", {"word": "curious", "face": "surprised"}, "sad", "calm"]
    return {
        "format": 1,
        "id": "pets",
        "title": {"en": "Pets", "ko": "반려동물"},
        "cards": [
            {"id": "cage", "title": "The empty cage", "picture": "pictures/cage.png"},
            {"id": "vet", "title": "At the vet", "picture": "dog-bath"},
        ],
        "dials": [{"id": "fur", "title": "With animals", "feelings": feelings}],
        "lessons": [lesson | {"cards": ["feeding-lamb", "cage", "vet"]}],
    } | changes


def zipped(document, others=None):
    text = tomli_w.dumps(document) if isinstance(document, dict) else document
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, each in (
            {"pack.toml": text, "pictures/cage.png": png()} | (others or {})
        ).items():
            if each is not None:
                archive.writestr(name, each)
    return content.getvalue()
