"""The one way in which the product says no."""

from collections.abc import Mapping

from core.language import ENGLISH, Language, Text
from core.language.text import message


class Refusal(Exception):
    """Bad input or a move against the rules. `code` is the message's key in the catalogues."""

    def __init__(self, code: str, /, **details: object) -> None:
        super().__init__(code)
        self.code = code
        self.details = details

    def text(self, names: Mapping[int, str] | None = None) -> Text:
        """Say why. The rules know no names, so they give an id as `player`, for `names`."""
        details = dict(self.details)
        player = details.get("player")
        if names is not None and isinstance(player, int):
            details["player"] = names.get(player, player)
        return message(self.code, **details)

    def message(self, language: Language, names: Mapping[int, str] | None = None) -> str:
        return self.text(names)[language]

    def __str__(self) -> str:
        return self.message(ENGLISH)
