"""Opening the standings of a family with 200 games, and of one with 2,000."""

import time
from contextlib import ExitStack, closing
from functools import partial
from random import Random

from core.demo import add_made_up_group, add_match, add_played_session
from core.store.store import Store
from tests.bench.browser import chromium, open_page
from tests.bench.full_database import open_review
from tests.bench.servers import product

SIZES = (200, 2000)
_GAMES_AN_EVENING, _WEEK = 4, 7 * 24 * 3600


def measure_standings(scratch, results):
    """Review opens on the standings of all their games, since the latest session is theirs."""
    folders = {size: _family(size, scratch) for size in SIZES}
    with ExitStack() as stack:
        browser, timed = stack.enter_context(chromium()), {}
        for size, folder in folders.items():
            page = open_page(browser, stack.enter_context(product(folder)).link)
            timed[f"standings_{size}"] = partial(open_review, page, "standings")
        results.repeat(**timed)


def _family(games, scratch):
    folder, random = scratch / f"family-{games}", Random(1)
    with closing(Store(folder)) as store, store.write() as db:
        friends = add_made_up_group(db, "en", "friends")
        for number in reversed(range(games)):
            weeks, hours = divmod(number, _GAMES_AN_EVENING)
            at = time.time() - (weeks + 1) * _WEEK - hours * 3600
            if number % 2:
                add_match(db, friends, at, random)
            else:
                add_played_session(db, friends, at, random, preset="game_night")
    return folder
