"""Add up what one picture after another shows of each card."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import Literal, NamedTuple

from core.camera.cards import SIDE_DEGREES, CardNumber, Glance, Sighting, top_side
from core.engine.refusal import Refusal

Doubt = Literal["turning", "crooked", "twice", "blank", "tilted"]

STEADY_FRAMES = 3
MOST_OFF_DEGREES = 18  # of the 22.5° that are halfway to the next feeling
_MOST_TREMBLE_DEGREES = 8


class CardMood(NamedTuple):
    """A card's mood, as a position on the dial, or else why it is not guessed."""

    mood: int | None = None
    doubt: Doubt | None = None


class Tally:
    """What the cards show in one turn. A card keeps its mood when it leaves the picture."""

    def __init__(self, dial_size: int) -> None:
        self._dial_size = dial_size
        self._latest: dict[CardNumber, list[Sighting | Doubt]] = defaultdict(list)
        self._last_mood: dict[CardNumber, int] = {}
        self._frames_unseen: dict[CardNumber, int] = {}
        self.moods: dict[CardNumber, CardMood] = {}

    def add_photo(self, glance: Glance) -> None:
        """Count a photo. One is enough for a card, but a change of mood takes two that agree."""
        if glance.tilted:
            raise Refusal("camera.photo_tilted")
        for card, seen in _by_card(glance).items():
            shown = self._read(seen)
            if shown.mood is not None:
                changed = self._last_mood.get(card, shown.mood) != shown.mood
                self._last_mood[card] = shown.mood
                self.moods[card] = CardMood(doubt="turning") if changed else shown
            elif card not in self._last_mood or shown.doubt in ("twice", "blank"):
                self.moods[card] = shown

    def add_frame(self, glance: Glance) -> None:
        """Count a frame of video. A card counts once it has been steady for a few."""
        here = _by_card(glance)
        for card, seen in here.items():
            self._latest[card] = [*self._latest[card], seen][-STEADY_FRAMES:]
            self._frames_unseen[card] = 0
            shown = self._read(seen)
            if shown.mood is None or shown != self.moods.get(card):
                shown = self._read(_held_steady(self._latest[card]))
            self.moods[card] = shown
            if shown.mood is not None:
                self._last_mood[card] = shown.mood
            elif shown.doubt != "turning":
                self._last_mood.pop(card, None)
        for card in self._frames_unseen.keys() - here.keys():
            self._frames_unseen[card] += 1
            if self._frames_unseen[card] == STEADY_FRAMES and card in self._last_mood:
                self.moods[card] = CardMood(self._last_mood[card])  # it swung as it was put down

    def _read(self, seen: Sighting | Doubt) -> CardMood:
        if isinstance(seen, str):
            return CardMood(doubt=seen)
        side, off = top_side(seen.degrees)
        moods = seen.octagon.moods(self._dial_size)
        if abs(off) > min(MOST_OFF_DEGREES, SIDE_DEGREES / 2 - seen.leeway):
            return CardMood(doubt="crooked")
        return CardMood(moods[side]) if side < len(moods) else CardMood(doubt="blank")


def _by_card(glance: Glance) -> dict[CardNumber, Sighting | Doubt]:
    if glance.tilted:
        return {each.octagon.card: "tilted" for each in glance.cards}
    found: dict[CardNumber, Sighting | Doubt] = {}
    for each in glance.cards:
        found[each.octagon.card] = "twice" if each.octagon.card in found else each
    return found


def _held_steady(latest: Sequence[Sighting | Doubt]) -> Sighting | Doubt:
    """Average a card's latest frames, unless they differ."""
    held = [each for each in latest if isinstance(each, Sighting)]
    if doubts := [each for each in latest if isinstance(each, str)]:
        return doubts[-1]
    if len(held) < STEADY_FRAMES or len({each.octagon for each in held}) > 1:
        return "turning"
    turned = [(each.degrees - held[0].degrees + 180) % 360 - 180 for each in held]
    if max(turned) - min(turned) > _MOST_TREMBLE_DEGREES:
        return "turning"
    return held[0]._replace(degrees=held[0].degrees + fmean(turned))
