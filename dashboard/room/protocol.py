"""What a device can say, and the room's replies. `docs/architecture.md` describes them."""

from enum import IntEnum
from functools import cache
from typing import Annotated, Any

import msgspec

from core.engine.refusal import Refusal
from core.language import ENGLISH, Language
from core.store.rooms import Place

MAX_MESSAGE_BYTES = 4096

RequestId = Annotated[str, msgspec.Meta(pattern=r"\A[\w-]{1,40}\Z")]


class Close(IntEnum):
    """Why the room hung up."""

    MALFORMED = 1003
    TOO_MUCH = 1008
    TOO_BIG = 1009
    NO_ROOM = 4404
    REPLACED = 4409  # by newer tabs of the same device
    OUTDATED = 4426  # the page is from before an update, and reloads itself


class DeviceMessage(msgspec.Struct, frozen=True, tag=str.lower, forbid_unknown_fields=True):
    pass


class Hello(DeviceMessage, frozen=True):
    """A device's first message. It made up its secret, and is known by it from then on."""

    secret: Annotated[str, msgspec.Meta(min_length=16, max_length=128)]
    language: Language = ENGLISH
    edition: str | None = None  # of the page that it shows, if it says


class Speak(DeviceMessage, frozen=True):
    language: Language


class Ping(DeviceMessage, frozen=True):
    pass


class Sit(DeviceMessage, frozen=True):
    id: RequestId
    place: Place


class Guest(DeviceMessage, frozen=True):
    id: RequestId
    name: str


class Stand(DeviceMessage, frozen=True):
    """Give up the seat, or stop asking for it."""

    id: RequestId


class Rename(DeviceMessage, frozen=True):
    """Correct the name that this device gave as a guest."""

    id: RequestId
    name: str


class Act(DeviceMessage, frozen=True):
    id: RequestId
    game: int
    command: msgspec.Raw


SeatRequest = Sit | Guest | Rename | Stand
Incoming = Hello | Speak | Ping | SeatRequest | Act

decode = msgspec.json.Decoder(Incoming).decode
_encode = msgspec.json.Encoder().encode


@cache
def _command_decoder(commands: Any) -> msgspec.json.Decoder[object]:
    return msgspec.json.Decoder(commands)


def decode_command(act: Act, commands: Any) -> object:
    """Read the command in a message, as one of the union `commands`."""
    return _command_decoder(commands).decode(act.command)


def refused(refusal: Refusal, message: str) -> dict[str, object]:
    """Give an answer's fields for a refusal, with what the device is to do about it."""
    code = refusal.code
    advice = "retry" if code == "room.not_saved" else "drop" if code == "game.stale" else "tell"
    return {"refusal": code, "message": message, "advice": advice}


def to_json(value: object) -> str:
    return _encode(value).decode()


def reply(kind: str, /, **fields: object) -> str:
    return to_json({"type": kind, **fields})
