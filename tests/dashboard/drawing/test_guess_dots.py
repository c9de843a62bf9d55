import math
from itertools import combinations

import pytest

from core.feeling.views import ShownScore
from core.packs.built_in import built_in_dials
from dashboard.drawing.dial import draw_dial
from tests.support import markup


@pytest.mark.parametrize("dial", ["8", "16"])
@pytest.mark.parametrize("counts", [(1, 2), (9, 3), (20, 5), (60, 0)])
def test_every_guess_is_a_dot_of_one_size_and_none_covers_another(dial, counts):
    scores = [ShownScore(1, 0, None, 5, "protagonist")]
    for mood, count in enumerate(counts):
        scores += [ShownScore(None, mood, mood, 0, "near")] * count
    page = markup.parse(draw_dial(built_in_dials()[dial], "en", scores=scores))

    def styles(selector):
        found = markup.select(page, selector)
        return [dict(part.split(":") for part in each.get("style").split(";")) for each in found]

    dots = [[float(dot[side][:-1]) for side in ("left", "top")] for dot in styles(".dial-guess")]
    assert len(dots) == sum(counts)
    closest = min(math.dist(*two) for two in combinations(dots, 2))
    assert closest >= float(styles(".dial")[0]["--dot"]) - 0.1  # places are rounded
