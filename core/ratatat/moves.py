"""What a player can do in a round. Places count from 0, left to right."""

from core.engine.rules import PlayerId, Record


class GotIt(Record, frozen=True):
    """Put the cards that were being looked at face down again."""


class Draw(Record, frozen=True):
    """Take from the draw pile, to open a turn or to use a Draw 2."""


class Take(Record, frozen=True):
    """The top discard replaces one of your cards."""

    place: int


class Keep(Record, frozen=True):
    """The drawn number replaces one of your cards."""

    place: int


class Discard(Record, frozen=True):
    """Let the drawn card go. The first card of a Draw 2 is followed by the second."""


class Peek(Record, frozen=True):
    place: int


class Swap(Record, frozen=True):
    place: int
    opponent: PlayerId
    their_place: int


class EndTurn(Record, frozen=True):
    pass


class Knock(Record, frozen=True):
    pass


Move = GotIt | Draw | Take | Keep | Discard | Peek | Swap | EndTurn | Knock
