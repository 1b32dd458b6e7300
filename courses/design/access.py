"""Who may teach which course."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from courses.accounts.models import User

from .models import Course


def taught_by(user: User) -> QuerySet[Course]:
    return Course.objects.all() if user.is_superuser else Course.objects.filter(roles__user=user)


def teaches(user: User, course: Course) -> bool:
    return taught_by(user).filter(pk=course.pk).exists()


def taught_course(user: User, slug: str) -> Course:
    return get_object_or_404(taught_by(user).select_related("agent"), slug=slug)
