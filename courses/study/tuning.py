"""Changing how a course's agent chooses and learns."""

from django.db import transaction
from django.db.models import F

from courses.accounts.models import User
from courses.core import audit
from courses.design.models import Course

from .models import Agent, Enrolment
from .models.classes import COUNTED


@transaction.atomic
def set_agent(actor: User | None, course: Course, **settings: object) -> None:
    # An update, because saving the row would put back the version from before a training that has just ended.
    Agent.objects.filter(course=course).update(**settings)
    audit.record(actor, "agent.changed", course, **settings)
    retrain(course)


@transaction.atomic
def retrain(course: Course) -> None:
    """Training reads the whole log, so one pending enrolment brings all of it about."""
    # A worker that is training under the old settings loses its claim, and stores nothing.
    Agent.objects.filter(course=course).update(claimed_until=None)
    witness = Enrolment.objects.filter(COUNTED, course=course, step__gt=0).values("pk")[:1]
    Enrolment.objects.filter(pk__in=witness).update(evidence=F("evidence") + 1)
