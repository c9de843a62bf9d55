"""The stage reads aloud, with an imitated voice."""

import json

from playwright.sync_api import expect

from core.packs.built_in import built_in_dials
from core.packs.second_words import set_second_words
from tests.support.games import host_session, reach_the_dials
from tests.support.stage_page import StagePage

SPEECH = """window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
Object.defineProperty(window, "speechSynthesis", { value: {
  getVoices: () => VOICES,
  cancel: () => spoken.push("(stop)"),
  speak: (utterance) => spoken.push(utterance.text.trim()),
}});"""


def with_voice(page, is_local):
    voices = [{"lang": "en-GB", "localService": is_local, "voiceURI": "any"}]
    page.add_init_script(SPEECH.replace("VOICES", json.dumps(voices)))
    return StagePage(page)


def test_one_key_reads_the_screen_but_only_with_a_voice_on_this_computer(page, server, store):
    host_session(store, group="4B")
    with store.write() as db:
        set_second_words(db, 1, "vi")
    reach_the_dials(store, 1)
    stage = with_voice(page, is_local=True).open(server.start(), 1)
    expect(page.locator(".dial-second").first).to_have_text("vui")
    stage.key("r", "r")
    *words, last = page.evaluate("spoken")
    assert (words[0], last) == (stage.heading.inner_text(), "(stop)")
    assert words[-8:] == [mood.word["en"] for mood in built_in_dials()["8"].moods]
    stage.tools("screen")
    expect(page.get_by_role("button", name="Read aloud")).to_be_visible()

    mute = with_voice(page.context.new_page(), is_local=False).open(server, 1)
    mute.key("r")
    expect(mute.news).to_contain_text("no voice of its own")
    mute.tools("screen")
    expect(mute.page.get_by_role("switch", name="Sounds")).to_be_visible()
    expect(mute.page.get_by_role("button", name="Read aloud")).to_be_hidden()
    assert mute.page.evaluate("spoken") == []
