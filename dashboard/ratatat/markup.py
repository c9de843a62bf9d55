"""The Rat-a-Tat Cat table as everyone sees it on the stage, and its result to share."""

from collections.abc import Sequence
from datetime import date
from functools import cache

from markupsafe import Markup

from core.engine.names import Names
from core.language import Language, translate
from core.packs.art.icons import playing_card_svg
from core.ratatat.cards import PlayingCard
from core.ratatat.statistics import Feat
from core.ratatat.views import View
from core.ratatat.wording import deed_words, headline, marked_places, place_letter
from dashboard.drawing.render import data_url, render
from dashboard.share.markup import Honour, RankedName, ResultCard


@cache
def playing_card_url(card: PlayingCard | None) -> str:
    """Give a playing card's picture as an address. None is a card's back."""
    return data_url(playing_card_svg("back" if card is None else str(card)))


def card_name(card: PlayingCard | None, language: Language) -> str:
    if isinstance(card, int):
        return str(card)
    return translate(f"ratatat_table.card_{card or 'back'}", language)


def draw_table(seen: View, names: Names, language: Language) -> Markup:
    return render(
        "ratatat/table.html",
        language,
        seen=seen,
        names=names,
        headline=headline(seen, names, language),
        deeds=deed_words(seen, names, language),
        marks=marked_places(seen),
        card_url=playing_card_url,
        card_name=card_name,
        place_letter=place_letter,
    )


def match_result(
    seen: View, standing_out: Sequence[Feat], names: Names, day: date, language: Language
) -> ResultCard:
    def honour(feat: Feat) -> Honour:
        title = translate(f"share.{feat.kind}", language)
        why = translate(f"share.for_{feat.kind}", language, count=feat.figure)
        return Honour(", ".join(names[player] for player in feat.players), title, why)

    ranked = sorted(seen.standings, key=lambda each: each.rank)
    return ResultCard(
        translate("app.tab_ratatat", language),
        playing_card_svg("0"),
        day,
        headline(seen, names, language),
        [RankedName(s.rank, names[s.player], s.total, s.status == "left") for s in ranked],
        [*map(honour, standing_out)],
        has_winner=bool(seen.winners),
    )
