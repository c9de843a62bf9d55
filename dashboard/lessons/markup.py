"""An activity's slide, as the stage and the Library's preview show it."""

from collections.abc import Callable, Mapping

from markupsafe import Markup

from core.language import Language
from core.packs.activities import Activity, Slide
from core.packs.deck import Card, CardKey
from core.packs.dial import MIN_MOODS, Dial, built_in_moods
from core.packs.lesson import Lesson
from dashboard.drawing.pictures import card_image, face_url
from dashboard.drawing.render import render
from dashboard.stage.dial import draw_stage_dial


def draw_slide(
    lesson: Lesson,
    activity: Activity,
    slide: Slide,
    language: Language,
    *,
    deck: Mapping[CardKey, Card],
    dial: Dial,
    draw_chart: Callable[[], Markup | None] = lambda: None,
) -> Markup:
    """Draw a slide. The dial stands in for a chart with nothing in it."""
    picture = card_image(deck[slide.card], None, language) if slide.card in deck else None
    chart = draw_chart() if slide.beside == "chart" else None
    on_the_dial = {mood.key: mood for mood in dial.moods}  # which have any second words
    moods = [on_the_dial.get(each) or built_in_moods()[each] for each in slide.moods]
    has_it = {"chart": chart, "card": picture, "corners": moods, "scale": moods}.get(slide.beside)
    # A class with four faces cannot read yet, and so is never left with words alone.
    instead = "nothing" if slide.beside == "card" and len(dial) > MIN_MOODS else "dial"
    beside = slide.beside if has_it else instead
    return render(
        "lessons/slide.html",
        language,
        lesson=lesson,
        kind=activity.kind,
        is_first=activity == lesson.activities[0] and slide == activity.slides()[0],
        slide=slide,
        picture=picture,
        moods=moods,
        face_url=face_url,
        beside=beside,
        drawing=draw_stage_dial(dial, language) if beside == "dial" else chart,
    )
