"""What every policy shares: tracing, the masks, the route between objectives, and the reasons."""

from __future__ import annotations

from abc import ABC, abstractmethod
from random import Random
from typing import Any, NamedTuple

from . import route, rules, tracing
from .contract import Decision, Outcome, Reason, Settings
from .course import Course, Module, Objective
from .model import LEVELS
from .progress import Progress, Record
from .states import lesson_read
from .table import Table
from .tracing import Estimate

SUSPECTED = 0.3  # the chance of a misconception from which it is named


class Pick(NamedTuple):
    module: Module
    probability: float
    values: dict[str, float]
    explored: bool = False


class BasePolicy(ABC):
    """A policy only has to pick among the modules that the masks leave."""

    def __init__(self, course: Course, settings: Settings, table: Table) -> None:
        self.course, self.settings, self.table = course, settings, table

    @abstractmethod
    def pick(self, objective: Objective, record: Record, estimate: Estimate, offers: list[Module], rng: Random) -> Pick:
        """One of `offers`, which is never empty."""

    def observe(self, progress: Progress, outcome: Outcome) -> None:
        module = self.course.module.get(outcome.module)
        if module is None:
            return
        objective = self.course.objective[module.objective]
        if objective.id not in progress.records:
            progress.records[objective.id] = tracing.begin(progress)
        record = progress.records[objective.id]
        tracing.update(self.table.model, objective, record, module, outcome)
        capped = rules.register(objective, record, module, outcome)
        route.follow(self.course, progress, objective, capped, lambda other: self.mastery(progress, other))

    def decide(self, progress: Progress, rng: Random, day: float = 0.0) -> Decision | None:
        stop = route.next_stop(self.course, progress)
        if stop is None:
            return None
        objective, record = stop.objective, progress.record(stop.objective.id)
        estimate = tracing.estimate(self.table.model, progress, objective)
        pick = self.pick(objective, record, estimate, rules.offers(objective, record), rng)
        reason, about = (stop.reason, stop.about) if stop.reason else self._reason(record, estimate, pick)
        state = self._state(objective, record, estimate)
        return Decision(pick.module.id, pick.probability, state, pick.values, reason, about)

    def state(self, progress: Progress, objective: str) -> dict[str, Any]:
        found = self.course.objective[objective]
        return self._state(found, progress.record(objective), tracing.estimate(self.table.model, progress, found))

    def mastery(self, progress: Progress, objective: str) -> float:
        return tracing.estimate(self.table.model, progress, self.course.objective[objective]).mastery

    def _state(self, objective: Objective, record: Record, estimate: Estimate) -> dict[str, Any]:
        return {
            "objective": objective.id,
            "mastery": round(estimate.mastery, 3),
            "skill": round(estimate.skill, 3),
            "doubt": round(estimate.doubt, 3),
            "misconceptions": {name: round(chance, 3) for name, chance in estimate.held.items()},
            "lesson_read": lesson_read(objective, record.finished),
            "repeats": dict(record.finished),
            "last": record.last,
            "rating": record.rating,
        }

    def _reason(self, record: Record, estimate: Estimate, pick: Pick) -> tuple[Reason, str | None]:
        module = pick.module
        if pick.explored:
            return "explore", None
        if record.surprise is not None and estimate.held.get(module.treats or "", 0.0) >= SUSPECTED:
            return "misconception", module.treats
        if module.kind == "assessment":
            return "ready", None
        if record.last is None:
            return ("begin" if module.is_reading else "probe"), None
        if module.kind == "lesson" and record.rating is None:
            return "begin", None
        if module.is_reading:
            low = record.rating is not None and record.rating < self.course.objective[module.objective].pass_rating
            return ("read" if module.kind == "lesson" and low else "extra"), None
        last = self.course.module.get(record.last)
        if last and last.level and module.level and last.level != module.level:
            return ("harder" if LEVELS.index(module.level) > LEVELS.index(last.level) else "easier"), None
        return "practise", None
