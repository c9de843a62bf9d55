"""Score sheets of known games, each with a few of the oddities that real ones have."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import accumulate, zip_longest

from core.feeling.paper_game import play_sheet
from tests.core.files.answers import DIAL
from tests.core.files.odd_lists import GIVEN

KOREAN = ["하람", "도윤", "새봄", "이솔", "엄마", "아빠", "할머니", "김서준"]


@dataclass
class ScoreSheet:
    players: list
    totals: Callable  # of the first so many turns
    header: list
    rows: list
    is_a_match: bool
    has_labels: bool
    above: list = field(default_factory=list)
    below: list = field(default_factory=list)
    is_turned: bool = False

    def labelled(self, label, cells):
        return [*[label] * self.has_labels, *cells]

    def add_column(self, title, cells):
        self.header = [*self.header, title]
        self.rows = [[*row, cell] for row, cell in zip(self.rows, cells, strict=False)]

    def table(self):
        table = [self.header, *self.rows, *self.below]
        return [*self.above, *(zip_longest(*table, fillvalue="") if self.is_turned else table)]


def _clean(chance, players, written, totals, *, is_a_match):
    corner = chance.choice(["Round" if is_a_match else "Turn", "#", "", "라운드", "Go"])
    label = chance.choice([None, "{}", "{}", "Round {}", "{}판"])
    sheet = ScoreSheet(players, totals, [], [], is_a_match, label is not None)
    sheet.header = sheet.labelled(corner, players)
    sheet.rows = [sheet.labelled((label or "").format(at), it) for at, it in enumerate(written, 1)]
    return sheet


def _players(chance, fewest):
    return chance.sample(chance.choice([GIVEN, GIVEN, KOREAN]), chance.randint(fewest, 6))


def clean_match(chance):
    players = _players(chance, 2)
    hands = [[chance.randint(0, 28) for _ in players] for _ in range(chance.randint(3, 9))]

    def totals(count):
        return [sum(column) for column in zip(*hands[:count], strict=True)]

    known = list(zip(players, totals(len(hands)), strict=True))
    return known, _clean(chance, players, hands, totals, is_a_match=True)


def clean_game(chance):
    players = _players(chance, 3)
    turns = tuple(tuple(chance.randrange(8) for _ in players) for _ in range(chance.randint(3, 9)))
    words = chance.choice(
        [range(1, 9), *([it.word[of] for it in DIAL.moods] for of in ("en", "ko"))]
    )

    def totals(count):
        return list(play_sheet(DIAL, range(len(players)), turns[:count], now=0)[0].totals.values())

    written = [[words[mood] for mood in turn] for turn in turns]
    return (tuple(players), turns), _clean(chance, players, written, totals, is_a_match=False)


def totals_row(chance, it):
    label = chance.choice(["Total", "TOTAL:", "합계", "", "Altogether"])
    it.below.append(it.labelled(label, it.totals(len(it.rows))))


def running_totals(_chance, it):
    if it.is_a_match:
        it.rows = [it.labelled(row[0], it.totals(at)) for at, row in enumerate(it.rows, start=1)]
        it.totals = lambda _: None


def totals_beside_each(_chance, it):
    if it.is_a_match and it.totals(1) and not it.below:
        start = it.has_labels
        sums = zip(
            *(accumulate(each) for each in zip(*(row[start:] for row in it.rows), strict=True)),
            strict=True,
        )
        it.header = it.labelled(it.header[0], [c for name in it.players for c in (name, "Total")])
        it.rows = [
            it.labelled(
                row[0], [cell for pair in zip(row[start:], now, strict=True) for cell in pair]
            )
            for row, now in zip(it.rows, sums, strict=True)
        ]
        it.totals = lambda _: None


def unused_seat(_chance, it):
    it.add_column("Player 7", [""] * len(it.rows))


def winner_column(chance, it):
    it.add_column(
        chance.choice(["Winner", "Dealer", "주인공"]), [chance.choice(it.players) for _ in it.rows]
    )


def notes_column(chance, it):
    notes = [chance.choice(["", "", "so close", "pizza came"]) for _ in it.rows]
    it.add_column(chance.choice(["Notes", "비고", "What happened"]), notes)


def date_column(chance, it):
    it.add_column(chance.choice(["Date", "When"]), ["2026-10-03"] * len(it.rows))


def table_beside(chance, it):
    it.add_column("", [""] * len(it.rows))
    for name in ("Ada", "Olu", "Nils"):
        it.add_column(name, [chance.randint(1, 8) for _ in it.rows])


def newest_first(_chance, it):
    if it.has_labels:
        it.rows.reverse()
        it.totals = lambda _: None


def subtotal(chance, it):
    if it.has_labels and it.totals(2):
        it.rows.insert(2, [chance.choice(["Subtotal", "So far", "소계"]), *it.totals(2)])


def header_again(_chance, it):
    it.rows.insert(2, it.header)


def rounds_not_played(_chance, it):
    if it.has_labels and str(it.rows[-1][0]).isdecimal() and it.totals(1):
        it.rows += [[int(it.rows[-1][0]) + more] for more in (1, 2)]


def empty_rows(chance, it):
    for _ in range(chance.randint(1, 3)):
        it.rows.insert(chance.randrange(len(it.rows) + 1), [])


def game_below(chance, it):
    names = chance.choice([it.players, ["Ada", "Olu", "Nils", "Bo", "Vi", "Lu"][: len(it.players)]])
    it.below += [[], it.labelled(it.header[0], names)]
    it.below += [it.labelled(at, [chance.randint(1, 8) for _ in names]) for at in (1, 2, 3)]


def remark(chance, it):
    it.below.append([chance.choice(["Great evening", f"{it.players[0]} deals next time"])])


def title(chance, it):
    lines = [
        ["Game night"],
        ["Rat-a-Tat Cat", "2026-10-03"],
        ["4학년 2반 점수표"],
        ["Date:", "3 Oct"],
    ]
    it.above += [chance.choice(lines), *[[]] * chance.randint(0, 1)]


def on_its_side(_chance, it):
    it.is_turned = "" not in it.header[1:]  # or a table beside would be more of its players


ODDITIES = (
    totals_row, running_totals, totals_beside_each, unused_seat, winner_column, notes_column,
    date_column, table_beside, newest_first, subtotal, header_again, rounds_not_played, empty_rows,
    game_below, remark, title, on_its_side,
)  # fmt: skip


def _odd(chance, known, sheet):
    for oddity in sorted(chance.sample(ODDITIES, chance.randint(1, 3)), key=ODDITIES.index):
        oddity(chance, sheet)
    return known, sheet.table()


def odd_match(chance):
    return _odd(chance, *clean_match(chance))


def odd_game(chance):
    return _odd(chance, *clean_game(chance))
