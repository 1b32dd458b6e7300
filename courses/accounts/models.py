from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils.translation import gettext_lazy as _


class User(AbstractUser):
    """Everyone is a learner. An instructor may also own courses, and an admin is a superuser."""

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    name = models.CharField(_("name"), max_length=150, blank=True)
    is_instructor = models.BooleanField(_("instructor"), default=False)
    is_simulated = models.BooleanField(_("simulated"), default=False)

    personal_data = ("username", "name", "email", "password", "last_login", "date_joined")

    def __str__(self) -> str:
        return self.name or self.username

    def get_full_name(self) -> str:
        return str(self)

    def get_short_name(self) -> str:
        return str(self)
