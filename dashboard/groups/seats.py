"""Who sits down: earlier players in their seats, names typed beside them, and any doubt."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import sqlalchemy as sa
import streamlit as st

from core.engine.names import told_apart, typed_names
from core.engine.refusal import Refusal
from core.engine.rules import PlayerId
from core.groups.companies import Company, group_in_its_seats, recent_companies
from core.store.groups import GroupId
from core.store.people import whereabouts
from core.store.players import check_not_erased
from core.store.recognising import Sitter, recognise, sit_down
from dashboard.shell.context import store
from dashboard.shell.select import select
from dashboard.shell.text import label, literal, t

_NEW = 0  # no player has this id
_MOST_ASKED = 8


@dataclass(frozen=True)
class Seating:
    sitters: Sequence[Sitter] = ()
    refusal: Refusal | None = None  # said at the start, and not while a name is being typed

    @property
    def names(self) -> list[str]:
        return [each.name for each in self.sitters]

    def settled(self) -> Sequence[Sitter]:
        if self.refusal:
            raise self.refusal
        if doubts := [each.name for each in self.sitters if each.might_be]:
            raise Refusal("names.say_who", name=", ".join(doubts))
        return self.sitters

    def sit_down(self, db: sa.Connection) -> list[PlayerId]:
        for player in filter(None, (each.player for each in self.settled())):
            check_not_erased(db, player)
        return sit_down(db, self.sitters)


def ask_who_plays(
    text: str, hint: str, key: str, *, group: GroupId | None = None, height: int = 160
) -> Seating:
    """Ask for names in seat order: a `group` as it last sat, or else with earlier ones offered."""
    with st.container(key=f"{key}_seats", gap="xsmall", width=560):
        company = group_in_its_seats(store(), group) if group else offer_companies(key, "{}")
        filled, box = ("\n".join(company), f"{key}_{hash((*company,)):x}") if group else ("", key)
        typed = st.text_area(text, filled, key=box, placeholder=hint, height=height)
        try:
            return settle_names(typed_names(typed), key, company)
        except Refusal as refusal:
            return Seating(refusal=refusal)


def offer_companies(box: str, line: str) -> Company:
    """Offer those who sat together lately, and return the chosen. Each fills a `line` of a box."""
    companies = {", ".join(each): each for each in recent_companies(store())}
    key = f"{box}_company"

    def fill() -> None:
        if chosen := companies.get(st.session_state[key]):
            st.session_state[box] = "\n".join(line.replace("{}", name) for name in chosen) + "\n"

    with st.container(key=f"{box}_companies"):
        if not companies:
            return {}
        text = label("names.as_before")
        picked = st.pills(text, companies, format_func=literal, key=key, on_change=fill, wrap=True)
    return companies.get(picked or "", {})


def settle_names(
    names: Sequence[str], key: str, offered: Company | None = None, beside: Sequence[PlayerId] = ()
) -> Seating:
    """Find whom typed names mean, and ask where that is in doubt."""
    free = {name.casefold(): player for name, player in (offered or {}).items()}
    taken = [free.pop(name.casefold(), None) for name in names]
    others = [name for name, player in zip(names, taken, strict=True) if player is None]
    with store().read() as db:
        found = iter(recognise(db, others, [*beside, *filter(None, taken)]))
    sitters = [Sitter(n, p) if p else next(found) for n, p in zip(names, taken, strict=True)]
    with st.container(key=f"{key}_doubts"):
        for seat in [seat for seat, each in enumerate(sitters) if each.might_be][:_MOST_ASKED]:
            sitters[seat] = _ask_who(sitters[seat], f"{key}_who_{seat}")
    return Seating(sitters)


def introduced(names: Mapping[PlayerId, str]) -> dict[PlayerId, str]:
    """Give each name with its group, or with whom they last played."""
    with store().read() as db:
        known = [(name, *whereabouts(db, player)) for player, name in names.items()]
    texts = [
        t("names.of_group", name=name, group=group)
        if group
        else t("names.played_with", name=name, others=", ".join(others))
        for name, group, others in known
    ]
    return dict(zip(names, told_apart(texts), strict=True))


def _ask_who(sitter: Sitter, key: str) -> Sitter:
    options = introduced(dict.fromkeys(sitter.might_be, sitter.name))
    options[_NEW] = t("names.someone_new")
    question, box = label("names.who_is", name=sitter.name), f"{key}_{hash(sitter):x}"
    answer = select(question, options, None, box, placeholder=t("groups.choose"))
    return sitter if answer is None else Sitter(sitter.name, answer or None)
