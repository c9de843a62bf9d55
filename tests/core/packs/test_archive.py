"""A pack's file comes from outside: it is read whole, or refused with its file and field named."""

import copy
import io
import os
import re
import zipfile
from contextlib import suppress
from random import Random

import pytest
import tomli_w

from core.engine.refusal import Refusal
from core.packs import sharing
from core.packs.archive import read_pack, write_pack
from core.packs.built_in import course_of
from core.packs.library import all_dials, allowed_deck
from dashboard.lessons.markup import draw_slide
from dashboard.lessons.paper import course_html
from dashboard.library.paper import PaperDeck, cards_html
from tests.support.packs import pets, png, zipped
from tests.support.server import ROOT

DOCUMENTED = re.search(r"(?s)```toml\n(.*?)```", (ROOT / "docs/packs.md").read_text("utf-8"))[1]
MARKUP = "<script>alert(1)</script>{{7*7}}{0}"


def changed(*path, to):
    document = part = pets()
    for step in path[:-1]:
        part = part[step]
    if to is None:
        del part[path[-1]]
    else:
        part[path[-1]] = to
    return document


def refusal(content):
    with pytest.raises(Refusal) as refused:
        read_pack(content)
    assert refused.value.message("ko")
    return str(refused.value)


def everything_shown(db, content):
    pack = sharing.add_pack(db, read_pack(content), "en")
    deck, dials = allowed_deck(db), all_dials(db)
    pages = [course_html(db, pack.id, "ko")] if pack.order else []
    with suppress(Refusal):  # it may have no cards
        pages.append(cards_html(PaperDeck.of_pack(db, pack.id), "en", backs=True))
    for lesson in course_of(pack).values():
        for activity in lesson.activities:
            pages += (
                draw_slide(lesson, activity, slide, "en", deck=deck, dial=dials[lesson.dial])
                for slide in activity.slides()
            )
    return "".join(pages)


def test_the_docs_example_is_a_pack(store):
    with store.write() as db:
        shown = everything_shown(db, zipped(DOCUMENTED, {"pictures/cage.png": None}))
    assert all(words in shown for words in ("우리 반 햄스터", "The empty cage", "curious"))


@pytest.mark.parametrize(
    "saved",
    [
        zipped("\ufeff" + tomli_w.dumps(pets()).replace("\n", "\r\n")),
        zipped(pets(), {"__MACOSX/._pack.toml": b"\0", "pictures/Thumbs.db": b"\0", "old/": ""}),
        zipped(
            None,
            {
                "pictures/cage.png": None,
                "내 꾸러미/pack.toml": tomli_w.dumps(pets()),
                "내 꾸러미\\pictures\\cage.png": png(),
            },
        ),
    ],
    ids=["by Notepad", "with what computers add", "as a folder"],
)
def test_a_pack_as_people_zip_it_is_the_same_pack(saved):
    assert read_pack(saved) == read_pack(zipped(pets()))


@pytest.mark.parametrize(
    ("path", "value", "said"),
    [
        (["format"], 2, "format: this pack has format 2"),
        (["format"], None, "format: it is missing"),
        (["title"], " ", "title: it is missing"),
        (["title"], {"en": 3}, "title: this value does not fit"),
        (["id"], "../pets", "id: an id has"),
        (["script"], "x", "script: there is no such field"),
        (["cards", 1, "id"], "cage", "cards[2].id: “cage” stands twice"),
        (["cards", 1, "id"], "own-00001-", "cards[2].id: an id has"),
        (["cards", 0, "title"], "x" * 41, "cards[1].title: “xxx"),
        (["cards", 0, "picture"], "https://example.org/a.png", "cards[1].picture: “https"),
        (["cards", 0, "picture"], "pack.toml", "cards[1].picture: “pack.toml” is neither"),
        (["cards", 0, "picture"], {"setting": "park"}, "cards[1].picture: this value"),
        (["dials", 0, "feelings", 0], "glee", "dials[1].feelings[1]: “glee” is neither"),
        (["dials", 0, "feelings", 0], "sad", "dials[1].feelings: “sad” is in the list twice"),
        (["lessons", 0, "dial"], "own-1", "lessons[1].dial: “own-1” is neither"),
        (["lessons", 0, "cards", 2], "own-00001-", "lessons[1].cards[3]: “own-00001-” is neither"),
        (["lessons", 0, "activities"], [], "lessons[1].activities: this value"),
        (["lessons", 0, "activities", 1, "kind"], "run", "lessons[1].activities[2].kind: choose"),
        (["lessons", 0, "activities", 1, "minutes"], 0, "lessons[1].activities[2].minutes: this"),
        (["course"], ["naming"], "lessons[1].id: course does not list"),
    ],
    ids=str,
)
def test_a_broken_field_is_named(path, value, said):
    assert refusal(zipped(changed(*path, to=value))).startswith(f"pack.toml, {said}")


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        *(
            (each, b"", "leads out")
            for each in ("../a.png", "/a.png", "C:a.png", "a\\..\\..\\b.png")
        ),
        *((each, b"", "holds only") for each in ("a.svg", "a.js", "a.html", "b.toml", "a.png.exe")),
        ("pictures/cage.png", b"<svg onload='x()'/>", "is not a PNG"),
        ("pictures/cage.png", png()[:50], "damaged"),
        ("pack.toml", "id = ", "not valid TOML"),
        ("pack.toml", "id = " + "[" * 5000, "not valid TOML"),
        ("pack.toml", "a." * 100_000 + "b = 1", "not valid TOML"),
        ("pack.toml", "title = '반려동물'".encode("cp949"), "save it as UTF-8"),
        ("pack.toml", "#" * 5_000_000, "at most 4 MB"),
        ("pack.toml", "[[cards]]\n" * 501 + "never parsed", "at most 500 cards"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_file_that_does_not_belong_or_cannot_be_read_is_named(name, content, said):
    message = refusal(zipped(pets(), {name: content}))
    assert message.startswith(name)
    assert said in message


def test_what_is_no_pack_at_all_or_unpacks_too_large_is_refused():
    assert "no zip file" in refusal(zipped(pets())[:-30])
    assert "exactly one pack.toml" in refusal(zipped(None))
    assert "at most 50 MB" in refusal(zipped(pets(), {"unused.png": bytes(51 << 20)}))
    linked = io.BytesIO(zipped(pets()))
    with zipfile.ZipFile(linked, "a") as archive:
        link = zipfile.ZipInfo("link.png")
        link.external_attr = 0o120777 << 16
        archive.writestr(link, "/etc/passwd")
    assert "link.png: this path leads out" in refusal(linked.getvalue())


def test_markup_in_any_text_stays_text(store):
    words = {"for_class": MARKUP, "for_teacher": MARKUP, "name": MARKUP}
    document = pets(title=MARKUP, about=MARKUP)
    document["cards"][1] |= {"title": MARKUP, "alt": f'"{MARKUP}', "starters": [MARKUP]}
    document["dials"][0]["feelings"][1]["word"] = "<script>"
    document["lessons"][0] |= {"title": MARKUP, "goal": MARKUP, "letter": {"today": MARKUP}}
    document["lessons"][0]["activities"] = [
        {"kind": "play", "after_reveal": MARKUP, **words},
        {"kind": "change", "story": MARKUP, "card": "vet", **words},
        {"kind": "worksheet", "tasks": [{"prompt": MARKUP, "parts": [MARKUP]}], **words},
    ]
    with store.write() as db:
        shown = everything_shown(db, zipped(document))
    assert "<script" not in shown
    assert shown.count("&lt;script&gt;alert(1)&lt;/script&gt;{{7*7}}{0}") > 20


ODD_VALUES = [
    *(
        "",
        " ",
        "\0",
        "a" * 300,
        "cage",
        "vet",
        "care",
        "fur",
        "8",
        "naming",
        "happy",
        "own",
        "home",
    ),
    *(
        "deck",
        "play",
        "talk",
        "worksheet",
        "corners",
        "rank",
        "change",
        "faces",
        "pass",
        "1",
        MARKUP,
    ),
    *(0, -1, 1, 10**18, 1.5, True, [], [""], ["cage", "cage"], ["sad"], [[]], [{}], {}),
    *({"en": ""}, {"": "x"}, {"words": "x"}, {"face": "sad"}, {"kind": "closing"}),
]
FIELDS = [
    "card",
    "cards",
    "spares",
    "moods",
    "tasks",
    "course",
    "id",
    "kind",
    "picture",
    "people",
    "steps",
    "title",
    "dial",
    "word",
]


def mutated(document, random):
    document = copy.deepcopy(document)
    for _ in range(random.randint(1, 3)):
        holder = document
        while True:
            key = random.choice([*holder] if isinstance(holder, dict) else range(len(holder)))
            if not (
                isinstance(holder[key], dict | list) and holder[key] and random.random() < 0.85
            ):
                break
            holder = holder[key]
        value = copy.deepcopy(random.choice(ODD_VALUES))
        how = random.random()
        if how < 0.2:
            del holder[key]
        else:
            holder[random.choice(FIELDS) if how < 0.5 and isinstance(holder, dict) else key] = value
    return document


def test_any_changed_pack_is_refused_or_can_be_shown_and_saved_again(store):
    """`PACKS=20000` makes a long run of it."""
    outcomes, whole = set(), zipped(pets())
    for seed in range(int(os.environ.get("PACKS", "300"))):
        random = Random(seed)
        content = bytearray(zipped(mutated(pets(), random)) if seed % 4 else whole)
        for _ in range(0 if seed % 4 else random.randint(1, 3)):
            content[random.randrange(len(content))] = random.randrange(256)
        try:
            pack = read_pack(bytes(content)).pack
        except Refusal as refused:
            outcomes |= {refused.code, refused.message("ko"), refused.message("en")}
            continue
        with store.write() as db, db.begin_nested() as trial:
            everything_shown(db, bytes(content))
            again = read_pack(write_pack(sharing.gather(db, sharing.id_here(pack)))).pack
            trial.rollback()
        assert (len(again.cards), again.order) == (len(pack.cards), pack.order), seed
        outcomes.add("added")
    assert {"added", "pack.bad_field", "pack.damaged"} <= outcomes
