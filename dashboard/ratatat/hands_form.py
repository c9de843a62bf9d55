"""The form for one round's hands, new or corrected.

It is a component because Streamlit's inputs cannot pass the focus on, and a keypad of
Streamlit buttons would lose quick taps.
"""

from collections.abc import Collection

import streamlit as st

from core.engine.refusal import Refusal
from core.engine.rules import PlayerId
from core.ratatat.cards import read_hands, written
from core.ratatat.commands import CorrectRound, EnterRound
from core.ratatat.events import RoundEntered
from core.ratatat.sheet import Entry, Line
from dashboard.drawing.render import render
from dashboard.ratatat.open_match import OpenMatch
from dashboard.shell.components import component
from dashboard.shell.context import language

CORRECTING = "match_correcting"
_REFUSED = "match_refused"


def show_hands_form(match: OpenMatch, line: Line | None = None) -> None:
    """Show the form for the next round, or to correct `line`. What is typed stays until saved."""
    sheet, revision = match.state.sheet, match.state.revision
    entry = line.entry if line else match.state.withdrawn or Entry({})
    players: Collection[PlayerId] = line.players if line else sheet.playing
    # Not the round's number, which deleting an earlier round would change under the host's hands.
    entered = sum(isinstance(change, RoundEntered) for change, _ in match.state.undoable)
    purpose = f"correct_{line.number}_{match.state.sheet_revision}" if line else f"enter_{entered}"
    key = f"hands_{match.session.id}_{purpose}"

    def save() -> None:
        sent = st.session_state[key]["saved"]
        try:
            typed = read_hands({player: sent["hands"].get(str(player), "") for player in players})
            if line is None:
                match.send(EnterRound(revision, typed, sent["knocker"]))
            else:
                # The hand of someone who is out is kept, in case another correction needs it.
                uncounted = {p: hand for p, hand in entry.hands.items() if p not in players}
                match.send(CorrectRound(revision, line.number, uncounted | typed, sent["knocker"]))
                st.session_state[CORRECTING] = None
            st.session_state.pop(_REFUSED, None)
        except Refusal as refusal:
            st.session_state[_REFUSED] = (key, sent["attempt"], refusal)

    markup = render(
        "ratatat/hands_form.html",
        language(),
        names={player: match.names[player] for player in players},
        hands={player: written(hand) for player, hand in entry.hands.items()},
        away=line.away if line else (),
        knocker=entry.knocker,
        correcting=line is not None,
    )
    mount = component("ratatat/hands_form")
    data = {"key": key, "markup": str(markup), "refusal": _refusal(key, match)}
    mount(key=key, data=data, on_saved_change=save)


def _refusal(key: str, match: OpenMatch) -> dict[str, object] | None:
    refused_key, attempt, refusal = st.session_state.get(_REFUSED, (None, None, None))
    if refused_key != key:
        return None
    message = refusal.message(language(), match.names)
    return {"attempt": attempt, "message": message, "player": refusal.details.get("player")}
