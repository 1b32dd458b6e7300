from typing import Any

from allauth.account import forms as allauth_forms
from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from .models import User


def _name_field() -> forms.CharField:
    return forms.CharField(
        label=_("Name"),
        max_length=150,
        help_text=_("As your instructors will see it."),
        widget=forms.TextInput({"autocomplete": "name"}),
    )


class SignupForm(allauth_forms.SignupForm):
    name = _name_field()
    field_order = ["name", "email", "password1"]

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["password1"].help_text = _("At least 8 characters, and not easy to guess.")

    def custom_signup(self, request: HttpRequest, user: User) -> None:
        user.name = self.cleaned_data["name"]
        user.save(update_fields=["name"])


class ProfileForm(forms.ModelForm):
    name = _name_field()

    class Meta:
        model = User
        fields = ["name"]
