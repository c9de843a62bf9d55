"""The reveal on the host's screen: the ring, why each player got their points, and the totals."""

from dataclasses import dataclass
from itertools import groupby

from markupsafe import Markup

from core.feeling.deck import Card
from core.feeling.scoring import Score
from core.feeling.state import Game, Setup
from core.feeling.views import View, view
from core.feeling.wording import Names, instruction, reason
from core.language import Language, translate
from dashboard.markup.dial import draw_dial
from dashboard.markup.pictures import card_alt, card_url, face_url
from dashboard.markup.render import render


@dataclass(frozen=True)
class _Line:
    who: str
    face: str
    word: str
    why: str
    points: int
    protagonist: bool


def draw_reveal(game: Game, names: Names, card: Card | None, language: Language) -> Markup:
    seen, setup = view(game), game.setup
    with_points = setup.scoring != "none"
    dial = draw_dial(
        setup.dial,
        language,
        scores=seen.scores,
        names=None if _nameless(setup) else names,
        with_points=with_points,
    )
    return render(
        "play/reveal.html",
        language,
        view=seen,
        setup=setup,
        names=names,
        card=card,
        picture={"src": card_url(card, seen.character), "alt": card_alt(card, language)},
        dial=dial,
        instruction=instruction(seen, names, language),
        lines=_lines(seen, setup, names, language),
        with_points=with_points,
    )


def _nameless(setup: Setup) -> bool:
    """A whole class's guesses, closest first, would rank its pupils on a mirrored screen."""
    return setup.whole_class and setup.classroom


def _lines(seen: View, setup: Setup, names: Names, language: Language) -> list[_Line]:
    """The protagonist, then the closest guesses. In a whole class, equal guesses share a line."""

    def order(score: Score) -> tuple[bool, bool, int, int, str, int]:
        alone = 0 if setup.whole_class else seen.players.index(score.player)
        guess = (score.steps or 0, score.mood or 0, score.reason, alone)
        return score.reason != "protagonist", score.mood is None, *guess

    def line(scores: list[Score]) -> _Line:
        score = scores[0]
        protagonist = score.reason == "protagonist"
        mood = None if score.mood is None else setup.dial.moods[score.mood]
        who = ", ".join(names[each.player] for each in scores)
        if _nameless(setup) and not protagonist:
            who = translate("play.pupils", language, count=len(scores))
        return _Line(
            who,
            face_url(mood.face) if mood else "",
            mood.word[language] if mood else "",
            reason(score, setup.scoring != "none", language),
            score.points,
            protagonist,
        )

    return [line(list(alike)) for _, alike in groupby(sorted(seen.scores, key=order), key=order)]
