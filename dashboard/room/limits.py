"""Allowances that refill with time."""

from time import monotonic


class Allowance:
    def __init__(self, burst: float, per_second: float) -> None:
        self._burst = burst
        self._per_second = per_second
        self._left = burst
        self._at = monotonic()

    @property
    def left(self) -> float:
        now = monotonic()
        self._left = min(self._burst, self._left + (now - self._at) * self._per_second)
        self._at = now
        return self._left

    @property
    def unused(self) -> bool:
        return self.left == self._burst

    def spend(self, cost: float = 1) -> bool:
        enough = self.left >= cost
        if enough:
            self._left -= cost
        return enough


class WrongCodes:
    """Slows the guessing of typed codes. Right codes and scanned ones cost nothing.

    One address may be a whole class, so it has room for everyone to mistype twice.
    """

    def __init__(self) -> None:
        self._overall = Allowance(256, per_second=2)
        self._by_address: dict[str, Allowance] = {}

    def may_try(self, address: str) -> bool:
        own = self._by_address.get(address)
        return self._overall.left >= 1 and (own is None or own.left >= 1)

    def note(self, address: str) -> None:
        self._by_address = {a: own for a, own in self._by_address.items() if not own.unused}
        self._by_address.setdefault(address, Allowance(64, per_second=0.5)).spend()
        self._overall.spend()
