"""The reveal on the host's screen: the ring, why each player got their points, and the totals."""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby

from markupsafe import Markup

from core.engine.names import Names
from core.feeling.views import ShownScore, View
from core.feeling.wording import instruction, reason
from core.language import Language, translate
from core.packs.deck import Card
from dashboard.drawing.dial import draw_dial
from dashboard.drawing.pictures import card_image, face_url
from dashboard.drawing.render import render


@dataclass(frozen=True)
class _Line:
    who: str
    face: str
    word: str
    why: str
    points: int
    protagonist: bool


def draw_reveal(seen: View, names: Names, card: Card | None, language: Language) -> Markup:
    with_points = seen.setup.scoring != "none"
    dial = draw_dial(
        seen.setup.dial, language, scores=seen.scores, names=names, with_points=with_points
    )
    return render(
        "feeling/reveal.html",
        language,
        view=seen,
        names=names,
        picture=card_image(card, seen.character, language),
        dial=dial,
        instruction=instruction(seen, names, language),
        lines=_lines(seen, names, language),
    )


def _lines(seen: View, names: Names, language: Language) -> list[_Line]:
    """List the protagonist, then the closest guesses or, without own points, the commonest.

    A whole class's equal guesses share a line.
    """
    setup, chosen = seen.setup, Counter(score.mood for score in seen.scores)

    def order(score: ShownScore) -> tuple[bool, bool, bool, int, int, str, int]:
        alone = 0 if setup.whole_class else seen.scores.index(score)
        place = score.steps if setup.scoring == "each" else -chosen[score.mood]
        guess = (bool(score.steps), place or 0, score.mood or 0, score.reason, alone)
        return score.reason != "protagonist", score.mood is None, *guess

    def line(scores: list[ShownScore]) -> _Line:
        score = scores[0]
        mood = None if score.mood is None else setup.dial.moods[score.mood]
        named = ", ".join(names[each.player] for each in scores if each.player is not None)
        return _Line(
            named or translate("play.pupils", language, count=len(scores)),
            face_url(mood.face) if mood else "",
            mood.word[language] if mood else "",
            reason(score, setup.scoring == "each", language),
            score.points,
            score.reason == "protagonist",
        )

    return [line(list(alike)) for _, alike in groupby(sorted(seen.scores, key=order), key=order)]
