"""A view in words, for the tab, the stage and devices alike."""

from collections.abc import Iterable
from typing import Literal

from core.engine.names import Names
from core.engine.rules import PlayerId
from core.language import Language, translate
from core.ratatat import events as ev
from core.ratatat.moves import Discard, Keep, Peek, Swap, Take
from core.ratatat.round import Deed
from core.ratatat.state import Match, MatchChange
from core.ratatat.views import TableView, View

Mark = Literal["new", "peeked", "swapped"]

_CHANGES: dict[type[MatchChange], str] = {
    ev.RoundEntered: "round",
    ev.RoundCorrected: "correction",
    ev.RoundDeleted: "deletion",
    ev.Stopped: "ending",
    ev.Left: "leaving",
    ev.Returned: "returning",
    ev.Joined: "joining",
    ev.Reseated: "seating",
    ev.Substituted: "substitution",
    ev.Extended: "extension",
    ev.Dealt: "deal",
    ev.DealCancelled: "cancelling",
}


def headline(seen: View, names: Names, language: Language) -> str:
    """What is happening now."""

    def say(key: str, players: Iterable[PlayerId] = (), **values: object) -> str:
        return translate(key, language, name=", ".join(names[each] for each in players), **values)

    table = seen.table
    if seen.stage == "over":
        if not seen.winners:
            return say("ratatat_table.no_winner")
        total = next(each.total for each in seen.standings if each.player in seen.winners)
        key = "game.won" if len(seen.winners) == 1 else "game.won_shared"
        return say(key, seen.winners, points=total)
    if seen.stage == "hand_needed":
        return say("ratatat_table.hand_needed")
    if table is None:
        return say("ratatat_table.deals", seen.waiting_for)
    if table.phase == "showdown":
        best = [hand for hand in table.hands if hand.won]
        key = "ratatat_table.round_won" if len(best) == 1 else "ratatat_table.round_shared"
        return say(key, (hand.player for hand in best), points=best[0].points)
    return say(_turn_key(table), seen.waiting_for)


def _turn_key(table: TableView) -> str:
    if isinstance(table.held, str):
        return f"ratatat_table.drew_{table.held}"
    if table.phase == "choosing" and table.knocker is not None:
        return "ratatat_table.last_turn"
    return f"ratatat_table.now_{table.phase}"


def undo_words(match: Match, names: Names, language: Language) -> str | None:
    """Say what Undo would take back, if anything."""
    if not match.undoable:
        return None
    change, _ = match.undoable[-1]
    number = len(match.sheet.entries) + isinstance(change, ev.DealEvent)
    return _change_words("undo", change, number, names, language)


def redo_words(match: Match, names: Names, language: Language) -> str | None:
    """Say what Redo would bring back, if anything."""
    if not match.redoable:
        return None
    change, _ = match.redoable[-1]
    return _change_words("redo", change, len(match.sheet.entries) + 1, names, language)


def _change_words(
    verb: str, change: MatchChange, number: int, names: Names, language: Language
) -> str:
    name = names[change.player] if isinstance(change, ev.Left | ev.Returned | ev.Joined) else ""
    key = f"ratatat_tab.{verb}_{_CHANGES[type(change)]}"
    return translate(key, language, number=number, name=name)


def place_letter(place: int) -> str:
    """Name a place in a row. A number would be read as a card's value."""
    return "ABCD"[place]


def deed_words(seen: View, names: Names, language: Language) -> dict[PlayerId, str]:
    """Say what each player last did."""

    def words(deed: Deed) -> str:
        match deed:
            case Take(place):
                return translate("ratatat_table.took", language, place=place_letter(place))
            case Keep(place):
                return translate("ratatat_table.kept", language, place=place_letter(place))
            case Peek(place):
                return translate("ratatat_table.peeked", language, place=place_letter(place))
            case Discard():
                return translate("ratatat_table.discarded", language)
            case Swap(place, opponent, theirs):
                details = {
                    "place": place_letter(place),
                    "name": names[opponent],
                    "theirs": place_letter(theirs),
                }
                return translate("ratatat_table.swapped", language, **details)

    return {player: words(deed) for player, deed in _deeds(seen)}


def marked_places(seen: View) -> dict[PlayerId, dict[int, Mark]]:
    """The places touched since each player's previous turn, as anyone at a real table saw them."""
    marks: dict[PlayerId, dict[int, Mark]] = {each.player: {} for each in seen.standings}
    for player, deed in _deeds(seen):
        match deed:
            case Take(place) | Keep(place):
                marks[player][place] = "new"
            case Peek(place):
                marks[player][place] = "peeked"
            case Swap(place, opponent, their_place):
                marks[player][place] = marks[opponent][their_place] = "swapped"
    return marks


def _deeds(seen: View) -> tuple[tuple[PlayerId, Deed], ...]:
    return seen.table.deeds if seen.table and seen.stage == "playing" else ()
