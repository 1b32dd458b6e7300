"""From a course's log to its next stored policy."""

from __future__ import annotations

from dataclasses import asdict
from datetime import datetime, timedelta
from itertools import groupby

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet

from courses.design.releases import published
from courses.study import policies
from courses.study.models import Agent, Enrolment, Result, StoredPolicy
from courses.study.models.classes import COUNTED
from courses.study.outcomes import outcome_of
from rlagent.contract import Episode
from rlagent.policies import train

# After this long, a claim is taken to be a dead worker's.
CLAIM = timedelta(minutes=2)
BATCH = 200
RECENT = 20


def unlearned() -> QuerySet[Enrolment]:
    return Enrolment.objects.filter(COUNTED, evidence__gt=F("evidence_learned"))


def due(now: datetime) -> QuerySet[Agent]:
    """Agents with something to learn, which no worker is training."""
    return Agent.objects.filter(
        Q(claimed_until=None) | Q(claimed_until__lt=now),
        Exists(unlearned().filter(course=OuterRef("course"))),
        is_learning=True,
        course__release__isnull=False,
    )


def train_course(course_id: int, now: datetime) -> StoredPolicy | None:
    """Safe to call twice or at once: whoever loses the claim, or finds nothing new, does nothing."""
    claim = now + CLAIM
    if not due(now).filter(pk=course_id).update(claimed_until=claim):
        return None
    agent = Agent.objects.select_related("course").get(pk=course_id)
    # Counted before the log is read, so that a result which arrives meanwhile stays pending.
    pending = list(unlearned().filter(course=course_id).only("evidence"))
    log = episodes(course_id)
    release = published.one(agent.course.release_id or 0)
    table = train(release.course, agent.settings, log, policies.table(agent.pk, agent.version, agent.policy))

    ours = Agent.objects.filter(pk=course_id, claimed_until=claim)
    with transaction.atomic():
        if not ours.filter(is_learning=True).update(version=agent.version + 1):
            ours.update(claimed_until=None)
            return None
        stored = StoredPolicy.objects.create(
            agent=agent,
            version=agent.version + 1,
            release_id=release.id,
            settings=asdict(agent.settings),
            table=table,
            learners=len(log),
            results=sum(len(episode.outcomes) for episode in log),
            trained_at=now,
        )
    for enrolment in pending:
        enrolment.evidence_learned = enrolment.evidence
    for start in range(0, len(pending), BATCH):
        Enrolment.objects.bulk_update(pending[start : start + BATCH], ["evidence_learned"])
    ours.update(claimed_until=None)
    thin(agent)
    return stored


def episodes(course_id: int) -> list[Episode]:
    counted = Enrolment.objects.filter(COUNTED, course=course_id)
    left = set(counted.exclude(left_at=None).values_list("pk", flat=True))
    results = (
        Result.objects.filter(enrolment__in=counted)
        .annotate(helpfulness=F("visit__helpfulness"))
        .order_by("enrolment", "step")
    )
    return [
        Episode(tuple(outcome_of(result, result.helpfulness) for result in own), cut_short=enrolment in left)
        for enrolment, own in groupby(results.iterator(), key=lambda result: result.enrolment_id)
    ]


def thin(agent: Agent) -> None:
    """A busy course stores a table every few seconds. Keep the newest few, and the last of each day."""
    stored = list(agent.stored.order_by("version").values_list("pk", "trained_at"))
    keep = {at.date(): pk for pk, at in stored}.values()
    agent.stored.filter(pk__in={pk for pk, _ in stored[:-RECENT]} - set(keep)).only("pk").delete()
