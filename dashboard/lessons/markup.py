"""A lesson's phase as the class sees it, on the host's screen and the projector."""

from collections.abc import Collection

from markupsafe import Markup

from core.language import Language
from core.lessons.unit import Lesson, Phase
from core.packs.deck import CardId, built_in_deck
from core.packs.dial import built_in_dials
from dashboard.drawing.dial import draw_dial
from dashboard.drawing.pictures import card_image
from dashboard.drawing.render import render


def draw_phase(
    lesson: Lesson, phase: Phase, allowed: Collection[CardId], language: Language
) -> Markup:
    """Draw a phase, with none but the `allowed` cards. It needs the `phase` style sheet."""
    lesson = lesson.using(allowed)
    shown = lesson.cards if phase.kind == "show" else ()
    lines = {"talk": lesson.questions, "worksheet": [task.prompt for task in lesson.worksheet]}
    return render(
        "lessons/phase.html",
        language,
        lesson=lesson,
        phase=phase,
        picture=card_image(built_in_deck()[shown[0]], None, language) if shown else None,
        dial=draw_dial(built_in_dials()[lesson.dial], language),
        lines=[line[language] for line in lines.get(phase.kind, ())],
    )
