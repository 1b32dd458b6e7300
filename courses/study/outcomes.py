"""A stored result as the agent sees it."""

from datetime import datetime

from rlagent.contract import Outcome

from .models import Result

SECONDS_A_DAY = 86_400


def day_of(moment: datetime) -> float:
    return moment.timestamp() / SECONDS_A_DAY


def outcome_of(result: Result, helpfulness: int | None = None) -> Outcome:
    return Outcome(
        module=result.module,
        minutes=result.minutes,
        scores=tuple(result.scores),
        misconceptions=tuple(result.misconceptions),
        helpfulness=helpfulness,
        finished=result.finished,
        day=day_of(result.at),
    )
