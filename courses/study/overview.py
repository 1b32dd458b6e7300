"""A learner's course at a glance, for pages and the API alike: what is next, and the map."""

from __future__ import annotations

from datetime import datetime
from typing import Any

from django.http import Http404
from django.utils.safestring import SafeString

from courses.design.document import Module, Objective
from courses.design.releases import Published, published

from . import wording
from .actions import recommendation
from .models import Enrolment, Result
from .refusals import MESSAGES
from .standing import Standing, newest_release_id

Json = dict[str, Any]
HISTORY = 20


def module_card(module: Module, release: Published) -> Json:
    objective = release.objective_of[module.id]
    return {
        "id": module.id,
        "title": module.title,
        "kind": module.kind,
        "level": module.level,
        "role": wording.role(module),
        "minutes": max(1, round(module.minutes)),
        "questions": module.draw,
        "objective": objective.id,
        "objective_title": objective.title,
    }


def up_next(enrolment: Enrolment, now: datetime) -> Json | None:
    """The open visit or the recommended module; None when there is nothing left to do."""
    decision = recommendation(enrolment, now)
    if decision is None:
        return None
    visit = enrolment.open_visit
    release = published.one(visit.release_id if visit else newest_release_id(enrolment))
    return {
        "module": module_card(release.modules[decision.module], release),
        "why": wording.why(decision, release),
        "open_visit": enrolment.open_visit_id,
    }


def objective_card(standing: Standing, objective: Objective) -> Json:
    status = standing.status(objective.id)
    return {
        "id": objective.id,
        "title": objective.title,
        "unit": objective.unit,
        "description": objective.description,
        "requires": list(objective.requires),
        "pass_rating": objective.pass_rating,
        "status": status,
        "status_text": str(wording.STATUSES[status]),
        "mastery": standing.mastery(objective.id),
    }


def module_choices(standing: Standing, objective: Objective) -> list[Json]:
    refusals = {module.id: standing.refusal(module.id) for module in objective.modules}
    return [
        module_card(module, standing.release)
        | {"refusal": refusals[module.id], "refusal_text": str(MESSAGES.get(refusals[module.id] or "", ""))}
        for module in objective.modules
        if refusals[module.id] != "banned"
    ]


def history(enrolment: Enrolment, objective: Objective) -> list[Result]:
    results = enrolment.results.filter(module__in=[module.id for module in objective.modules])
    return list(results.order_by("-step")[:HISTORY])


def objective_of(standing: Standing, objective_id: str) -> Objective:
    if objective_id not in standing.release.objectives:
        raise Http404
    return standing.release.objectives[objective_id]


def reading(standing: Standing, module_id: str) -> tuple[Module, SafeString]:
    """A lesson or extra material to look something up in, without leaving the open visit."""
    module = standing.release.modules.get(module_id)
    if module is None or module.kind not in ("lesson", "extra") or standing.refusal(module_id):
        raise Http404
    return module, standing.release.html(module.body)
