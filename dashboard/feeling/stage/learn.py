"""How to play, in a few screens that a first game opens with."""

from markupsafe import Markup

from core.feeling.scoring import points_for
from core.feeling.views import ShownScore, View
from core.packs.built_in import built_in_dials, usual_deck
from core.packs.deck import Card
from core.packs.dial import DEFAULT_DIAL
from core.packs.library import allowed_cards
from dashboard.drawing.dial import MoodExtras
from dashboard.drawing.pictures import card_image, illustration_url
from dashboard.stage.dial import draw_stage_dial
from dashboard.stage.look import Look
from dashboard.stage.orders import order, show_slide
from dashboard.stage.screen import Control, Screen

_PAGES = ("leon", "story", "dials", "reveal")
_EXAMPLE_CARDS = ("kite-in-tree", "dropped-ice-cream")  # the first that is not left out
_SAD = 5
_EXAMPLE_REVEAL = (  # the protagonist is sad; two guessed that, one angry and one scared
    ShownScore(None, _SAD, None, 5, "protagonist"),
    *(ShownScore(None, mood, _SAD - mood, 0, "near") for mood in (5, 5, 4, 3)),
)


def learn_screen(look: Look, game: View | None) -> Screen:
    """Show a page for the game that follows, or with none for the usual one."""
    number = min(look.cues.page, len(_PAGES) - 1)
    page, scoring = _PAGES[number], game.setup.scoring if game else "each"
    lines = [f"learn.{page}", f"learn.{page}_more"]
    if page == "story" and game and game.setup.pair:
        lines[0] = "learn.story_of_two"
    if page == "reveal" and scoring != "none":
        lines.append(f"learn.points_{scoring}")
    card = _example_card(look)
    body = look.render(
        "feeling/stage/learn.html",
        title=look.t(f"learn.{page}_title"),
        lines=[look.t(line, story=card.starters[0] if card else "…") for line in lines],
        image=_image(look, page, card),
        dial=_dial(look, page, with_points=scoring != "none"),
    )

    def turning(label: str, to: int) -> Control:
        if 0 <= to < len(_PAGES):
            return Control(look.t(label), order(show_slide, slide="learn", page=to))
        return Control(look.t(label), order(show_slide, slide=""), link="" if game else "/")

    return Screen(
        f"learn {number}",
        body,
        turning("learn.play" if page == _PAGES[-1] else "play.next", number + 1),
        turning("play.back" if number else "learn.skip", number - 1),
        title=f"{look.t('learn.open')} · {number + 1}/{len(_PAGES)}",
    )


def _example_card(look: Look) -> Card | None:
    with look.store.read() as db:
        allowed = allowed_cards(db, (*_EXAMPLE_CARDS, *usual_deck()))
    return usual_deck()[allowed[0]] if allowed else None


def _image(look: Look, page: str, card: Card | None) -> dict[str, str] | None:
    if page == "leon":
        return {"src": illustration_url("leon"), "alt": look.t("learn.leon_alt")}
    return card_image(card, 0, look.language) if page == "story" else None


def _dial(look: Look, page: str, *, with_points: bool) -> Markup:
    dial = built_in_dials()[DEFAULT_DIAL]
    if page != "reveal":
        return draw_stage_dial(dial, look.language)

    def extras(mood: int) -> MoodExtras:
        points = points_for(dial.steps(_SAD, mood)) if with_points else 0
        return MoodExtras(tag=f"+{points}" if points else "")

    return draw_stage_dial(dial, look.language, extras, _EXAMPLE_REVEAL, with_points=with_points)
