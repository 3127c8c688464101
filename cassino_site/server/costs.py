"""Telling from experience which requests are costly, such as the expert's moves in one match."""

import time

CPU_SECONDS_TO_BE_COSTLY = 0.03
SECONDS_REMEMBERED = 60


class CostlyRequests:
    """Each takes a while to make, so there can be only so many in the time remembered."""

    def __init__(self) -> None:
        self._until: dict[str, float] = {}

    def __contains__(self, request: str) -> bool:
        return self._until.get(request, 0) > time.monotonic()

    def note(self, request: str, cpu_seconds: float) -> None:
        if cpu_seconds > CPU_SECONDS_TO_BE_COSTLY:
            now = time.monotonic()
            self._until = {known: until for known, until in self._until.items() if until > now}
            self._until[request] = now + SECONDS_REMEMBERED
