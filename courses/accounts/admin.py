from typing import Any, cast

import allauth.account.admin  # noqa: F401  (registers EmailAddress)
from allauth.account.models import EmailAddress
from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.crypto import get_random_string
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from . import actions
from .models import User

# An address changes on the user's own page here, where the change is audited.
admin.site.unregister(EmailAddress)


class UserForm(forms.ModelForm):
    class Meta:
        model = User
        fields = ["name", "email", "is_instructor", "is_superuser", "is_active"]
        labels = {"is_superuser": _("Admin")}
        help_texts = {
            "is_instructor": _("May own courses."),
            "is_superuser": _("May see and change everything."),
            "is_active": _("Untick to stop this person signing in. Their work is kept."),
        }

    def clean_email(self) -> str:
        return str(self.cleaned_data["email"]).lower()


@admin.register(User)
class UserAdmin(admin.ModelAdmin):
    """Admins never see or choose a password: they hand over a reset link."""

    form = UserForm
    list_display = ["__str__", "email", "is_instructor", "is_superuser", "is_active", "last_login"]
    list_filter = ["is_instructor", "is_superuser", "is_active", "is_simulated"]
    search_fields = ["name", "email", "username"]
    ordering = ["name", "pk"]
    readonly_fields = ["date_joined", "last_login"]
    actions = ["make_reset_links"]

    def get_form(self, request: HttpRequest, obj: User | None = None, change: bool = False, **options: Any) -> Any:
        form = super().get_form(request, obj, change, **options)
        # Nobody can lock themselves out, so the site keeps an admin.
        for name in ("is_superuser", "is_active"):
            form.base_fields[name].disabled = obj == request.user
        return form

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        actor = cast(User, request.user)
        roles = {"instructor": obj.is_instructor, "admin": obj.is_superuser, "active": obj.is_active}
        if change:
            obj.save(update_fields=["name"])
            if "email" in form.changed_data:
                actions.set_email(actor, obj, obj.email)
        else:
            obj.pk = User.objects.create_user(get_random_string(32), obj.email, name=obj.name).pk
        actions.set_roles(actor, obj, **roles)

    @admin.action(description=_("Make a password reset link"), permissions=["change"])
    def make_reset_links(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            link = request.build_absolute_uri(actions.password_reset_path(cast(User, request.user), user))
            text = _("Give this link to {user} only. It works once, for a day: <code>{link}</code>")
            self.message_user(request, format_html(str(text), user=user, link=link))
