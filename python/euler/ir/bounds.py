"""The least and the greatest value that a number can have."""

from __future__ import annotations

from dataclasses import dataclass
from math import inf

# Past this a bound is of no use, and its arithmetic would cost time.
_LARGEST = 2**512


@dataclass(frozen=True)
class Bounds:
    """Both ends are included. An open end is an infinity, which is the only float here."""

    low: float = -inf
    high: float = inf

    def __post_init__(self) -> None:
        if abs(self.low) > _LARGEST:
            object.__setattr__(self, "low", -inf if self.low < 0 else _LARGEST)
        if abs(self.high) > _LARGEST:
            object.__setattr__(self, "high", inf if self.high > 0 else -_LARGEST)

    def __contains__(self, number: int) -> bool:
        return self.low <= number <= self.high

    def __or__(self, other: Bounds) -> Bounds:
        return Bounds(min(self.low, other.low), max(self.high, other.high))

    def __neg__(self) -> Bounds:
        return Bounds(-self.high, -self.low)

    def __add__(self, other: Bounds) -> Bounds:
        return Bounds(self.low + other.low, self.high + other.high)

    def __sub__(self, other: Bounds) -> Bounds:
        return self + -other

    def __mul__(self, other: Bounds) -> Bounds:
        corners = [_product(a, b) for a in (self.low, self.high) for b in (other.low, other.high)]
        return Bounds(min(corners), max(corners))

    def __abs__(self) -> Bounds:
        return Bounds(max(self.low, -self.high, 0), max(self.high, -self.low))

    def __floordiv__(self, other: Bounds) -> Bounds:
        if other.low < 0:
            return abs(self) | -abs(self)
        divisor = max(other.low, 1)  # by 0 there is no result
        low, high = min(self.low, 0), max(self.high, 0)
        return Bounds(*(end if abs(end) == inf else end // divisor for end in (low, high)))

    def __mod__(self, other: Bounds) -> Bounds:
        rests = Bounds(min(other.low + 1, 0), max(other.high - 1, 0))
        return Bounds(0, min(self.high, rests.high)) if min(self.low, other.low) >= 0 else rests

    def __and__(self, other: Bounds) -> Bounds:
        highs = [each.high for each in (self, other) if each.low >= 0]
        return Bounds(0, min(highs)) if highs else ANY


def _product(a: float, b: float) -> float:
    return 0 if 0 in (a, b) else a * b


ANY = Bounds()
NATURAL = Bounds(0)
TRUTH = Bounds(0, 1)
