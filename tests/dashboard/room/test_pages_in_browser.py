"""The room's pages one by one: weight, fit, keyboard, languages and accessibility."""

import json

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from core.feeling import commands as c
from core.feeling.hosting.actions import tell_all
from core.feeling.hosting.plan import Plan, preset_plan
from core.store.store import Store
from dashboard.room.network.addresses import PRETEND
from tests.support.axe import needs_axe, serious_faults
from tests.support.games import FIVE, host_session, play_turn, reach_the_dials
from tests.support.layout import layout_faults
from tests.support.phone import Phone
from tests.support.room import let_in, open_room
from tests.support.server import Server
from tests.support.stage_page import StagePage

LONG = [f"Maximiliana-Josephine Wolfeschlegelst {number:02}" for number in range(32)]
CLASS = replace(preset_plan("game_night", "whole_class"), dial="16")

HARD_TO_READ = """(words) => words.filter((word) => {
  const range = document.createRange();
  range.selectNodeContents(word);
  const lines = new Set([...range.getClientRects()].map((line) => line.top)).size;
  return parseFloat(getComputedStyle(word).fontSize) < 12 ||
    lines > word.textContent.trim().split(" ").length ||
    range.getBoundingClientRect().width > word.closest("button").offsetWidth;
}).map((word) => word.textContent)"""

SAMANTHA = "com.apple.voice.compact.en-US.Samantha"
SPEECH = """window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
Object.defineProperty(window, "speechSynthesis", { value: {
  getVoices: () => VOICES,
  cancel() {},
  speak: (utterance) => spoken.push([utterance.voice.voiceURI, utterance.text]),
}});"""


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    """One server, and a room of its own for each test."""
    folder = tmp_path_factory.mktemp("school") / "data"
    store, rooms = Store(folder), {}

    def add(name, tables=(FIVE,), plan=None, dials=False, moods=None):
        session = host_session(store, tables, plan).session
        rooms[name] = open_room(store, session.id)
        if dials:
            reach_the_dials(store, session.games[0])
        if moods:
            play_turn(store, session.games[0], moods)

    add("weight", plan=Plan(dial="16"), dials=True)
    add("voices", dials=True)
    add("guests", dials=True)
    add("tablet", [FIVE[:3]], dials=True)
    add("words", plan=Plan(dial="16"), dials=True)
    add("straight", moods=[0, 1, 2, 3, 4])
    add("keyboard", [FIVE[:3]])
    add("narrow", [LONG[:3]], Plan(dial="16"), dials=True)
    add("class at the dials", [LONG], CLASS, dials=True)
    add("class at the reveal", [LONG], CLASS, moods=[number % 16 for number in range(32)])
    add("four tables", [LONG[start::4] for start in range(4)])
    add("one table", [LONG[:8]], moods=[0, 0, 1, 2, 3, 4, 5, None])
    store.run(tell_all, rooms["straight"].record.session_id, c.SetPace(True))
    store.close()
    with Server(folder) as server:
        server.rooms = rooms
        yield let_in(server.start(env={PRETEND: "Wi-Fi=192.0.2.10"}), *rooms.values())
    assert "Traceback" not in server.output


def open_stage(page, school, name):
    stage = StagePage(page).open(school, school.rooms[name].record.session_id)
    if stage.screen == "invitation":
        stage.on()
    return page


def test_from_the_scan_to_a_usable_dial_takes_at_most_60_kb(school, new_page):
    page, sizes, cards = new_page(390, 750, locale="ko"), {}, set()
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.on(
        "Network.responseReceived",
        lambda e: "/art/card/" in e["response"]["url"] and cards.add(e["requestId"]),
    )
    network.on(
        "Network.loadingFinished", lambda e: sizes.update({e["requestId"]: e["encodedDataLength"]})
    )
    network.on(
        "Network.webSocketFrameReceived",
        lambda e: sizes.update({len(sizes): len(e["response"]["payloadData"].encode())}),
    )
    Phone(page).join(school.rooms["weight"].link, "Ben").choose(3)
    page.wait_for_load_state("networkidle")
    page.wait_for_function("() => [...document.images].every((image) => image.naturalWidth)")
    weight = sum(size for request, size in sizes.items() if request not in cards)
    assert 10_000 < weight <= 60_000


@pytest.mark.parametrize(
    ("name", "listed", "count"),
    [
        ("class at the dials", "[id^=seat-]", 32),
        ("class at the reveal", ".leaders li", 5),
        ("four tables", ".who > span", 32),
        ("one table", ".results tr", 8),
    ],
)
def test_long_names_fit_the_stage(school, new_page, name, listed, count):
    """Names of 40 letters may make the text small, but none may be lost."""
    page = open_stage(new_page(reduced_motion="reduce"), school, name)
    expect(page.locator(listed)).to_have_count(count)
    page.wait_for_function("() => [...document.images].every((image) => image.complete)")
    faults = layout_faults(page, 1280, 720)
    assert [each for each in faults if not each.startswith(("small", "broken"))] == []


@pytest.mark.parametrize(("motion", "animated"), [("reduce", False), ("no-preference", True)])
def test_the_reveal_honours_reduced_motion(school, new_page, motion, animated):
    page = open_stage(new_page(reduced_motion=motion), school, "one table")
    moving = "(all) => all.some((each) => getComputedStyle(each).animationName !== 'none')"
    assert page.locator("body *").evaluate_all(moving) == animated


def voice(uri, lang, *, local=True, default=True):
    return {"voiceURI": uri, "lang": lang, "localService": local, "default": default}


def speaking_page(new_page, system, *voices):
    page = new_page(390, 750, user_agent=f"Mozilla/5.0 {system}")
    page.add_init_script(SPEECH.replace("VOICES", json.dumps(voices)))
    return page


def test_reading_aloud_uses_only_the_devices_own_voices(school, new_page):
    page = speaking_page(
        new_page,
        "(X11; CrOS x86_64) Chrome/140",
        voice("remote", "en-US", local=False),
        voice("local", "en-GB", default=False),
        voice("remote", "ko-KR", local=False),
        voice("Konkani", "kok-IN"),
    )
    phone = Phone(page).join(school.rooms["voices"].link, "Ben")
    phone.press("Read aloud")
    phone.choose(0)
    spoken = page.evaluate("spoken")
    assert [(voice, text.split(".")[0]) for voice, text in spoken] == [
        ("local", "How does Ana feel?"),
        ("local", "happy"),
    ]
    phone.press("한국어")
    page.reload()
    expect(phone.now).to_have_text("Ana의 기분은 어떨까요?")
    expect(page.locator(".aloud")).to_be_hidden()


@pytest.mark.parametrize(
    ("system", "voices", "heard"),
    [
        ("(Linux; Android 10; K) Chrome/140", ["English United States"], None),
        ("(X11; Linux x86_64) SamsungBrowser/28 Chrome/130", ["English United States"], None),
        ("(Android 14; Tablet) Firefox/140", ["moz-tts:android:en_US"], "moz-tts:android:en_US"),
        ("(Macintosh) Safari/605", ["com.apple.speech.synthesis.voice.Bells", SAMANTHA], SAMANTHA),
    ],
)
def test_a_browser_that_calls_every_voice_local_and_default_is_not_taken_at_its_word(
    school, new_page, system, voices, heard
):
    page = speaking_page(new_page, system, *(voice(uri, "en-US") for uri in voices))
    page.goto(school.rooms["voices"].link)
    expect(page.locator("#now")).to_have_text("Tap your name")
    expect(page.locator(".aloud")).to_be_visible(visible=heard is not None)
    page.locator(".aloud").dispatch_event("click")
    assert page.evaluate("spoken") == ([[heard, "Tap your name"]] if heard else [])


def test_a_guest_types_a_name_even_after_one_that_the_room_cannot_read(school, new_page):
    phone = Phone(new_page(390, 750))
    phone.page.goto(school.rooms["guests"].link)
    box = phone.page.get_by_role("textbox")
    box.evaluate("(box) => { box.value = 'x'.repeat(5000); }")
    with phone.page.expect_websocket():
        phone.page.get_by_role("button", name="Join", exact=True).click()
    box.fill("<b>Kim</b>")
    box.press("Enter")
    expect(phone.page.locator(".who")).to_have_text("<b>Kim</b>")
    expect(phone.now).to_have_text("Welcome! You play from the next turn.")


def test_a_name_that_has_locked_on_a_tablet_has_a_way_back(school, new_page):
    tablet = Phone(new_page(1024, 700)).join(school.rooms["tablet"].link, "We all share")
    tablet.press("I am Ana")
    tablet.lock(2)
    tablet.press("✓ Ana")
    tablet.press("Back")
    expect(tablet.now).to_have_text("Pass it to Ben")
    expect(tablet.button("✓ Ana")).to_be_visible()


def test_sixteen_feelings_stand_whole_and_legible_on_a_phone(school, new_page):
    phone = Phone(new_page(320, 568)).join(school.rooms["words"].link, "Ben")
    for language in ("한국어", "English"):
        phone.press(language)
        expect(phone.page.locator(".dial-word").first).to_have_text(
            "happy" if language == "English" else "행복해요"
        )
        for width in (320, 390):
            phone.page.set_viewport_size({"width": width, "height": 700})
            assert phone.page.locator(".dial-word").evaluate_all(HARD_TO_READ) == []


def test_phones_go_straight_to_the_dials_when_the_host_does(school, new_page):
    phone = Phone(new_page(390, 750)).join(school.rooms["straight"].link, "Ana")
    phone.press("Next turn")
    expect(phone.now).to_have_text("How does Ben feel?")


def test_a_turn_can_be_played_by_keyboard(school, page):
    def press(words):
        expect(page.get_by_role("button", name=words).first).to_be_visible()
        for _ in range(30):
            if words in page.evaluate("document.activeElement.closest('button')?.innerText ?? ''"):
                return page.keyboard.press("Enter")
            page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {words}")

    page.goto(school.rooms["keyboard"].link)
    press("We all share")
    press(page.locator(".people button").first.inner_text())
    press("Done")
    press("I have asked")
    for name, arrow in [("Ana", "ArrowLeft"), ("Ben", "ArrowRight"), ("Chloé", "ArrowLeft")]:
        press(f"I am {name}")
        press("happy")
        page.keyboard.press(arrow)
        press("Lock it in")
    expect(page.locator(".scores small")).to_have_text(["calm", "excited", "calm"])
    expect(page.locator("#announcer")).to_have_text("Ana chose “calm”")
    press("Next turn")
    expect(page.locator(".progress")).to_contain_text("Turn 2")


@needs_axe
@pytest.mark.thorough
def test_every_screen_fits_320_px_and_axe_finds_nothing_serious(school, new_page):
    def check(page, landmark):
        expect(page.locator(landmark).first).to_be_visible()
        assert serious_faults(page) == []
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    room, phone = school.rooms["narrow"], Phone(new_page(320, 568, reduced_motion="reduce"))
    phone.page.goto(f"{room.url}/join?code=1")
    check(phone.page, "#problem")
    phone.page.goto(room.link)
    check(phone.page, ".lobby")
    phone.press("We all share")
    check(phone.page, ".cover")
    for mood, name in enumerate(LONG[:3]):
        phone.press(f"I am {name}")
        if mood == 0:
            phone.choose(5)
            check(phone.page, ".chosen")
        phone.lock(mood)
    check(phone.page, ".revealing")
    phone.press("Next turn")
    check(phone.page, "figcaption")
    second = new_page(reduced_motion="reduce")
    for name in ("class at the dials", "four tables", "one table"):
        check(open_stage(second, school, name), ".stage-screen")
