from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from courses.accounts.actions import password_reset_path
from courses.accounts.models import User


class Command(BaseCommand):
    help = "Print a link with which someone sets a new password. It works once, for a day."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("email")

    def handle(self, *args: Any, email: str, **options: Any) -> None:
        user = User.objects.exclude(email="").filter(email=email.lower()).first()
        if user is None:
            raise CommandError(f"No account has the address {email}.")
        self.stdout.write((settings.PUBLIC_URL or "http://127.0.0.1:8000") + password_reset_path(None, user))
