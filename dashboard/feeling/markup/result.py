"""A finished game's result, to share."""

from datetime import date

from core.engine.names import Names
from core.feeling.views import View
from core.feeling.wording import award_words, outcome
from core.language import Language, translate
from core.packs.art.icons import emblem_svg
from dashboard.share.markup import Honour, RankedName, ResultCard


def game_result(seen: View, names: Names, day: date, language: Language) -> ResultCard:
    return ResultCard(
        translate("game.title", language),
        emblem_svg(),
        day,
        outcome(seen, names, language),
        [RankedName(s.rank, names[s.player], s.points, s.gone) for s in seen.standings],
        [Honour(names[each.player], *award_words(each, language)) for each in seen.awards],
        has_winner=bool(seen.winners),
    )
