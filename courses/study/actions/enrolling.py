"""Joining and leaving a course."""

from __future__ import annotations

import re
from datetime import datetime

from django.db import transaction
from django.db.models import F

from courses.accounts.models import User
from courses.core import audit
from courses.design.access import teaches
from courses.design.models import Course

from ..access import may_enrol
from ..models import CourseClass, Enrolment, Navigation
from ..refusals import Refused
from .visiting import close, lock


def enrol(user: User, course: Course, now: datetime) -> Enrolment:
    """Without a code: into the default class, or back into the class that the learner left."""
    if not may_enrol(user, course):
        raise Refused("needs_code")
    earlier = course.enrolments.filter(user=user).select_related("course_class").first()
    course_class = earlier.course_class if earlier else course.classes.get(is_default=True)
    return _admit(user, course_class, now)


def join(user: User, code: str, now: datetime) -> Enrolment:
    typed = re.sub(r"[^A-Z0-9]", "", code.upper())
    course_class = CourseClass.objects.filter(code=typed, course__release__isnull=False).first()
    if course_class is None:
        raise Refused("wrong_code")
    return _admit(user, course_class, now)


@transaction.atomic
def _admit(user: User, course_class: CourseClass, now: datetime) -> Enrolment:
    course, modes = course_class.course, Enrolment.Mode
    mode = modes.SIMULATED if user.is_simulated else modes.STAFF if teaches(user, course) else modes.REAL
    place = {"course_class": course_class, "left_at": None, "active_at": now}
    enrolment, _ = Enrolment.objects.update_or_create(
        user=user, course=course, defaults=place, create_defaults=place | {"mode": mode, "enrolled_at": now}
    )
    if enrolment.step:  # coming back: the episode is no longer cut short
        Enrolment.objects.filter(pk=enrolment.pk).update(evidence=F("evidence") + 1)
    log_navigation(enrolment, Navigation.Event.ENROLLED, now)
    audit.record(user, "enrolment.joined", enrolment, course_class=course_class.pk, mode=enrolment.mode)
    return enrolment


@transaction.atomic
def leave(enrolment: Enrolment, now: datetime) -> None:
    """Progress is kept for a return. The agent sees an episode that was cut short."""
    enrolment, visit = lock(enrolment)
    if visit:
        close(visit, now)
    Enrolment.objects.filter(pk=enrolment.pk).update(left_at=now, evidence=F("evidence") + 1)
    log_navigation(enrolment, Navigation.Event.LEFT, now)
    audit.record(enrolment.user, "enrolment.left", enrolment)


def log_navigation(enrolment: Enrolment, event: Navigation.Event, now: datetime, place: str = "") -> None:
    Navigation.objects.create(enrolment=enrolment, event=event, place=place, at=now)
