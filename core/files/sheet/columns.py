"""What each column of a sheet is: a player, or something that the table itself explains."""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise, takewhile

from core.files.grid import Grid, GridPlace, Row
from core.files.reading import Picks
from core.files.shapes import has_date, has_digit, most, number_in
from core.files.sheet.cells import (
    Account,
    SheetRules,
    counts,
    is_aside_word,
    is_label_word,
    is_total_word,
    whole_numbers,
)

_MAY_COUNT = Account("counts", is_doubt=True)
_NO_SCORES = Account("no_scores", is_doubt=True)
_LABEL = Account("label")


def account_for_columns(
    grid: Grid, header: Row, body: Sequence[Row], rules: SheetRules, picks: Picks
) -> dict[int, Account | None]:
    """Explain every column that is no player's. A player's gets None."""
    turns = [row for row in body if not is_total_word(next(iter(row.filled.values()), ""))]
    scored = [row for row in turns if sum(map(rules.is_score, row.filled.values())) > 1] or body
    table = {
        at: [row.cell(at) for row in scored]
        for at in sorted({at for row in (header, *body) for at in row.filled})
    }
    found: dict[int, Account | None] = {}
    for at, cells in table.items():
        found[at] = _by_itself(
            header.cell(at), cells, header, rules, is_leading=all(found.values())
        )
        if found[at] == _MAY_COUNT and _are_words(table, rules, after=at):
            found[at] = _LABEL
        elif (
            found[at] == _LABEL
            and header.cell(at)
            and _are_second_numbers(at, table, header, rules)
        ):
            found[at] = _MAY_COUNT
        places = {GridPlace(row.number, at) for row in scored if row.cell(at)}
        if not found[at] and places and places <= grid.unseen:
            found[at] = Account("unseen", is_doubt=bool({*cells} - {"", "0"}))
    players = {at: cells for at, cells in table.items() if found[at] is None}
    for at in reversed([*players]):
        others = {other: cells for other, cells in players.items() if other != at}
        if account := _beside_the_others(at, table[at], others, header, rules):
            found[at], players = account, others
    labels = [at for at in takewhile(found.get, found) if found[at] == _LABEL and any(table[at])]
    for at in (at for at in found if found[at] == _NO_SCORES and at < max(labels, default=0)):
        found[at] = Account("aside")
    picked = {at: pick for at in found if (pick := picks.of(GridPlace(None, at))) is not None}
    for at, is_taken in picked.items():
        found[at] = None if is_taken else Account("label" if found[at] == _MAY_COUNT else "picked")
    apart = [at for at in _apart(found, is_turned=grid.is_turned) if at not in picked]
    return found | dict.fromkeys(apart, Account("apart", is_doubt=True))


def _are_second_numbers(
    at: int, table: dict[int, list[str]], header: Row, rules: SheetRules
) -> bool:
    """Whether a column counts like one before it, so that it may as well hold scores."""
    are_scores = not is_label_word(header.cell(at)) and all(map(rules.is_score, table[at]))
    return are_scores and any(counts(table[other]) for other in table if other < at)


def _are_words(table: dict[int, list[str]], rules: SheetRules, after: int) -> bool:
    """Whether the scores further right are mostly written as words, which numbers are unlike."""
    scores = (cell for at in table if at > after for cell in table[at] if rules.is_score(cell))
    return rules.highest_hand is None and most(not cell.isdecimal() for cell in scores)


def _by_itself(
    name: str, cells: Sequence[str], header: Row, rules: SheetRules, *, is_leading: bool
) -> Account | None:
    filled = list(filter(None, cells))
    scores = list(filter(rules.is_score, filled))
    if is_label_word(name) or (is_leading and not name):
        return _LABEL
    if name.casefold() in rules.role_words and len(scores) < len(filled):
        return Account("role")
    if is_aside_word(name) or (not name and not scores):
        return Account("aside")
    if is_total_word(name):
        return Account("sums")
    numbered = [cell for cell in filled if number_in(cell) is not None]
    if len(numbered) > max(1, len(cells) / 2) and counts(numbered):
        run = len(numbered if is_leading else {*numbered})  # amid players, 1 2 1 2 is often chance
        is_sure = rules.rules_out_chance(run) or len(scores) < len(filled)
        if is_leading or is_sure:
            return _LABEL if is_sure else _MAY_COUNT
    if 2 * len(scores) >= len(filled) > 0:
        return None
    return _without_scores(cells, header, rules, is_leading=is_leading)


def _without_scores(
    cells: Sequence[str], header: Row, rules: SheetRules, *, is_leading: bool
) -> Account | None:
    filled = list(filter(None, cells))
    if filled and most(cell in header.cells or has_date(cell) for cell in filled):
        return Account("aside")
    are_different = len({*filled}) == len(cells) > 1
    if are_different and is_leading:
        return _LABEL
    if are_different and counts([it for it in header.cells if number_in(it) is not None]):
        return Account("names_last", is_doubt=True)
    if len(filled) == len(cells) == 1 and not is_leading:
        return None  # a slip, which is then named
    has_no_hand = rules.highest_hand and not any(map(has_digit, filled))
    return Account("aside") if has_no_hand else _NO_SCORES


def _beside_the_others(
    at: int, cells: Sequence[str], others: dict[int, list[str]], header: Row, rules: SheetRules
) -> Account | None:
    """Explain a column that follows from the others, and ask about one that is unlike them."""
    rows = [
        turn
        for turn, cell in enumerate(cells)
        if cell and all(each[turn] for each in others.values())
    ]
    own = whole_numbers([cells[turn] for turn in rows])
    if len(others) < 2:
        return None
    if _is_no_name(header.cell(at), [*map(header.cell, others)]):
        return Account("no_name", is_doubt=True)
    if rules.highest_hand is None and _is_the_answer(cells, [*others.values()]):
        return Account("follows", is_doubt=True)
    if not own:
        return None
    if rules.highest_hand is None:
        in_words = not any(
            re.fullmatch(r"\d+", cell) for each in others.values() for cell in each[:-1] or each
        )
        return Account("unlike", is_doubt=True) if in_words and own[1:] else None
    points = [rules.points([each[turn] for each in others.values()], 0) for turn in rows]
    before = (
        [rules.points([others[at - 1][turn]], 0)[0] for turn in rows] if at - 1 in others else []
    )
    running = [*accumulate(before)]
    is_running = len(own) > 1 and own in (running, [*running[:-1], *before[-1:]])
    if is_running and (not header.cell(at) or rules.rules_out_chance(len(own) - 1)):
        return Account("sums")
    if own == [sum(each) for each in points] or (is_running and len(own) > 2):
        return Account("sums") if rules.rules_out_chance(len(own)) else Account("follows", True)
    is_extreme = any(own == [pick(each) for each in points] for pick in (min, max))
    is_derived = len(own) > 2 and (len({*own}) == 1 or is_extreme)
    return Account("follows", is_doubt=True) if is_derived else None


def _is_no_name(title: str, others: Sequence[str]) -> bool:
    """Whether a header is a phrase, as "Cards left" is, among names of one word."""
    is_a_phrase = bool(re.fullmatch(r"[A-Z][a-z]+( [a-z]+)+", title))
    return is_a_phrase and not any(" " in name for name in others)


def _is_the_answer(cells: Sequence[str], others: Sequence[Sequence[str]]) -> bool:
    """Whether a column repeats the protagonist's feeling, while the others' guesses differ."""
    felt = [others[turn % len(others)][turn] for turn in range(len(cells))]
    return (
        len(cells) > 2 < len(others) and felt == [*cells] and any(each != cells for each in others)
    )


def _apart(found: dict[int, Account | None], *, is_turned: bool) -> list[int]:
    """Find the players who stand apart from the first run of them, as a second table's do."""
    players = [at for at, account in found.items() if account is None]
    runs = [players[:1]]
    for before, at in pairwise(players):
        # In a turned sheet, a gap is only an empty row of the file.
        between = [found.get(it) for it in range(before + 1, at) if it in found or not is_turned]
        if all(each and each.reason != "label" for each in between):
            runs[-1].append(at)
        else:
            runs.append([at])
    first = next((run for run in runs if len(run) > 1), players)
    return [at for at in players if at not in first]
