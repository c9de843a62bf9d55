"""The end of a game, for the host's screen and the projector. It needs the `finale` style sheet."""

from collections import Counter
from collections.abc import Sequence

from markupsafe import Markup

from core.engine.names import Names
from core.feeling.finale import Together
from core.feeling.views import View
from core.feeling.wording import award_words, outcome
from core.language import Language, translate
from dashboard.drawing.pictures import face_url
from dashboard.drawing.render import render

_PODIUM_RANKS = (2, 1, 3)  # from left to right
_LANES = 8


def draw_finale(tables: Sequence[View], names: Names, language: Language) -> Markup:
    """Draw a game night's podium, race and awards, or else what everyone did together."""
    seen = tables[0]
    if len(tables) > 1 or not seen.winners:
        return _together(tables, names, language)
    ranked = [each for each in seen.standings if each.points and not each.gone]
    return render(
        "feeling/podium.html",
        language,
        headline=outcome(seen, names, language),
        names=names,
        podium=[(rank, [each for each in ranked if each.rank == rank]) for rank in _PODIUM_RANKS],
        lanes=[(each, seen.laps.get(each.player, [each.points])) for each in seen.standings][
            :_LANES
        ],
        longest=max(each.points for each in seen.standings),
        awards=_awards(seen, names, language),
    )


def _together(tables: Sequence[View], names: Names, language: Language) -> Markup:
    setup, done = tables[0].setup, sum((seen.together for seen in tables), Together())
    headline = translate("game.thanks", language)
    if points := sum(seen.shared_points or 0 for seen in tables):
        headline = translate("game.won_together", language, points=points)
    figures = {"stories": done.stories, "feelings": len(done.moods), "caught": done.caught}
    if not setup.pair:
        figures["protagonists"] = len(done.protagonists)
    moods = [(setup.dial.moods[mood], n) for mood, n in Counter(done.moods).most_common()]
    return render(
        "feeling/together.html",
        language,
        headline=headline,
        figures={name: count for name, count in figures.items() if count},
        moods=[(face_url(mood.face), mood.word[language], count) for mood, count in moods],
        awards=_awards(tables[0], names, language) if len(tables) == 1 else [],
    )


def _awards(seen: View, names: Names, language: Language) -> list[tuple[str, str, str]]:
    return [(names[award.player], *award_words(award, language)) for award in seen.awards]
