"""The 54 cards, and a finished hand as people write it down."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from typing import Literal

from core.engine.names import tidy
from core.engine.refusal import Refusal
from core.engine.rules import PlayerId

Power = Literal["peek", "swap", "draw2"]
PlayingCard = int | Power
Hand = int | tuple[int, ...]  # on the score sheet: its sum, or its four number cards

COPIES: Mapping[PlayingCard, int] = {
    **dict.fromkeys(range(9), 4),
    9: 9,
    "peek": 3,
    "swap": 3,
    "draw2": 3,
}
DECK: tuple[PlayingCard, ...] = tuple(Counter(COPIES).elements())

HAND_SIZE = 4
PLACES = tuple(range(HAND_SIZE))
OUTER_PLACES = (PLACES[0], PLACES[-1])
NUMBERS = range(10)
WORST_HAND = NUMBERS[-1] * HAND_SIZE

_BLANKS = {"", "-", "–", "—", "x", "out", "탈락", "아웃"}
_SUM = re.compile(r"([+-]?\d{1,9})(?:[.,]0+)? ?(?:점|points?|pts?)?")
_CARDS = re.compile(r"=?(\d{1,2}(?:[ +,;/-]+\d{1,2})+)[ +,]*(?:= ?(\d{1,2}))?")


def points(hand: Hand) -> int:
    return hand if isinstance(hand, int) else sum(hand)


def written(hand: Hand) -> str:
    """Write a hand as `read_hand` reads it."""
    return str(hand) if isinstance(hand, int) else " ".join(map(str, hand))


def read_hand(text: str, player: PlayerId) -> Hand | None:
    """Read `14`, `0 3 9 2` or `0+3+9+2`. A blank is None and never 0, the best score."""
    plain = unicodedata.normalize("NFKC", tidy(text)).casefold().replace("−", "-")
    if plain in _BLANKS:
        return None
    if found := _SUM.fullmatch(plain):
        # 0012 may be four cards worth 3, so it must not pass for twelve.
        if not re.match(r"0\d\d", plain):
            return int(found[1])
    elif found := _CARDS.fullmatch(plain):
        cards = tuple(int(card) for card in re.findall(r"\d+", found[1]))
        if found[2] is None or int(found[2]) == sum(cards):
            return cards
    raise Refusal("ratatat.unreadable_hand", player=player, text=tidy(text)[:40])


def read_hands(texts: Mapping[PlayerId, str]) -> dict[PlayerId, Hand]:
    hands = {player: read_hand(text, player) for player, text in texts.items()}
    return {player: hand for player, hand in hands.items() if hand is not None}


def check_hands(hands: Mapping[PlayerId, Hand]) -> None:
    """Refuse a hand that is impossible by itself, or cards that one deck cannot hold."""
    seen: Counter[int] = Counter()
    for player, hand in hands.items():
        if isinstance(hand, int):
            if not 0 <= hand <= WORST_HAND:
                raise Refusal("ratatat.sum_out_of_range", player=player, sum=hand)
            continue
        if len(hand) != HAND_SIZE or any(card not in NUMBERS for card in hand):
            raise Refusal("ratatat.not_four_cards", player=player, text=written(hand))
        seen.update(hand)
        for card in hand:
            if seen[card] > COPIES[card]:
                raise Refusal(
                    "ratatat.too_many_copies",
                    player=player,
                    card=card,
                    count=seen[card],
                    copies=COPIES[card],
                )
