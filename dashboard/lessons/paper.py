"""The unit on paper: the teacher's pages, and each lesson's plan, cards, worksheet and letter."""

from collections.abc import Collection

from core.feeling.wording import dial_names
from core.language import Language
from core.lessons.unit import advice, unit_lessons, what_helps
from core.packs.deck import CardId, built_in_deck
from core.packs.dial import built_in_dials
from dashboard.drawing.paper import card_source, face_source, printable


def unit_html(
    language: Language,
    *,
    only: int | None = None,
    allowed: Collection[CardId] | None = None,
    letters_only: bool = False,
) -> str:
    """Lay out the unit, or `only` the lesson of that number after the teacher's pages.

    `allowed` holds the cards that the host has not left out. By default, all are.
    """
    deck, dials = built_in_deck(), built_in_dials()
    every = [each.using(deck if allowed is None else allowed) for each in unit_lessons().values()]
    lessons = [each for each in every if only in (None, each.number)]
    return printable(
        "lessons/paper/unit.html",
        language,
        "lessons/paper",
        part="unit",
        letters_only=letters_only,
        every=every,
        lessons=lessons,
        deck=deck,
        dials=dials,
        dial_names=dial_names(dials, language),
        advice=advice,
        what_helps=what_helps,
        picture=card_source,
        face=face_source,
    )
