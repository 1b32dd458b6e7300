"""Which objective comes next, and the ways out of one on which a learner is stuck."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from .contract import Reason
from .course import Course, Objective
from .progress import Detour, Progress
from .rules import offers, status

WEAK = 0.8  # mastery of a prerequisite, below which it is worth going back to
DETOUR_VISITS = 2
ROUNDS = 2  # caps after which an objective waits for the learner to choose it


class Stop(NamedTuple):
    objective: Objective
    reason: Reason | None = None  # given where the choice of objective explains more than that of the module
    about: str | None = None


def next_stop(course: Course, progress: Progress) -> Stop | None:
    detour = progress.detour
    if detour and detour.stuck_on in course.objective and status(course, progress, detour.stuck_on) == "set_aside":
        back = course.objective.get(detour.prerequisite)
        if back and detour.visits_left and _can_revisit(course, progress, back):
            return Stop(back, "prerequisite", detour.stuck_on)
        return Stop(course.objective[detour.stuck_on], "return")

    focus = course.objective.get(progress.focus or "")
    standing = status(course, progress, focus.id) if focus else None
    if focus and standing == "started":
        return Stop(focus)
    waiting = []
    for objective in course.objectives:
        record = progress.records.get(objective.id)
        if record and record.passed:
            continue
        found = status(course, progress, objective.id)
        if found in ("open", "started"):
            return Stop(objective, "move_on", progress.focus) if standing == "set_aside" else Stop(objective)
        if record and found == "set_aside" and record.caps < ROUNDS:
            waiting.append(objective)
    return Stop(waiting[0], "return") if waiting else None


def follow(
    course: Course, progress: Progress, visited: Objective, capped: bool, mastery: Callable[[str], float]
) -> None:
    """Move the focus to the objective just visited, and begin, continue or end a detour."""
    # Rereading what is passed does not take a learner away from what they were working on.
    working = progress.focus in course.objective and status(course, progress, progress.focus or "") == "started"
    if not (working and progress.records[visited.id].passed):
        progress.focus = visited.id
    if progress.detour and progress.detour.prerequisite == visited.id and progress.detour.visits_left:
        progress.detour.visits_left -= 1
        return
    progress.detour = None
    if capped and progress.records[visited.id].caps < ROUNDS:
        needed = [course.objective[name] for name in visited.requires if name in course.objective]
        weakest = min((o.id for o in needed if _can_revisit(course, progress, o)), key=mastery, default=None)
        if weakest is not None and mastery(weakest) < WEAK:
            progress.detour = Detour(weakest, visited.id, DETOUR_VISITS)


def _can_revisit(course: Course, progress: Progress, objective: Objective) -> bool:
    return status(course, progress, objective.id) != "locked" and bool(offers(objective, progress.record(objective.id)))
