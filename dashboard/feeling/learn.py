"""How to play, in a few screens that a first game opens with."""

from functools import partial

import streamlit as st

from core.feeling.state import Setup
from core.feeling.views import ShownScore
from core.packs.deck import Card, usual_deck
from core.packs.dial import DEFAULT_DIAL, built_in_dials
from core.packs.library import allowed_cards
from dashboard.drawing.dial import draw_dial
from dashboard.drawing.pictures import card_image, illustration_url
from dashboard.shell.buttons import move_on
from dashboard.shell.context import language, store
from dashboard.shell.navigation import go
from dashboard.shell.text import html, label, t

_SCREENS = ("leon", "story", "dials", "reveal")
_EXAMPLE_CARDS = ("kite-in-tree", "dropped-ice-cream")  # the first that is not left out
_EXAMPLE_REVEAL = (  # the protagonist is sad; two guessed that, one angry and one scared
    ShownScore(None, 5, None, 5, "protagonist"),
    *(ShownScore(None, mood, 5 - mood, 0, "near") for mood in (5, 5, 4, 3)),
)


def show_learning(number: int, setup: Setup | None, **then: int) -> None:
    """Show one of the screens, counted from 1. `then` is the address to go on to."""
    number = min(max(number, 1), len(_SCREENS))
    screen, setup = _SCREENS[number - 1], setup or Setup(built_in_dials()[DEFAULT_DIAL])
    lines = [f"learn.{screen}", f"learn.{screen}_more"]
    if screen == "story" and setup.pair:
        lines[0] = "learn.story_of_two"
    if screen == "reveal" and setup.scoring != "none":
        lines.append(f"learn.points_{setup.scoring}")
    card = _example_card()
    story = card.starters[0] if card else "…"
    html(
        "feeling/learn.html",
        title=t(f"learn.{screen}_title"),
        lines=[t(line, story=story) for line in lines],
        number=number,
        of=len(_SCREENS),
        **_picture(screen, card, with_points=setup.scoring != "none"),
    )
    is_last, leave = number == len(_SCREENS), partial(go, **then)
    with st.container(
        horizontal=True,
        horizontal_alignment="right",
        vertical_alignment="center",
        key="learn_buttons",
    ):
        if not is_last:
            st.button(label("learn.skip"), key="learn_skip", type="tertiary", on_click=leave)
        onward = leave if is_last else partial(leave, learn=number + 1)
        move_on(label("learn.play" if is_last else "play.next"), f"learn_{number}", onward)


def _example_card() -> Card | None:
    with store().read() as db:
        allowed = allowed_cards(db, (*_EXAMPLE_CARDS, *usual_deck()))
    return usual_deck()[allowed[0]] if allowed else None


def _picture(screen: str, card: Card | None, *, with_points: bool) -> dict[str, object]:
    if screen == "leon":
        return {"image": {"src": illustration_url("leon"), "alt": t("learn.leon_alt")}}
    if screen == "story":
        return {"image": card_image(card, 0, language())}
    scores = _EXAMPLE_REVEAL if screen == "reveal" else ()
    dial = built_in_dials()[DEFAULT_DIAL]
    return {"dial": draw_dial(dial, language(), scores=scores, with_points=with_points)}
