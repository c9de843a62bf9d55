"""What a player can do in a round. Places count from 0, left to right."""

from core.engine.rules import PlayerId, Tagged


class GotIt(Tagged, frozen=True):
    """Put the cards that were being looked at face down again."""


class Draw(Tagged, frozen=True):
    """Take from the draw pile, to open a turn or to use a Draw 2."""


class Take(Tagged, frozen=True):
    """The top discard replaces one of your cards."""

    place: int


class Keep(Tagged, frozen=True):
    """The drawn number replaces one of your cards."""

    place: int


class Discard(Tagged, frozen=True):
    """Let the drawn card go. The first card of a Draw 2 is followed by the second."""


class Peek(Tagged, frozen=True):
    place: int


class Swap(Tagged, frozen=True):
    place: int
    opponent: PlayerId
    their_place: int


class EndTurn(Tagged, frozen=True):
    pass


class Knock(Tagged, frozen=True):
    pass


Move = GotIt | Draw | Take | Keep | Discard | Peek | Swap | EndTurn | Knock
