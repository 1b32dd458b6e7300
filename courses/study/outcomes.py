"""A result as the agent sees it."""

from datetime import datetime
from functools import lru_cache
from sys import intern

from rlagent.contract import Outcome

SECONDS_A_DAY = 86_400
# A result's columns, in the order that `outcome_of` takes them.
COLUMNS = ("module", "edition", "minutes", "scores", "misconceptions", "finished", "at", "visit__helpfulness")


def day_of(moment: datetime) -> float:
    return moment.timestamp() / SECONDS_A_DAY


@lru_cache(maxsize=4096)
def _shared(*scores: float) -> tuple[float, ...]:
    return tuple(map(float, scores))


def outcome_of(
    module: str,
    edition: int,
    minutes: float,
    scores: list[float],
    misconceptions: list[str],
    finished: bool,
    at: datetime,
    helpfulness: int | None = None,
) -> Outcome:
    # Equal parts are shared, because a worker holds a million of these.
    tags = tuple(map(intern, misconceptions))
    return Outcome(intern(module), minutes, _shared(*scores), tags, helpfulness, finished, edition, day_of(at))
