"""A morning on the stage: the story, hands or cards up, and one question."""

from collections import Counter
from dataclasses import dataclass
from functools import partial
from typing import Annotated, get_args

from markupsafe import Markup
from msgspec import Meta

from core.camera.cards import CardNumber
from core.camera.tally import Doubt
from core.engine.refusal import Refusal
from core.feeling.hosting.camera_cards import on_todays_dial, printed_dial
from core.feeling.hosting.plan import last_plan
from core.feeling.state import MAX_CLASS_SEATS
from core.lessons import mornings
from core.lessons.mornings import Morning, MorningStep
from core.packs.library import allowed_deck
from core.packs.second_words import second_words_of, with_second_words
from core.store.groups import pupils
from dashboard.camera.stage import CameraFault, draw_preview
from dashboard.drawing.dial import MoodExtras
from dashboard.drawing.pictures import card_image
from dashboard.stage.dial import draw_stage_dial
from dashboard.stage.look import Look, write_order
from dashboard.stage.orders import Orders, order
from dashboard.stage.screen import Control, Director, Drawer, Screen
from dashboard.stage.window import Window

ORDERS = Orders()

_STEPS: tuple[MorningStep, ...] = get_args(MorningStep)


@dataclass
class _Counting:
    asked: int | None = None  # the feeling whose hands are being counted
    filming: Window | None = None
    has_filmed: bool = False
    fault: CameraFault | None = None


class MorningDirector(Director):
    styles = ("feeling/turn",)
    orders = ORDERS

    def screen(self, look: Look) -> Screen:
        morning, state = _morning(look), _counting(look)
        with look.store.read() as db:
            card, size = allowed_deck(db).get(morning.card), len(pupils(db, morning.group_id))
            has_camera = last_plan(morning.group_id).get(db).dial_input == "camera"
            sides = len(printed_dial(db, morning.group_id) or morning.dial)
        if card is None or not card.starters[morning.starter :]:  # left out or edited since
            body = look.render(
                "stage/notice.html", text=look.t("morning.card_gone"), hint="", kind="plain"
            )
            return Screen("notice", body, Control(look.t("morning.another"), order(another_story)))
        person = morning.starter % len(card.people)
        reading = sides, write_order(count_cards.__name__), order(film_morning, on=False)
        is_filming = state.filming is not None and state.filming.is_open
        body = look.render(
            "mornings/stage.html",
            step=morning.step,
            card=card,
            picture=card_image(card, person, look.language),
            story=card.starters[morning.starter],
            person=card.people[person],
            dial=_dial(look, morning, is_secret=is_filming),
            moods=morning.dial.moods,
            counted=sum(morning.hands),
            size=min(size, MAX_CLASS_SEATS),
            state=state,
            is_filming=is_filming,
            preview=draw_preview(look, *reading) if state.filming is look.window else None,
        )
        on, back = _controls(look, morning.step)
        if morning.step == "hands" and has_camera and not (state.has_filmed or any(morning.hands)):
            on = Control(look.t("camera.read"), order(film_morning, on=True))
        return Screen(
            f"morning {morning.step}",
            body,
            on,
            back,
            title=look.t("morning.title"),
            steps=[look.t(f"morning.step_{step}") for step in _STEPS],
            step=_STEPS.index(morning.step),
            is_last=morning.step == _STEPS[-1],
        )

    def drawer(self, look: Look) -> Drawer:
        tools = {"turn": partial(look.render, "mornings/tools.html")}
        return Drawer(tools, None, Control(look.t("play.home"), link="/"))


@ORDERS.add
def turn_morning(look: Look, *, step: MorningStep) -> None:
    with look.store.write() as db:
        mornings.go_to(db, look.window.morning, step)
    look.cues.of_tables.clear()


@ORDERS.add
def another_story(look: Look) -> None:
    with look.store.write() as db:
        mornings.swap_story(db, look.window.morning)
    look.cues.of_tables.clear()


@ORDERS.add
def ask_for_hands(look: Look, *, mood: int) -> None:
    _counting(look).asked = mood if mood in range(len(_morning(look).dial)) else None


@ORDERS.add
def count_morning(look: Look, *, count: Annotated[int, Meta(ge=0, le=MAX_CLASS_SEATS)]) -> None:
    hands, state = list(_morning(look).hands), _counting(look)
    if state.asked is None:
        raise Refusal("game.stale")
    hands[state.asked], state.asked = count, None
    with look.store.write() as db:
        mornings.set_hands(db, look.window.morning, hands)


@ORDERS.add
def film_morning(look: Look, *, on: bool, fault: CameraFault | None = None) -> None:
    filming = look.window if on else None
    look.cues.of_tables[0] = _Counting(filming=filming, has_filmed=True, fault=fault)


@ORDERS.add
def count_cards(look: Look, *, cards: list[tuple[CardNumber, int | None, Doubt | None]]) -> None:
    """Count all that the camera has read so far, and forget whose cards they were."""
    morning = _morning(look)
    if morning.step != "hands":
        raise Refusal("game.stale")
    with look.store.write() as db:
        printed = printed_dial(db, morning.group_id)
        shown = (position for _, position, _ in cards if position is not None)
        counts = Counter(on_todays_dial(each, printed, morning.dial) for each in shown)
        mornings.set_hands(db, morning.id, [counts[mood] for mood in range(len(morning.dial))])


def _morning(look: Look) -> Morning:
    with look.store.read() as db:
        return mornings.get_morning(db, look.window.morning)


def _counting(look: Look) -> _Counting:
    state: _Counting = look.cues.of_tables.setdefault(0, _Counting())
    return state


def _controls(look: Look, step: MorningStep) -> tuple[Control, Control | None]:
    at = _STEPS.index(step)
    back = Control(look.t("play.back"), order(turn_morning, step=_STEPS[at - 1])) if at else None
    if step == _STEPS[-1]:
        return Control(look.t("play.home"), link="/"), back
    following = _STEPS[at + 1]
    return Control(look.t(f"morning.step_{following}"), order(turn_morning, step=following)), back


def _dial(look: Look, morning: Morning, *, is_secret: bool) -> Markup:
    asked, hands = _counting(look).asked, morning.hands

    def extras(mood: int) -> MoodExtras:
        badge = "" if is_secret else str(hands[mood] or "")
        if morning.step != "hands" or is_secret:
            return MoodExtras(badge=badge)
        attributes = {
            "data-do": order(ask_for_hands, mood=mood),
            "data-number": mood + 1 if asked is None else None,  # or else a number is a count
            "aria-pressed": str(mood == asked).lower(),
        }
        return MoodExtras(attributes, badge=badge)

    with look.store.read() as db:
        dial = with_second_words(morning.dial, second_words_of(db, morning.group_id), look.language)
    return draw_stage_dial(dial, look.language, extras)
