"""The fullest screens can be read from the back row: large, whole, apart, and with no scrolling."""

import os

import pytest
from msgspec.structs import replace

from core.feeling import commands as c
from core.feeling.hosting.camera_cards import NUMBERS, cards_show
from core.feeling.hosting.plan import Plan, preset_plan
from core.feeling.rules import RULES
from core.feeling.state import Ending
from core.lessons.teaching import start_lesson
from core.packs.built_in import built_in_course, built_in_deck
from core.packs.dial import Mood, built_in_moods
from core.packs.library import all_dials, save_dial
from core.packs.second_words import set_second_words
from core.store.groups import add_group, add_pupils
from tests.support.games import host_session
from tests.support.layout import layout_faults
from tests.support.matches import store_dealt_match
from tests.support.stage_page import StagePage

CARDS = int(os.environ.get("CARDS", "3"))
SMALLEST, OTHERS = (1024, 768), [(1280, 720), (3840, 2160), (390, 844)]
ENGLISH = """Amelia Oliver Isla George Ava Noah Mia Arthur Ivy Leo Lily Harry Isabella Oscar Rosie
Archie Sophia Henry Grace Theodore Willow Freddie Freya Jack Florence Charlie Emily Theo Ella Alfie
Poppy Jacob Evie Thomas Elsie Finley Charlotte Arlo Evelyn William Sienna Lucas Sofia Roman Daisy
Tommy Phoebe Isaac Sophie Teddy Alice Alexander Harper Luca Matilda Edward Ruby James Emilia Joshua
Maya"""
GIVEN = ["하람", "서연", "민준", "지우", "도윤", "수아", "예준", "채원"]
NAMES = {
    "en": ENGLISH.split(),
    "ko": [family + given for given in GIVEN for family in "김이박최정강조윤"][:61],
}
MORE_WORDS = {
    "en": ["overwhelmed", "frustrated"],
    "ko": ["홀가분해요", "궁금해요"],
}
SHOW = """async (markup) => {
  const edition = document.body.dataset.edition;
  const { show } = await import(`/stage/${edition}/stage/scripts/showing.js`);
  const [view, , announcer] = document.querySelector(".stage").children;
  view.replaceChildren();
  show(view, announcer, markup, 0);
}"""


@pytest.fixture
def check(new_page, server):
    """Lays out what a window is drawn, in a page that has no session of its own."""
    page = new_page(reduced_motion="reduce")
    StagePage(page).open(server.start(), "")

    def faults(screens, sizes):
        found = {}
        for size in sizes:
            page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
            for number, (name, markup) in enumerate(screens):
                page.evaluate(SHOW, markup)
                found[number, name, size] = layout_faults(page, *size)[:4]
        return {where: each for where, each in found.items() if each}

    return faults


def dial_of_24(store, language):
    own = [Mood(word, "happy", word) for word in MORE_WORDS[language]]
    with store.write() as db:
        save_dial(db, "All", [*built_in_moods().values(), *own])
        return next(key for key, dial in all_dials(db).items() if len(dial) == 24)


def play_through(window, store, table, turns):
    """Go on to the last screen, with every feeling guessed. Gives each screen on the way."""
    screens = []
    while True:
        screens.append((window.screen, window.drawing.markup))
        game = store.game(RULES, table)
        players, count = game.turn.players, len(game.setup.dial)
        if window.screen == "last":
            return screens
        if window.screen in ("form", "hands") and not game.turn.all_in:
            if window.screen == "hands":
                window.type(count)
                screens.append(("counting", window.drawing.markup))
            dials = {player: seat * 7 % count for seat, player in enumerate(players)}
            store.send(RULES, table, c.SetDials(game.turn.deal, dials))
            store.send(RULES, table, c.CallLastTurn(game.turn.number == turns))
        else:
            window.on()


@pytest.mark.parametrize("language", ["en", "ko"])
def test_61_pupils_and_24_feelings_fit(store, stage, check, language):
    names, dial = NAMES[language], dial_of_24(store, language)
    whole_class = replace(preset_plan("classroom", "whole_class"), dial=dial)
    games = [
        ([names], whole_class),
        ([names], replace(whole_class, dial_input="hands", scoring="none")),
        ([names[:8]], Plan(dial=dial)),
        ([names[:8]], Plan()),
        ([names[first::8] for first in range(8)], preset_plan("classroom", "teams")),
    ]
    screens = []
    for tables, plan in games:
        session = host_session(store, tables, plan).session
        screens += play_through(stage(session.id, language=language), store, session.games[0], 1)
    for count in (6, 12, 20):
        tables = [names[first::count][:8] for first in range(count)]
        session = host_session(store, tables, preset_plan("classroom")).session
        screens.append(("overview", stage(session.id, language=language).drawing.markup))
    match, _ = store_dealt_match(store, [], names[:6])
    screens.append(("match", stage(match, language=language).drawing.markup))
    kinds = {"story", "form", "counting", "reveal", "question", "finale", "awards", "stories"}
    assert kinds <= dict(screens).keys()
    assert check(screens, [SMALLEST]) | check(dict(reversed(screens)).items(), OTHERS) == {}


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.thorough
def test_every_lesson_fits(store, stage, check, language):
    with store.write() as db:
        group = add_group(db, "4B")
        pupils = add_pupils(db, group, NAMES[language][:26])
        cards_show(group).set(db, NUMBERS)
    plan = replace(preset_plan("classroom", "whole_class"), dial_input="camera")
    where = {"group_id": group, "first": None, "table_names": (), "language": language}
    screens = []
    lessons = [*built_in_course("year").values(), *built_in_course("first-grades").values()]
    for table, lesson in enumerate(lessons, start=1):
        window = stage(store.run(start_lesson, lesson, plan, [pupils], **where), language=language)
        screens += [each for each in play_through(window, store, table, 1) if each[0] != "story"]
    slides = [each.slides() for one in lessons for each in one.activities if each.kind != "play"]
    assert [name for name, _ in screens].count("phase") == sum(map(len, slides))
    assert check(screens, [SMALLEST]) == {}


@pytest.mark.parametrize("language", ["en", "ko"])
def test_the_wordiest_cards_fit(store, stage, check, language):
    def length(card):
        texts = (card.title, card.question, *card.starters, *card.for_grown_ups)
        return sum(len(text[language]) for text in texts)

    names, screens = NAMES[language], []
    teams = [names[first::8] for first in range(8)]
    for tables, plan in ([names[:8]], Plan()), (teams, preset_plan("classroom", "teams")):
        session = host_session(store, tables, replace(plan, ending=Ending())).session
        window, [table] = stage(session.id, language=language), session.games
        for card in sorted(built_in_deck().values(), key=length)[-CARDS:]:
            store.send(RULES, table, c.PickCard(store.game(RULES, table).turn.deal, card.id))
            while window.screen == "story":
                screens.append((card.id, window.drawing.markup))
                window.on()
            turn = store.game(RULES, table).turn
            store.send(RULES, table, c.Reveal(turn.deal, {turn.protagonist: 0}))
            window.on()
            screens.append((card.id, window.drawing.markup))
            window.on()
    assert len(screens) == 2 * 4 * min(CARDS, len(built_in_deck()))
    assert check(screens, [SMALLEST]) == {}


@pytest.mark.parametrize(("language", "second"), [("en", "ru"), ("ko", "vi")])
def test_second_words_fit(store, stage, check, language, second):
    screens, whole_class = [], preset_plan("classroom", "whole_class")
    for group, dial in enumerate(("4", "8", "16"), start=1):
        plan = replace(whole_class, dial=dial, dial_input="hands", scoring="none")
        session = host_session(store, [NAMES[language][:26]], plan, group=dial).session
        with store.write() as db:
            set_second_words(db, group, second)
        window = stage(session.id, language=language)
        shown = play_through(window, store, session.games[0], 1)
        screens += [each for each in shown if "dial-second" in each[1]]
    assert {"hands", "reveal"} <= dict(screens).keys()
    assert check(screens, [SMALLEST, (1280, 720)]) == {}


def test_what_is_too_small_or_overlaps_is_found(store, stage, check):
    markup = stage(host_session(store).session.id).drawing.markup
    spoilt = markup.replace("<h1>", '<h1 style="font-size: 9px; letter-spacing: -3px">')
    [faults] = check([("story", spoilt)], [SMALLEST]).values()
    assert faults[0] == "small: Ben"
