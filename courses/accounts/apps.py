from typing import Any

from django.apps import AppConfig


def _revoke_api_token(user: Any, **_: Any) -> None:
    """A new password ends other sessions, and must end what the old one was exchanged for too."""
    from rest_framework.authtoken.models import Token

    Token.objects.filter(user=user).delete()


class AccountsConfig(AppConfig):
    name = "courses.accounts"

    def ready(self) -> None:
        from allauth.account.signals import password_changed, password_reset

        password_changed.connect(_revoke_api_token)
        password_reset.connect(_revoke_api_token)
