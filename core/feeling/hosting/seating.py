"""Even tables that keep certain pairs apart."""

from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from random import Random

from core.engine.refusal import Refusal
from core.engine.rules import PlayerId
from core.feeling.state import MAX_SEATS, MIN_SEATS

MAX_TABLES = 40
USUAL_SIZE = 5  # everyone is the protagonist once within a school period
_SWAP_TRIES = 5000

Pairs = Collection[tuple[PlayerId, PlayerId]]
Tables = list[list[PlayerId]]


def table_counts(pupils: int) -> range:
    """How many tables of 3–8 these pupils can make."""
    if pupils < MIN_SEATS:
        raise Refusal("game.too_few", count=pupils, least=MIN_SEATS)
    fewest = -(-pupils // MAX_SEATS)
    if fewest > MAX_TABLES:
        raise Refusal("lesson.too_many_tables", most=MAX_TABLES, pupils=MAX_TABLES * MAX_SEATS)
    return range(fewest, min(pupils // MIN_SEATS, MAX_TABLES) + 1)


def team_counts(pupils: int) -> range:
    """How many teams these pupils can make. Teams are the seats of one game."""
    if pupils < MIN_SEATS:
        raise Refusal("game.too_few", count=pupils, least=MIN_SEATS)
    return range(MIN_SEATS, min(pupils, MAX_SEATS) + 1)


def usual_count(pupils: int, allowed: range) -> int:
    wanted = 1 if pupils <= MAX_SEATS else round(pupils / USUAL_SIZE)
    return min(max(wanted, allowed[0]), allowed[-1])


def clashes(tables: Iterable[Iterable[PlayerId]], apart: Pairs) -> list[tuple[PlayerId, PlayerId]]:
    place = {player: number for number, table in enumerate(tables) for player in table}
    return [(a, b) for a, b in apart if a in place and place[a] == place.get(b)]


def make_tables(pupils: Sequence[PlayerId], count: int, apart: Pairs, random: Random) -> Tables:
    """Deal pupils to tables at random.

    Sizes differ by one at most. If not every pair can be parted, most are.
    """
    order = random.sample(pupils, len(pupils))

    def dealt() -> Tables:
        return [order[number::count] for number in range(count)]

    together = clashes(dealt(), apart)
    for _ in range(_SWAP_TRIES if count > 1 else 0):
        if not together:
            break
        one, other = (
            order.index(random.choice(random.choice(together))),
            random.randrange(len(order)),
        )
        order[one], order[other] = order[other], order[one]
        now = clashes(dealt(), apart)
        if len(now) <= len(together):
            together = now
        else:
            order[one], order[other] = order[other], order[one]
    return dealt()


def with_attendance(tables: Tables, here: Collection[PlayerId], apart: Pairs) -> Tables:
    """Give those who are here their places. One who has none yet gets it in `tables` too.

    Absent pupils keep theirs, so that marking someone absent by mistake changes nothing.
    """

    def present() -> Tables:
        return [[player for player in table if player in here] for table in tables]

    for player in here:
        if not any(player in table for table in tables):
            drawbacks = [(len(clashes([[player, *now]], apart)), len(now)) for now in present()]
            tables[drawbacks.index(min(drawbacks))].append(player)
    return present()


def for_today(tables: Tables, least: int, apart: Pairs) -> Tables:
    """Have those whose table is too small today join the smallest others. Theirs is left empty."""
    tables = [[*table] for table in tables]
    while short := [table for table in tables if 0 < len(table) < least]:
        smallest = min(short, key=len)
        others = [table for table in tables if table and table is not smallest]
        if sum(MAX_SEATS - len(table) for table in others) < len(smallest):
            break
        while smallest:
            player = smallest.pop()
            free = (table for table in others if len(table) < MAX_SEATS)
            min(free, key=lambda t: (len(clashes([[player, *t]], apart)), len(t))).append(player)
    return tables


def place_of(table_group: Set[PlayerId], places: Mapping[int, Collection[PlayerId]]) -> int | None:
    """Find the table or team that a saved table group became, by who sat down where.

    It has most of the group, and they are half of it or more. Random seating seldom makes one.
    """
    there = {place: len(table_group & set(people)) for place, people in places.items()}
    came = sum(there.values())
    return next(
        (p for p, count in there.items() if 2 * count >= max(came + 1, len(places[p]))), None
    )


def move(tables: Tables, player: PlayerId, to: int) -> None:
    for table in tables:
        table[:] = [other for other in table if other != player]
    tables[to].append(player)


def swap(tables: Tables, one: PlayerId, other: PlayerId) -> None:
    for table in tables:
        table[:] = [other if p == one else one if p == other else p for p in table]
