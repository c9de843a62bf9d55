"""The turns to talk about, side by side, for the dashboard, the stage and paper."""

from collections.abc import Callable, Mapping, Sequence

from markupsafe import Markup

from core.feeling.debrief import DebriefTurn
from core.language import Language, translate
from core.packs.deck import Card, CardId
from dashboard.drawing.pictures import card_alt, card_url, face_url
from dashboard.drawing.render import render

_GUESSED_MOODS_SHOWN = 4


def draw_debrief(
    turns: Sequence[DebriefTurn],
    cards: Mapping[CardId, Card],
    language: Language,
    *,
    card_source: Callable[[Card | None], str] = card_url,
    face_source: Callable[[str], str] = face_url,
) -> Markup:
    """Draw the turns to talk about.

    Needs the `debrief` style sheet; the CSS length `--debrief-size` sets its text size.
    """
    stories = []
    for turn in turns:
        card = cards.get(turn.card or "")
        shown = turn.guesses[:_GUESSED_MOODS_SHOWN]
        stories.append(
            {
                "title": story_title(turn, card, language),
                "picture": card_source(card),
                "alt": card_alt(card, language),
                "felt": turn.dial.moods[turn.mood],
                "guesses": [(turn.dial.moods[mood], count) for mood, count in shown],
                "more": turn.guess_count - sum(count for _, count in shown),
                "questions": _questions(turn, card, language),
            }
        )
    return render("feeling/debrief.html", language, stories=stories, face=face_source)


def story_title(turn: DebriefTurn, card: Card | None, language: Language) -> str:
    """Title a turn by its card.

    A physical card has no title, so its turn is named by when and where it was played.
    """
    if card is None:
        day = translate("chart.day", language, day=turn.day)
        return translate("review.table_turn", language, day=day, table=turn.table, turn=turn.number)
    return card.title[language]


def _questions(turn: DebriefTurn, card: Card | None, language: Language) -> list[str]:
    felt = turn.dial.moods[turn.mood].word
    if turn.other_view is None:
        about_dials = translate("review.ask_agreed", language, felt=felt)
    else:
        other = turn.dial.moods[turn.other_view].word
        about_dials = translate("review.ask_differed", language, felt=felt, other=other)
    about_card = card.question[language] if card else ""
    return [about_dials, about_card or translate("review.ask_any", language)]
