from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_save


def _revoke_api_token(instance: Any, **_: Any) -> None:
    """A new password ends other sessions, and must end what the old one was exchanged for too."""
    from rest_framework.authtoken.models import Token

    # Django sets this from `set_password` until the save is over, and not for an upgrade of the hash.
    if instance._password is not None:
        Token.objects.filter(user=instance).delete()


class AccountsConfig(AppConfig):
    name = "courses.accounts"

    def ready(self) -> None:
        post_save.connect(_revoke_api_token, sender=settings.AUTH_USER_MODEL)
