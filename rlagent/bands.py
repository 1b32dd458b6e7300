"""The fixed rule of rating bands: 0-2 extra material, 3-5 low, 6-8 medium, 9-10 high."""

from __future__ import annotations

from random import Random

from .base import BasePolicy, Pick
from .course import Module, Objective
from .progress import Record
from .states import lesson_read
from .tracing import Estimate

# For each band, what to offer, with stand-ins for a course that lacks it.
PREFERENCES = {
    "lesson": ("lesson", "low", "medium", "high", "extra", "assessment"),
    "extra": ("extra", "lesson", "low", "medium", "high", "assessment"),
    "low": ("low", "medium", "high", "extra", "lesson", "assessment"),
    "medium": ("medium", "low", "high", "extra", "lesson", "assessment"),
    "high": ("high", "medium", "low", "extra", "lesson", "assessment"),
    "assessment": ("assessment", "medium", "low", "high", "extra", "lesson"),
}


def band(rating: int) -> str:
    return "extra" if rating <= 2 else "low" if rating <= 5 else "medium" if rating <= 8 else "high"


class Bands(BasePolicy):
    """The lesson, then the band of each rating; the assessment after practice that would have passed it."""

    def pick(self, objective: Objective, record: Record, estimate: Estimate, offers: list[Module], rng: Random) -> Pick:
        order = PREFERENCES[self._wanted(objective, record, offers)]

        def value(module: Module) -> float:
            shelf = (module.level or "medium") if module.kind in ("exercise", "assignment") else module.kind
            repeats = record.finished.get(module.id, 0)
            return round(-order.index(shelf) - repeats / (repeats + 1), 3)  # the least used of a shelf first

        values = {module.id: value(module) for module in offers}
        return Pick(max(offers, key=lambda module: values[module.id]), 1.0, values)

    def _wanted(self, objective: Objective, record: Record, offers: list[Module]) -> str:
        if not lesson_read(objective, record.finished) and record.rating is None:
            return "lesson"
        last = self.course.module.get(record.last or "")
        if all(m.is_reading and m.id in record.finished for m in offers if m.kind != "assessment"):
            return "assessment"
        if last is None or record.rating is None:
            return "assessment" if last and not last.is_reading and not record.left else "medium"
        if last.is_reading:
            return band(max(record.rating, 3))
        if last.kind == "assessment" or record.rating < objective.pass_rating:
            return band(record.rating)
        harder = [m for m in offers if m.level == band(record.rating) != last.level and m.id not in record.finished]
        return band(record.rating) if harder else "assessment"
