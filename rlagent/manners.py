"""Masks that keep an adaptive policy from choices which no teacher would make, whatever its table says."""

from __future__ import annotations

from .course import Module, Objective
from .model import Model
from .progress import Record
from .rules import BOTTOM_BAND, TOP_BAND, is_last_chance
from .shelves import PREFERENCES, band, shelf
from .states import lesson_read
from .tracing import Estimate

SUSPECTED = 0.3  # the chance of a misconception from which it is named
POOR_RUN = 2  # ratings in the bottom band, after which there is something to read
PERFECT_RUN = 3  # ratings in the top band, after which there is the assessment
MOST_READINGS = 3  # of one text, unless poor ratings or a misconception call for it
FAIR_CHANCE = 0.4  # mastery from which the assessment is tried before an objective is set aside for good


def is_aimed(module: Module, record: Record, estimate: Estimate) -> bool:
    """Whether it treats a misconception that this learner's answers point to."""
    return record.surprise is not None and estimate.held.get(module.treats or "", 0.0) >= SUSPECTED


def sensible(
    model: Model, objective: Objective, record: Record, estimate: Estimate, offers: list[Module]
) -> list[Module]:
    done, rating = record.finished, record.rating
    aimed = [m for m in offers if is_aimed(m, record, estimate)]
    is_lost = rating is not None and rating <= BOTTOM_BAND
    # No mask forces a text that the class has shown to teach little.
    texts = [m for m in offers if m.is_reading and model.fit(m).effect + model.fit(m).effect_sd > 0]
    is_lesson_due = not lesson_read(objective, done) and any(m.kind == "lesson" for m in texts)
    if is_lesson_due and (rating is None or is_lost):  # the lesson before its footnotes
        offers = [m for m in offers if m.kind != "extra" or m in aimed] or offers
    if rating is not None and rating >= TOP_BAND:  # no remedy for a mistake that was not made
        offers = [m for m in offers if not m.treats or m in aimed] or offers
    if is_lost:
        ceiling = next((m.level for m in objective.modules if m.id == record.last and m.level == "low"), "medium")
        offers = [m for m in offers if m.level in (None, "low", ceiling)] or offers
    if record.run <= -POOR_RUN:
        texts = [m for m in offers if m in texts or m in aimed]
        return [m for m in texts if m.id not in done or m in aimed] or texts or offers
    # Where nothing teaches much, the table would bide its time with the shortest text.
    offers = [m for m in offers if m.questions or m in aimed or done.get(m.id, 0) < MOST_READINGS] or offers
    if record.run >= PERFECT_RUN or (is_last_chance(record) and estimate.mastery >= FAIR_CHANCE and not is_lost):
        return [m for m in offers if m.kind == "assessment"] or offers
    return offers


def within_band(objective: Objective, record: Record, offers: list[Module]) -> list[Module]:
    """The shelf that the last rating points to. The assessment and an unread lesson belong to no band."""
    if record.rating is None:
        return offers
    has_just_read = any(m.id == record.last and m.is_reading for m in objective.modules)
    wanted = band(max(record.rating, BOTTOM_BAND + 1) if has_just_read else record.rating)
    stocked = {shelf(module) for module in offers}
    nearest = next(name for name in PREFERENCES[wanted] if name in stocked)
    unread = () if lesson_read(objective, record.finished) else ("lesson",)
    return [module for module in offers if shelf(module) in (nearest, "assessment", *unread)]
