"""Reading a file as a user does who answers its questions."""

from core.engine.refusal import Refusal
from core.feeling.score_sheet import feeling_scoring, feeling_sheet
from core.files.grid import read_grids
from core.files.reading import Choices, Question
from core.files.roster import roster_from
from core.files.sheet import sheet_from
from core.packs.built_in import built_in_dials
from core.ratatat.score_sheet import MATCH_SCORING, match_sheet

DIAL = built_in_dials()["8"]


def read_class(tables, choices):
    roster = roster_from(tables, choices)
    return roster.question or list(roster.names)


def read_match(tables, choices):
    sheet = sheet_from(tables, MATCH_SCORING, choices)
    if sheet.question:
        return sheet.question
    match = match_sheet(sheet, None)
    return list(zip(match.names, match.sheet.totals.values(), strict=True))


def read_game(tables, choices):
    sheet = sheet_from(tables, feeling_scoring(DIAL), choices)
    if sheet.question:
        return sheet.question
    game = feeling_sheet(sheet, DIAL)
    return game.players, game.turns


def results(read, tables, choices, questions_left=5):
    """Every result that some answers lead to."""
    try:
        result = read(tables, choices)
    except Refusal:
        return
    if not isinstance(result, Question):
        yield result
    elif questions_left:
        for answer in result.answers:
            chosen = choices.choosing(answer.choice, answer.value)
            yield from results(read, tables, chosen, questions_left - 1)


def is_asked_and_settled(read, content, known):
    tables = read_grids(content.encode() if isinstance(content, str) else content, "file")
    is_asked = isinstance(read(tables, Choices()), Question)
    return is_asked and known in results(read, tables, Choices())
