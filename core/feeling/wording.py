"""A view in words, the same on the dashboard, the projector and the devices."""

from collections.abc import Mapping

from core.feeling.dial import Dial
from core.feeling.roles import Step
from core.feeling.scoring import Score
from core.feeling.state import MIN_SEATS
from core.feeling.views import ShownScore, View
from core.language import Language, translate
from core.names import told_apart
from core.rules import PlayerId
from core.text import message

Names = Mapping[PlayerId, str]


def instruction(view: View, names: Names, language: Language) -> str:
    """Who does what now."""
    if view.status == "over":
        return outcome(view, names, language)
    if view.status == "paused":
        return translate("game.paused", language)
    if view.status == "waiting":
        return translate("game.waiting", language, least=MIN_SEATS)
    protagonist = names[view.roles.protagonist]
    holder = names[view.roles.holder(view.step) or view.roles.protagonist]
    if view.void:
        key = "game.do_void" if view.roles.protagonist in view.present else "game.do_void_left"
    elif view.step is Step.PARTNER and view.setup.classroom:
        key = "game.do_partner_made_up"
    else:
        key = f"game.do_{view.step.name.lower()}"
    return translate(key, language, name=holder, protagonist=protagonist)


def newcomers(view: View, names: Names, language: Language) -> str:
    """Say who has a seat but sits this turn out, if anyone does."""
    waiting = [names[player] for player in view.present if player not in view.players]
    if not waiting or view.status == "over":
        return ""
    return translate("game.from_next_turn", language, name=", ".join(waiting))


def step_name(step: Step, language: Language) -> str:
    return translate(f"game.step_{step.name.lower()}", language)


def scorer(score: Score, names: Names, language: Language) -> str:
    """Name whose score it is. A show of hands has no names."""
    return translate("hands.someone", language) if score.player is None else names[score.player]


def reason(score: Score | ShownScore, with_points: bool, language: Language) -> str:
    """Why a player got their points."""
    if score.reason == "protagonist" and not with_points:
        return translate("game.role_protagonist", language)
    if isinstance(score, ShownScore) and score.missed:
        return translate("game.why_missed", language)
    return translate(f"game.why_{score.reason}", language, steps=score.steps or 0)


def outcome(view: View, names: Names, language: Language) -> str:
    if view.shared_points is not None:
        return translate("game.won_together", language, points=view.shared_points)
    winners = view.winners
    if not winners:
        return translate("game.thanks", language)
    return translate(
        "game.won" if len(winners) == 1 else "game.won_shared",
        language,
        name=", ".join(names[each.player] for each in winners),
        points=winners[0].points,
    )


def dial_names(dials: Mapping[str, Dial], language: Language) -> dict[str, str]:
    """Name dials for a list. One's own may be named like a built-in one, and gets a number."""
    names = [
        (dial.title or message("library.built_in_dial", count=len(dial)))[language]
        for dial in dials.values()
    ]
    return dict(zip(dials, told_apart(names), strict=True))
