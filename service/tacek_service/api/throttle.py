"""Rate limits. Each worker counts for itself, so no request waits for a shared counter."""

import math
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable

from tacek_domain.refusal import Refusal

_REMEMBERED = 20_000


class Throttle:
    """A token bucket for each key: a whole minute's allowance may be spent at once."""

    def __init__(self, per_minute: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._per_minute = per_minute
        self._clock = clock
        self._buckets: OrderedDict[Hashable, tuple[float, float]] = OrderedDict()

    def spend(self, key: Hashable) -> None:
        """Raises Refusal once the allowance is spent. A limit of 0 is none."""
        if not (limit := self._per_minute):
            return
        now = self._clock()
        left, then = self._buckets.pop(key, (limit, now))
        left = min(limit, left + (now - then) * limit / 60)
        self._buckets[key] = left - 1 if left >= 1 else left, now
        if len(self._buckets) > _REMEMBERED:
            self._buckets.popitem(last=False)
        if left < 1:
            raise Refusal(
                "rate_limited",
                f"More than {limit} requests a minute; wait a moment",
                f"Více než {limit} požadavků za minutu; chvíli počkejte",
                retry_after=math.ceil((1 - left) * 60 / limit),
            )
