"""Deciding what comes next, and opening and closing visits."""

from __future__ import annotations

import json
from datetime import datetime
from random import Random, SystemRandom
from typing import Any

from django.db import transaction
from django.db.models import F

from courses.design.releases import published
from rlagent import rules
from rlagent.policies import seeded
from rlagent.progress import Progress

from .. import policies, slots
from ..models import Decision, Enrolment, Result, Visit
from ..outcomes import day_of, outcome_of
from ..refusals import Refused
from ..standing import Standing


def lock(enrolment: Enrolment) -> tuple[Enrolment, Visit | None]:
    """The enrolment afresh, and its open visit. Locked in the order that an answer takes them, or the two deadlock."""
    open_visits = Visit.objects.select_for_update().filter(enrolment=enrolment, closed_at=None)
    visit = open_visits.first()
    enrolment = Enrolment.objects.select_for_update(of=["self"]).select_related("course__agent").get(pk=enrolment.pk)
    if enrolment.open_visit_id != (visit and visit.pk):
        visit = open_visits.first()  # a double click opened one while we waited
    if visit:
        visit.enrolment = enrolment
    return enrolment, visit


def recommendation(enrolment: Enrolment, now: datetime) -> Decision | None:
    """What was decided when the last visit closed, unless a new release has overtaken it."""
    if not enrolment.open_visit_id and _is_overtaken(Standing(enrolment), now):
        with transaction.atomic():
            fresh, visit = lock(enrolment)
            if not visit and _is_overtaken(standing := Standing(fresh), now):
                fresh.decision = _decide(standing, now)
                fresh.save(update_fields=["decision"])
            enrolment.decision, enrolment.open_visit = fresh.decision, visit
    return enrolment.decision


@transaction.atomic
def start(enrolment: Enrolment, now: datetime, module_id: str | None = None, rng: Random | None = None) -> Visit:
    """Resume the open visit or begin the recommended module; or, if the learner names another, that one."""
    enrolment, visit = lock(enrolment)
    if enrolment.left_at:
        raise Refused("left")
    if visit and module_id in (None, visit.module):
        return visit
    if visit:
        close(visit, now)
    standing = Standing(enrolment)
    decision = recommendation(enrolment, now)
    if module_id is not None and (decision is None or decision.module != module_id):
        decision = _log_own_choice(standing, module_id, now)
    if decision is None:
        raise Refused("nothing_left")

    seen = json.loads(enrolment.seen)
    # Unpredictable, because a learner who knew a question's seed could undo the shuffle of its options.
    drawn = slots.draw(standing.release.modules[decision.module], standing.release.content, seen, rng or SystemRandom())
    visit = Visit.objects.create(
        enrolment=enrolment,
        release_id=standing.release.id,
        decision=decision,
        module=decision.module,
        slots=drawn,
        opened_at=now,
        active_at=now,
    )
    enrolment.seen = json.dumps(seen | {slot["question"]: enrolment.step for slot in drawn}, separators=(",", ":"))
    enrolment.open_visit, enrolment.decision, enrolment.active_at = visit, decision, now
    enrolment.save(update_fields=["seen", "open_visit", "decision", "active_at"])
    return visit


def close(visit: Visit, now: datetime, *, finished: bool = False) -> None:
    """Store the result, fold it into the progress and fix the next module. The caller holds the visit's lock."""
    enrolment = visit.enrolment
    visit.closed_at = now
    visit.save(update_fields=["slots", "unsent", "seconds", "active_at", "closed_at"])

    progress = Progress.loads(enrolment.progress)
    _store_result(visit, progress, now, finished)
    standing = Standing(enrolment, progress)
    enrolment.step += 1
    enrolment.progress = progress.dumps()
    enrolment.needs_help = bool(rules.struggling(standing.course, progress))
    enrolment.open_visit, enrolment.decision, enrolment.active_at = None, _decide(standing, now), now
    changed = ("step", "progress", "needs_help", "open_visit", "decision", "active_at")
    Enrolment.objects.filter(pk=enrolment.pk).update(
        evidence=F("evidence") + 1, **{field: getattr(enrolment, field) for field in changed}
    )


def _store_result(visit: Visit, progress: Progress, now: datetime, finished: bool) -> None:
    """By the visit's own release, which may have a module or a pass mark that the newest has not."""
    enrolment = visit.enrolment
    policy = policies.in_use(enrolment.course.agent, visit.release_id)
    module = published.one(visit.release_id).course.module[visit.module]
    # An abandoned assessment counts no answers, or one answer and a look at the mastery would tell if it was right.
    counts = finished or module.kind != "assessment"
    answered = [slot for slot in visit.slots if counts and "0" in slot["tries"]]
    scores = [slots.credit(slot) for slot in answered]
    tags = [tag for slot in answered for attempt in slot["tries"]["0"] for tag in attempt["misconceptions"]]
    facts: dict[str, Any] = {
        "module": module.id,
        "edition": module.edition,
        "minutes": visit.seconds / 60,
        "finished": finished,
    }
    outcome = outcome_of(scores=scores, misconceptions=tags, at=now, **facts)
    previous, before = progress.record(module.objective).last, policy.mastery(progress, module.objective)
    policy.observe(progress, outcome)
    Result.objects.create(
        visit=visit,
        enrolment=enrolment,
        step=enrolment.step,
        rating=outcome.rating,
        scores=scores,
        misconceptions=tags,
        previous=previous or "",
        mastery_before=before,
        mastery_after=policy.mastery(progress, module.objective),
        at=now,
        **facts,
    )


def _is_overtaken(standing: Standing, now: datetime) -> bool:
    enrolment = standing.enrolment
    if enrolment.decision is None:
        return standing.policy.decide(standing.progress, seeded(enrolment.pk, enrolment.step), day_of(now)) is not None
    return standing.refusal(enrolment.decision.module) is not None


def _decide(standing: Standing, now: datetime) -> Decision | None:
    enrolment = standing.enrolment
    choice = standing.policy.decide(standing.progress, seeded(enrolment.pk, enrolment.step), day_of(now))
    if choice is None:
        return None
    return _log(
        standing,
        now,
        chooser=Decision.Chooser.AGENT,
        state=choice.state,
        candidates=choice.candidates,
        module=choice.module,
        probability=choice.probability,
        reason=choice.reason,
        about=choice.about or "",
    )


def _log_own_choice(standing: Standing, module_id: str, now: datetime) -> Decision:
    if refusal := standing.refusal(module_id):
        raise Refused(refusal)
    objective = standing.release.objective_of[module_id]
    return _log(
        standing,
        now,
        chooser=Decision.Chooser.LEARNER,
        state=standing.policy.state(standing.progress, objective.id),
        candidates={module.id: None for module in objective.modules if not standing.refusal(module.id)},
        module=module_id,
    )


def _log(standing: Standing, now: datetime, **choice: object) -> Decision:
    enrolment = standing.enrolment
    agent = enrolment.course.agent
    return Decision.objects.create(
        enrolment=enrolment,
        release_id=standing.release.id,
        step=enrolment.step,
        policy=agent.policy,
        policy_version=agent.version,
        at=now,
        **choice,
    )
