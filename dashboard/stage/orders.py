"""Orders: what the host's buttons ask for. Each is a function, whose signature checks them."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, Concatenate, ParamSpec, TypeVar, get_type_hints

import msgspec

from core.language import best_language
from core.store.settings import LANGUAGE, Setting
from dashboard.stage.look import Look, write_order

_Fields = ParamSpec("_Fields")
_Action = TypeVar("_Action", bound=Callable[..., str | None])


class Orders(dict[str, Callable[..., str | None]]):
    """Orders by name. One makes at most one commit, and may return news for the host."""

    @classmethod
    def of(cls, *parts: "Orders") -> "Orders":
        return cls({name: action for part in parts for name, action in part.items()})

    def add(self, action: _Action) -> _Action:
        self[action.__name__] = action
        return action


def order(
    action: Callable[Concatenate[Look, _Fields], str | None],
    /,
    *_none: _Fields.args,
    **fields: _Fields.kwargs,
) -> str:
    """Write an order for a button to carry."""
    return write_order(action.__name__, **fields)


def carry_out(action: Callable[..., str | None], look: Look, sent: Mapping[str, Any]) -> str | None:
    """Do an order with the fields that a window sent. A form sends its numbers as text."""
    fields = msgspec.convert(sent, _fields_of(action), strict=False, str_keys=True)
    return action(look, **msgspec.structs.asdict(fields))


@cache
def _fields_of(action: Callable[..., str | None]) -> type[msgspec.Struct]:
    types, defaults = get_type_hints(action), action.__kwdefaults__ or {}
    names = [name for name in types if name not in ("look", "return")]
    fields = [(name, types[name], defaults.get(name, msgspec.NODEFAULT)) for name in names]
    return msgspec.defstruct(action.__name__, fields, kw_only=True)


# Those of every stage

ORDERS = Orders()


@ORDERS.add
def open_drawer(look: Look, *, section: str | None, chosen: str = "") -> None:
    look.window.drawer, look.window.chosen, look.window.typed = section, chosen, ""


@ORDERS.add
def set_blank(look: Look, *, blank: bool) -> None:
    look.cues.blank = blank


@ORDERS.add
def show_slide(look: Look, *, slide: str, page: int = 0) -> None:
    """Put a slide in place of the game, or with no name, take it away."""
    look.cues.slide, look.cues.page, look.window.drawer = slide, page, None


@ORDERS.add
def be_done_with(look: Look, *, slide: str) -> None:
    look.cues.done_with.add(slide)
    look.cues.slide = ""


@ORDERS.add
def ask(look: Look, *, screen: str) -> None:
    """Put a screen's question up, or with no key, take it down."""
    look.cues.asking = screen


@ORDERS.add
def speak(look: Look, *, language: str) -> None:
    with look.store.write() as db:
        LANGUAGE.set(db, best_language(language))


@ORDERS.add
def set_sounds(look: Look, *, wanted: bool) -> None:
    setting = sounds_setting(look)
    with look.store.write() as db:
        setting.set(db, wanted)


def sounds_setting(look: Look) -> Setting[bool]:
    preset = look.session.preset
    return Setting(f"sounds_{preset}", bool, preset == "game_night")
