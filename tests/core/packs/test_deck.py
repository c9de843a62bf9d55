import re
from collections import Counter

import pytest

from core.language import LANGUAGES
from core.packs.built_in import built_in_deck, usual_deck
from core.packs.deck import THEMES
from core.packs.dial import built_in_moods

CARDS = list(built_in_deck().values())

# A mood's word changes with its grammar, so each is listed by the stems of its forms.
MOOD_STEMS = {
    "happy": r"happ[yi]|행복",
    "proud": r"proud|pride|자랑",
    "excited": r"excit|신[나난났]|신이 [나난났]",
    "surprised": r"surpris|놀[라란랐랄]",
    "nervous": r"nervous|긴장",
    "scared": r"\bscar(e|y)|무[서섭]",
    "angry": r"\bang(ry|er|ri)|\b화(가 )?[나난났]|화를 내",
    "jealous": r"jealous|질투",
    "embarrassed": r"embarrass|창피",
    "disappointed": r"disappoint|실망",
    "sad": r"\bsad|슬[퍼프픈픔펐]",
    "lonely": r"lonel|외[로롭]",
    "bored": r"\bbor(ed|ing)|심심",
    "calm": r"calm|편안",
    "relieved": r"relie[vf]|안심",
    "grateful": r"grateful|고[마맙]",
    "worried": r"worr[yi]|걱정",
    "wronged": r"\bunfair|억울",
    "hurt": r"\bhurt|서운",
    "upset": r"upset|속상",
    "sorry": r"sorry|미안",
    "annoyed": r"annoy|짜증",
}


def texts(card):
    return [card.title, card.setting, *card.people, *card.starters, card.question]


def test_the_deck_has_64_cards_and_a_pack_of_24():
    per_theme = Counter(card.shelf for card in CARDS)
    assert (len(usual_deck()), per_theme["real_life"]) == (64, 24)
    assert min(per_theme[theme] for theme in THEMES) >= 8


def test_the_deck_visits_many_places():
    assert len({card.setting["en"] for card in CARDS}) >= 32


def test_every_card_offers_two_stories_and_asks_a_question():
    for card in CARDS:
        assert re.fullmatch(r"([a-z-]+:)?[a-z]+(-[a-z]+)*", card.id)
        assert len(card.starters) >= 2, card.id
        assert card.question["en"].endswith("?"), card.id
        assert card.question["ko"].endswith("?"), card.id


def test_every_text_is_written_in_both_languages():
    for card in CARDS:
        for text in texts(card):
            assert re.fullmatch(r"[ -~’“”]+", text["en"]), card.id
            assert re.fullmatch(r"[^A-Za-z]*[가-힣][^A-Za-z]*", text["ko"]), card.id


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_card_names_a_mood(language):
    for mood in built_in_moods().values():
        stems = re.compile(MOOD_STEMS[mood.key], re.IGNORECASE)
        assert stems.search(mood.word[language])
        naming = [t[language] for card in CARDS for t in texts(card) if stems.search(t[language])]
        assert naming == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_nothing_is_said_twice(language):
    said = Counter(t[language] for c in CARDS for t in (c.title, *c.starters, c.question))
    assert [text for text, times in said.items() if times > 1] == []
    assert all(card.people[0][language] != card.people[1][language] for card in CARDS)
