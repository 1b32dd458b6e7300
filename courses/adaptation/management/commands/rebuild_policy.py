from argparse import ArgumentParser
from hashlib import sha256
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils import timezone

from courses.adaptation.training import train_course
from courses.design.models import Course
from courses.study import tuning


class Command(BaseCommand):
    help = "Train a course's policy from its log alone, and put it in use."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")

    def handle(self, slug: str, **options: Any) -> None:
        course = Course.objects.filter(slug=slug, release__isnull=False).select_related("agent").first()
        if course is None:
            raise CommandError(f"No published course has the slug {slug}.")
        if not course.agent.is_learning:
            raise CommandError("Learning is frozen for this course. Turn it on first.")
        tuning.retrain(course)
        stored = train_course(course.pk, timezone.now())
        if stored is None:
            self.stdout.write("A worker has taken up the rebuild.")
            return
        self.stdout.write(
            f"Version {stored.version}, from {stored.results:,} results by {stored.learners:,} learners. "
            f"SHA-256 {sha256(stored.table).hexdigest()}"
        )
