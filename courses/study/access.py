"""Who may reach what. Someone else's object is as good as absent."""

from django.db.models import Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from courses.accounts.models import User
from courses.design.access import teaches
from courses.design.models import Course
from courses.design.releases import published, searchable

from .models import Enrolment, Visit

MAX_SEARCH_WORDS = 10


def catalogue(search: str = "") -> QuerySet[Course]:
    courses = Course.objects.filter(is_listed=True, release__isnull=False)
    for word in searchable(" ".join(search.split())).split()[:MAX_SEARCH_WORDS]:
        courses = courses.filter(release__search_text__contains=word)
    return (
        courses.select_related("release")
        .defer("release__content", "release__search_text")
        .order_by("release__title", "pk")
    )


def course_for(user: User | None, slug: str) -> Course:
    visible = Q(is_listed=True)
    if user:
        enrolled = Enrolment.objects.filter(user=user).values("course")
        visible = (
            Q() if user.is_superuser else visible | Q(pk__in=enrolled) | Q(pk__in=user.course_roles.values("course"))
        )
    return get_object_or_404(Course, visible, slug=slug, release__isnull=False)


def may_enrol(user: User | None, course: Course) -> bool:
    """Without a code."""
    if course.classes.get(is_default=True).is_open:
        return True
    return user is not None and (course.enrolments.filter(user=user).exists() or teaches(user, course))


def enrolments_of(user: User) -> QuerySet[Enrolment]:
    return (
        Enrolment.objects.filter(user=user, left_at=None, course__release__isnull=False)
        .select_related("course__agent", "decision", "open_visit")
        .defer("seen")
        .order_by("-active_at")
    )


def enrolment_for(user: User, slug: str) -> Enrolment:
    return get_object_or_404(enrolments_of(user), course__slug=slug)


# Built once, since every answer would otherwise pay for building them. Each use filters a copy.
_VISITS = (
    Visit.objects.filter(enrolment__course__release__isnull=False)
    .select_related("enrolment__course__agent")
    .defer("enrolment__seen")
)
_SHOWN_VISITS = _VISITS.select_related("decision", "result", "enrolment__decision", "enrolment__open_visit")
_LOCKED_VISITS = _VISITS.select_for_update(of=["self"])


def visit_for(user: User, visit_id: int) -> Visit:
    """With all that its page shows, in one query."""
    return get_object_or_404(_SHOWN_VISITS, pk=visit_id, enrolment__user=user)


def locked_visit_for(user: User, visit_id: int) -> Visit:
    """Whoever changes a learner's progress locks their open visit first, and the enrolment after it."""
    return get_object_or_404(_LOCKED_VISITS, pk=visit_id, enrolment__user=user)


def file_for(user: User, release_id: int, stored: str) -> str:
    course = get_object_or_404(Course, releases__id=release_id)
    may_see = course.enrolments.filter(user=user).exists() or teaches(user, course)
    if not may_see or stored not in published.one(release_id).stored_files:
        raise Http404
    return stored
