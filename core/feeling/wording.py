"""A view in words, the same on the stage and on the devices."""

from collections.abc import Collection, Mapping

from core.engine.names import Names, told_apart
from core.feeling.finale import Award
from core.feeling.roles import Step
from core.feeling.scoring import Score
from core.feeling.state import Turn
from core.feeling.views import ShownScore, View
from core.language import Language, translate
from core.language.korean import vocative
from core.language.text import message
from core.packs.deck import Card
from core.packs.dial import Dial


def instruction(view: View, names: Names, language: Language, card: Card | None = None) -> str:
    """Who does what now."""
    if view.status == "over":
        return outcome(view, names, language)
    if view.status == "paused":
        return translate("game.gathering" if view.gathering else "game.paused", language)
    if view.status == "waiting":
        return translate("game.waiting", language, least=view.setup.min_seats)
    protagonist = view.roles.protagonist
    holder = view.roles.holder(view.step) or protagonist
    key, called = f"game.do_{view.step.name.lower()}", names[holder]
    # In Korean, what is said to a child would be rude to an adult.
    among_children = view.setup.classroom and {holder, protagonist}.isdisjoint(view.adults)
    if view.void:
        key = "game.do_void" if protagonist in view.present else "game.do_void_left"
    elif cast := made_up_cast(view, card, names, language):
        left, right = cast
        child = message("game.the_child") if view.character is None else cast[view.character]
        values = {"name": called, "protagonist": names[protagonist], "child": child}
        key = f"game.made_up_{max(view.step, Step.CHARACTER).name.lower()}"
        return translate(key, language, left=left, right=right, **values)
    elif view.setup.pair and view.step is Step.STORY:
        key = "game.pair_story" if view.card else "game.pair_draw"
        key = "game.pair_own_story" if holder == protagonist else key
    elif among_children and not view.members and view.step is not Step.DIALS:
        key = f"game.child_{view.step.name.lower()}"
        called = called_by(called, [names[each] for each in view.seats], language)
    elif view.setup.classroom and view.step in (Step.PARTNER, *[Step.STORY] * among_children):
        key = f"game.team_{view.step.name.lower()}"
    return translate(key, language, name=called, protagonist=names[protagonist])


def made_up_cast(view: View, card: Card | None, names: Names, language: Language) -> list[str]:
    """Name the two people of a card that no real child is cast in. For any other, name nobody."""
    if not (card and card.made_up and view.setup.classroom):
        return []
    real = " ".join(names.values()).casefold()
    offered = translate("game.made_up_names", language).split(", ")
    free = [name for name in offered if name.casefold() not in real] * 2 or ["A", "B"]
    return [free[(2 * view.turn + side) % len(free)] for side in (0, 1)]


def people(view: View, card: Card, names: Names, language: Language) -> list[str]:
    described = [person[language] for person in card.people]
    cast = made_up_cast(view, card, names, language)
    return [f"{name}: {who}" for name, who in zip(cast, described, strict=False)] or described


def question(card: Card | None, language: Language) -> str:
    """Give what to talk about after a reveal. A physical card has no question that we know."""
    return (card and card.question[language]) or translate("game.any_question", language)


def starters(view: View, card: Card | None, language: Language) -> list[str]:
    """List the stories on offer while one is to be told. A game night gets its own first."""
    if card is None or view.step is not Step.STORY:
        return []
    for_grown_ups = () if view.setup.classroom else card.for_grown_ups
    offered = [each[language] for each in (*for_grown_ups, *card.starters)]
    return offered[:2] if view.members else offered  # the teams' names need the room


def award_words(award: Award, language: Language) -> tuple[str, str]:
    """Give an award's title, and what it is for."""
    title = translate(f"finale.{award.kind}", language)
    return title, translate(f"finale.for_{award.kind}", language, count=award.count)


def called_by(name: str, everyone: Collection[str], language: Language) -> str:
    """Give a child's name as a teacher calls it."""
    return vocative(name, everyone) if language.startswith("ko") else name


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


def counted(score: Score, count: int, names: Names, language: Language) -> str:
    """Name whose score it is, or say how many of a show of hands have it."""
    if score.player is not None:
        return names[score.player]
    key = "play.pupils" if score.mood is None else "review.hands"
    return translate(key, language, count=count)


def why_no_mood(score: Score, turn: Turn, language: Language) -> str:
    """Say why a score has no mood. Only someone who chose to has passed."""
    if score.player is None:
        return translate("review.not_counted", language)
    return translate("game.pass" if score.player in turn.dials else "review.no_dial", language)


def reason(score: Score | ShownScore, with_points: bool, language: Language) -> str:
    """Say why a player got their points. Without points, no guess is near or far."""
    if score.reason == "protagonist" and not with_points:
        return translate("game.role_protagonist", language)
    if isinstance(score, ShownScore) and score.missed:
        return translate("game.why_missed", language)
    if score.steps is not None and not with_points:
        return translate("game.why_other" if score.steps else "game.why_exact", language)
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
    names = [dial.label[language] for dial in dials.values()]
    return dict(zip(dials, told_apart(names), strict=True))
