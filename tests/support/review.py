"""Short ways to get a history."""

from random import Random

from core.engine.rules import Moment
from core.feeling import commands as c
from core.feeling.paper_game import play_sheet
from core.feeling.roles import Step
from core.feeling.rules import RULES
from core.lessons.taught import note_lesson
from core.packs.built_in import built_in_course, built_in_dials
from core.ratatat.commands import Start
from core.ratatat.match import RULES as MATCH_RULES
from core.ratatat.sheet import Ending, Entry
from core.review.loading import read_history
from core.store.log import add_game
from core.store.notes import set_note
from core.store.players import add_players
from core.store.session_edits import rename_session
from core.store.sessions import add_session, list_sessions
from tests.support.games import host_session, next_turn, play_turn

HAPPY, EXCITED, SURPRISED, SCARED, ANGRY, SAD, BORED, CALM = range(8)
NOON = 1_780_315_200  # 2026-06-01 12:00 UTC
WEEK = 7 * 24 * 3600


def history_of(store):
    with store.read() as db:
        return read_history(db, list_sessions(db))


def add_note(store, game, turn, text):
    deal = store.game(RULES, game).played[turn - 1].deal
    with store.write() as db:
        set_note(db, game, deal, text)


def give_title(store, session_id, title):
    with store.write() as db:
        rename_session(db, session_id, title)


def add_sheets(store, *sheets, dial="8", names=None, start=NOON, lesson=None, **session):
    """One weekly session a sheet. A sheet's rows are turns, and the protagonist moves along."""
    with store.write() as db:
        seats = add_players(db, names or [f"Pupil {n}" for n in range(len(sheets[0][0]))])
        for week, rows in enumerate(sheets):
            at = start + week * WEEK
            _, log = play_sheet(built_in_dials()[dial], seats, rows, at)
            session_id = add_session(db, "feeling", seats, at, **session)
            add_game(db, session_id, log, over=True)
            if lesson:
                note_lesson(db, session_id, built_in_course()[lesson])


def random_sheet(turns, moods=8, players=5, seed=0):
    random = Random(seed)
    rows = []
    for _ in range(turns):
        felt = random.randrange(moods)
        rows.append([(felt + round(random.gauss(0, 1.2))) % moods for _ in range(players)])
    return rows


def eventful_game(store, plan=None, group=None):
    """Ana, Ben, Chloé and Dev. What stands at the end:

    turn 1   Ana happy; Ben happy, Chloé calm (corrected from angry), Dev passes
    turn 2   Ben's turn is void
    turn 3   Chloé sad (scared was undone); Ana sad, Ben sad, Dev excited
    turn 4   Dev and Ana have set bored, which is not revealed yet
    """
    hosted = host_session(store, [["Ana", "Ben", "Chloé", "Dev"]], plan, group)
    [table] = hosted.session.games

    def send(command):
        return store.send(RULES, table, command)

    game = play_turn(store, table, (HAPPY, HAPPY, ANGRY, None))
    ana, _, chloe, dev = game.seats
    game = send(next_turn(game))
    send(c.SetDials(game.turn.deal, {ana: SURPRISED}))
    send(c.VoidTurn(game.turn.deal, Step.DIALS))
    game = play_turn(store, table, (SCARED, SCARED, SCARED, SCARED))
    send(c.Undo(game.version))
    play_turn(store, table, (SAD, SAD, SAD, EXCITED))
    game = send(c.CorrectDial(1, chloe, CALM))
    game = send(next_turn(game))
    send(c.SetDials(game.turn.deal, {dev: BORED, ana: BORED}))
    return hosted.session


def add_paper_match(store, names=("Ana", "Ben")):
    """Two rounds: 0 against 0 3 9 2 with the first player's knock, then 12 against 5."""
    with store.write() as db:
        one, other = seats = add_players(db, names)
        entries = (Entry({one: 0, other: (0, 3, 9, 2)}, one), Entry({one: 12, other: 5}))
        start = Start(tuple(seats), Ending("rounds", 2), entries=entries)
        _, log = MATCH_RULES.play(MATCH_RULES.initial, start, Moment(NOON, Random()))
        session_id = add_session(db, MATCH_RULES.kind, seats, NOON)
        add_game(db, session_id, log, over=True)
    return session_id
