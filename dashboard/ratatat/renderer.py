"""Rat-a-Tat Cat on devices. `device/types.d.ts` has the same shapes."""

from collections.abc import Sequence

from msgspec.structs import asdict

from core.language import translate
from core.ratatat.cards import COPIES
from core.ratatat.views import View
from core.ratatat.wording import deed_words, headline, marked_places
from dashboard.ratatat.markup import card_name, playing_card_url
from dashboard.room.renderer import DrawingContext, Renderer


class RatATatRenderer(Renderer[View]):
    device_styles = ("room/device", "ratatat/device")

    def kit(self, seen: View, context: DrawingContext) -> object:
        """Send every picture at once, so that a drawn card needs no request that names it."""
        return {
            "back" if card is None else card: {
                "picture": playing_card_url(card),
                "name": card_name(card, context.language),
            }
            for card in (*COPIES, None)
        }

    def table(self, seen: View, debrief: Sequence[object], context: DrawingContext) -> object:
        names, language = context.names, context.language
        return asdict(seen) | {
            "names": {each.player: names[each.player] for each in seen.standings},
            "heading": translate(
                f"ratatat_tab.heading_{seen.ending.kind}",
                language,
                number=seen.round,
                limit=seen.ending.limit,
            ),
            "say": headline(seen, names, language),
            "deeds": deed_words(seen, names, language),
            "marks": marked_places(seen),
        }
