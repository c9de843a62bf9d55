"""Catch My Feeling as devices are sent it. `device/types.d.ts` has the same shapes."""

from collections.abc import Sequence
from functools import cache, lru_cache

from core.feeling.debrief import DebriefTurn
from core.feeling.roles import Step
from core.feeling.scoring import Reason
from core.feeling.views import ShownScore, View
from core.feeling.wording import (
    award_words,
    instruction,
    made_up_cast,
    people,
    reason,
    starters,
    step_name,
)
from core.language import Language, translate
from core.lessons.taught import phase_of, play_of
from core.packs.activities.play import Playing
from core.packs.deck import Card
from core.packs.dial import Dial
from core.packs.second_words import with_second_words
from dashboard.drawing.dial import draw_dial
from dashboard.drawing.pictures import card_url, face_url
from dashboard.feeling.markup.debrief import draw_debrief
from dashboard.feeling.markup.talk import talk_words
from dashboard.room.renderer import DrawingContext, Renderer

_SENT_AS_THEY_ARE = (
    *("status", "turn", "deal", "step", "character", "roles", "players", "present"),
    *("waiting_for", "locked", "scores", "next_protagonist", "standings", "shared_points"),
    *("steps", "page"),
)


class FeelingRenderer(Renderer[View]):
    device_styles = ("drawing/dial", "feeling/debrief", "room/device", "feeling/device")

    def kit(self, seen: View, context: DrawingContext) -> object:
        dial, language = _dial(seen, context), context.language
        return {
            "dial": _dial_to_set(dial, language),
            "moods": [
                {
                    "word": mood.word[language],
                    "definition": mood.definition[language],
                    "face": face_url(mood.face),
                }
                for mood in dial.moods
            ],
            "steps": [step_name(step, language) for step in Step],
        }

    def table(self, seen: View, debrief: Sequence[DebriefTurn], context: DrawingContext) -> object:
        setup, names, language = seen.setup, context.names, context.language
        card, play = context.cards.get(seen.card or ""), play_of(context.session)
        fields = {name: getattr(seen, name) for name in _SENT_AS_THEY_ARE} | {
            "classroom": setup.classroom,
            "pair": setup.pair,
            "scoring": setup.scoring,
            "turn_name": translate("game.turn", language, number=seen.turn),
            "names": {player: names[player] for player in seen.seats},
            "say": instruction(seen, names, language, card),
            "made_up": bool(made_up_cast(seen, card, names, language)),
            "before_dials": play.before_dials[language],
            "card": _card(seen, context),
            "phase": _phase(context),
        }
        if seen.status == "over":
            fields["debrief"] = _debrief(debrief, context) if debrief else None
            fields["awards"] = {each.player: award_words(each, language) for each in seen.awards}
        elif (felt := seen.felt) is not None:
            with_points = setup.scoring != "none"
            fields["ring"] = _ring(_dial(seen, context), felt, language, with_points)
            fields["reasons"] = [
                _why(each.reason, each.steps, each.missed, with_points, language)
                for each in seen.scores
            ]
            fields |= talk_words(seen, names, card, play, language)
            if play.before_dials and play.after_reveal:
                fields["say"] = play.after_reveal[language]
        return fields


def _dial(seen: View, context: DrawingContext) -> Dial:
    return with_second_words(seen.setup.dial, context.second_words, context.language)


def _picture(card: Card | None, context: DrawingContext, marked: int | None = None) -> str:
    return card_url(card, marked).replace("/own-picture/", f"/room/picture/{context.token}/")


def _card(seen: View, context: DrawingContext) -> object:
    card, language = context.cards.get(seen.card or ""), context.language
    if card is None:
        return None
    return {
        "title": card.title[language],
        "picture": _picture(card, context, seen.character),
        "alt": card.alt[language],
        "people": people(seen, card, context.names, language),
        "starters": starters(seen, card, language),
    }


def _phase(context: DrawingContext) -> object:
    """Say what the class is doing, while that is not the game."""
    phase, language = phase_of(context.session), context.language
    if phase is None or isinstance(phase, Playing):
        return None
    return {"name": phase.title[language], "says": phase.heading[language]}


def _debrief(turns: Sequence[DebriefTurn], context: DrawingContext) -> str:
    def picture(card: Card | None) -> str:
        return _picture(card, context)

    return str(draw_debrief(turns, context.cards, context.language, card_source=picture))


@cache
def _why(
    why: Reason, steps: int | None, missed: bool, with_points: bool, language: Language
) -> str:
    return reason(ShownScore(None, None, steps, 0, why, missed), with_points, language)


@lru_cache(16)
def _dial_to_set(dial: Dial, language: Language) -> str:
    return str(draw_dial(dial, language, buttons=True))


@lru_cache(128)
def _ring(dial: Dial, felt: int, language: Language, with_points: bool) -> str:
    """Draw the reveal without its guesses. Devices add those, so all tables share few drawings."""
    protagonist = ShownScore(None, felt, None, 0, "protagonist")
    return str(draw_dial(dial, language, scores=[protagonist], with_points=with_points))
