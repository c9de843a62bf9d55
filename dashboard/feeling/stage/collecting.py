"""How far the collecting of a table's dials has got, and the way from there to the reveal."""

from dataclasses import dataclass, field
from typing import Literal

from core.camera.tally import Doubt
from core.engine.rules import PlayerId
from core.feeling import commands as c
from core.feeling.hosting.plan import dial_inputs
from core.store.sessions import DialInput
from dashboard.camera.stage import CameraFault
from dashboard.feeling.stage.tables import StagedTable
from dashboard.stage.screen import Confirmation, Control
from dashboard.stage.window import Window

HandsStep = Literal["choosing", "counting", "protagonist"]
SeatDoubt = Doubt | Literal["not_today"]

_MOST_NAMED = 12


@dataclass
class Collecting:
    """What the host is pointing at. Whatever is entered goes to the store at once."""

    deal: int
    asked: PlayerId | None = None  # out of turn
    number: int | None = None  # of the feeling that is asked for, from 1; 0 is a pass
    hands_step: HandsStep | None = None
    filming: Window | None = None
    has_read: bool = False
    fault: CameraFault | None = None
    by_hand: set[PlayerId] = field(default_factory=set)  # the camera leaves these alone
    doubts: dict[PlayerId, SeatDoubt] = field(default_factory=dict)

    @property
    def is_filming(self) -> bool:
        return self.filming is not None and self.filming.is_open


def collecting(table: StagedTable) -> Collecting:
    """Get it for the present deal. Another deal starts afresh."""
    kept: Collecting | None = table.look.cues.of_tables.get(table.id)
    if kept is None or kept.deal != table.view.deal:
        kept = table.look.cues.of_tables[table.id] = Collecting(table.view.deal)
    return kept


def stop_collecting(table: StagedTable) -> None:
    """Forget it once the dials are off the screen. An undo or a restore can bring the deal back."""
    table.look.cues.of_tables.pop(table.id, None)


def dial_input(table: StagedTable) -> DialInput:
    session = table.look.session
    return session.dial_input if session.dial_input in dial_inputs(session.way) else "form"


def reveal_control(table: StagedTable) -> Control:
    """Reveal, but ask first if a dial is missing. Without the protagonist's, offer to skip."""
    view, t, doubts = table.view, table.look.t, collecting(table).doubts
    missing = [player for player in view.players if player not in view.locked or player in doubts]
    if view.roles.protagonist in missing:
        question = t("stage.no_protagonist", name=table.protagonist)
        skip = Confirmation(question, t("stage.skip_turn"), t("play.wait"))
        return Control(t("play.reveal"), table.tells(c.VoidTurn(view.deal, view.step)), "", skip)
    withdrawn = dict.fromkeys(set(missing).intersection(view.locked))  # readings now in doubt
    reveal = Control(t("play.reveal"), table.tells(c.Reveal(view.deal, withdrawn, view.hands)))
    if (count := len(missing) - sum(view.hands)) <= 0:
        return reveal
    who = t("play.pupils", count=count)
    if count <= _MOST_NAMED and not any(view.hands):
        who = ", ".join(table.look.names[player] for player in missing)
    asking = Confirmation(t("stage.missing", name=who), t("play.reveal_anyway"), t("play.wait"))
    return reveal._replace(confirmation=asking)
