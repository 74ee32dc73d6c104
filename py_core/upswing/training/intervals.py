"""Confidence intervals of 95% that assume nothing about how run times are spread."""

import math
import statistics
from collections.abc import Iterable

_Z = 1.959964


def share_interval(successes: int, tries: int) -> tuple[float, float]:
    """Return Wilson's score interval."""
    centre = successes + _Z * _Z / 2
    half = _Z * math.sqrt(successes * (tries - successes) / tries + _Z * _Z / 4)
    return max((centre - half) / (tries + _Z * _Z), 0), min((centre + half) / (tries + _Z * _Z), 1)


def median_interval(values: Iterable[float]) -> tuple[float | None, float | None, float | None]:
    """Return the median and the order statistics around it, each None if it is infinite.

    Fewer than six values cannot give 95%, and so give no interval.
    """
    ordered = sorted(values)
    count, outside, chance = len(ordered), 0, 0
    while 40 * (chance := chance + math.comb(count, outside)) <= 2**count:
        outside += 1
    ends = (ordered[outside - 1], ordered[-outside]) if outside else (math.inf, math.inf)
    median, low, high = (
        x if math.isfinite(x) else None for x in (statistics.median(ordered), *ends)
    )
    return median, low, high
