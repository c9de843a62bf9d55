"""A history for files that are to name nobody. Whatever the host has typed may name a child."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from msgspec import structs

from core.engine.calling import NameFinder
from core.language import Language, translate
from core.language.text import Typed
from core.packs.built_in import built_in_deck
from core.packs.deck import CardDraft
from core.packs.dial import Dial
from core.review.history import History


def without_own_words(history: History, language: Language) -> History:
    """Leave out the host's notes, titles, cards' words and feelings' meanings.

    Figures cannot be read without the names of groups, dials and feelings, so those go only where
    they seem to name someone. Players keep theirs: each file has its own way to do without them.
    """
    everyone = NameFinder({0: history.all_names})  # all groups share the host's dials
    names_someone = cache(everyone.are_in)
    plain_dial = cache(lambda dial: _plain_dial(dial, names_someone, language))
    own_card = translate("export.own_card", language)
    sessions = {each.id: structs.replace(each, title="") for each in history.sessions}
    tables = {
        each.game_id: structs.replace(
            each,
            session=sessions[each.session.id],
            setup=structs.replace(each.setup, dial=plain_dial(each.setup.dial)),
        )
        for each in history.tables
    }
    return replace(
        history,
        sessions=tuple(sessions.values()),
        tables=tuple(tables.values()),
        turns=tuple(structs.replace(t, table=tables[t.table.game_id]) for t in history.turns),
        notes={},
        cards={
            key: built_in_deck().get(key) or CardDraft(Typed(own_card), card.theme).as_card(key)
            for key, card in history.cards.items()
        },
        groups={key: name for key, name in history.groups.items() if not names_someone(name)},
    )


def _plain_dial(dial: Dial, names_someone: Callable[[str], bool], language: Language) -> Dial:
    def plain(typed: str, stand_in: str, **values: object) -> str:
        return translate(stand_in, language, **values) if names_someone(typed) else typed

    moods = (
        structs.replace(
            mood,
            typed_word=plain(mood.typed_word, "report.own_feeling", number=number),
            typed_definition="",
        )
        for number, mood in enumerate(dial.moods, start=1)
    )
    return Dial(dial.key, tuple(moods), plain(dial.name, "report.own_dial"))
