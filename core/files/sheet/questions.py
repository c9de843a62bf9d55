"""What to ask about a sheet that does not explain itself."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from core.engine.refusal import Refusal
from core.files.grid import GridPlace
from core.files.reading import (
    Option,
    Question,
    named,
    some,
    take_or_skip,
)
from core.files.sheet.cells import SheetRules
from core.files.sheet.paper import PaperSheet
from core.files.sheet.rows import SheetRow
from core.language.text import message


def questions(
    sheet: PaperSheet, parts: Sequence[Sequence[SheetRow]], rules: SheetRules, *, is_unsure: bool
) -> Iterator[Question]:
    grid, doubts = sheet.grid, [place for place, each in sheet.accounts.items() if each.is_doubt]
    for place in (place for place in doubts if place.row is None):
        account = sheet.accounts[place]
        question = take_or_skip(
            sheet.words(f"ask_{account.reason}", place), grid, [place], "player"
        )
        if account.reason == "apart":
            question = _which_side(
                sheet, [each for each in doubts if sheet.accounts[each] == account], question
            )
        yield question
    if len(parts) > 1:
        yield _which_game(sheet, parts)
    if is_unsure:
        answers = (
            Option("cells", each, message(f"sheet.cells_{each}")) for each in ("hands", "totals")
        )
        yield Question(message("sheet.ask_running"), tuple(answers))
    for place in doubts:
        if sheet.accounts[place].reason == "wrong_total" and rules.highest_hand:
            _check_gaps(sheet, place)
        yield take_or_skip(
            sheet.words(f"ask_{sheet.accounts[place].reason}", place), grid, [place], "turn"
        )


def _which_side(sheet: PaperSheet, apart: Sequence[GridPlace], first: Question) -> Question:
    """Ask about players who stand apart: they are of this game, of another, or the ones meant."""
    question = take_or_skip(first.text, sheet.grid, apart, "player")
    others = ",".join(str(sheet.grid.in_file(GridPlace(None, at))) for at in sheet.columns)
    names = some([sheet.header.cell(place.column or 0) for place in apart])
    only_they = Option("skip", others, message("sheet.only_these", names=names))
    return replace(question, answers=(*question.answers, *[only_they] * (len(apart) > 1)))


def _which_game(sheet: PaperSheet, parts: Sequence[Sequence[SheetRow]]) -> Question:
    def spelled(numbers: Sequence[int]) -> str:
        return ",".join(str(sheet.grid.in_file(GridPlace(number, None))) for number in numbers)

    answers = []
    for part in parts[:8]:
        own = {row.number for row in part}
        keeps_header = part[0].number in (row.number for row in part[1:])
        rest = [row.number for other in parts for row in other if row.number not in own]
        skipped = [
            number for number in rest if not (keeps_header and number == sheet.header.number)
        ]
        label = message(
            "sheet.this_game",
            where=named(GridPlace(part[0].number, None), sheet.grid),
            names=some([*filter(None, part[0].cells)]),
        )
        answers.append(Option("skip", spelled([*dict.fromkeys(skipped)]), label))
    if len(parts) > 2:
        answers.append(
            Option(
                "skip", spelled([row.number for row in parts[-1]]), message("sheet.not_last_game")
            )
        )
    if len({part[0].cells for part in parts}) == 1:
        answers.append(
            Option(
                "take", spelled([part[0].number for part in parts[1:]]), message("sheet.one_game")
            )
        )
    return Question(
        message("sheet.ask_game"), tuple(answers), (GridPlace(parts[1][0].number, None),)
    )


def _check_gaps(sheet: PaperSheet, totals: GridPlace) -> None:
    """Name an empty hand, where that alone is why the totals do not agree."""
    written = next(row for row in sheet.grid.rows if row.number == totals.row)
    differing = [
        seat
        for seat, at in enumerate(sheet.columns)
        if written.cell(at) != str(sheet.accounts[totals].points[seat])
    ]
    gaps = [
        next(((row, seat) for row in sheet.rows if not row.cells[seat]), None) for seat in differing
    ]
    if gaps and all(gaps) and gaps[0]:
        row, seat = gaps[0]
        raise Refusal(
            "sheet.empty_hand", row=sheet.row_in_file(row, seat), player=sheet.players[seat]
        )
