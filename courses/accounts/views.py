from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any, cast

from allauth.account import views as allauth_views
from allauth.account.adapter import get_adapter
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from . import actions
from .forms import EmailForm, ProfileForm, SignupForm
from .models import User

View = Callable[..., HttpResponse]


class SignupView(allauth_views.SignupView):
    def form_valid(self, form: SignupForm) -> HttpResponse:
        try:
            return super().form_valid(form)
        except IntegrityError:
            # A double click: both requests found the address free, and the other has saved it since.
            form.add_error("email", get_adapter().validation_error("email_taken"))
            return self.form_invalid(form)


def needs_mail(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, **parts: Any) -> HttpResponse:
        if settings.SENDS_MAIL:
            return view(request, **parts)
        return render(request, "account/password_reset_without_mail.html")

    return guarded


@login_required
def profile(request: HttpRequest) -> HttpResponse:
    # A copy, so that a rejected name does not show in the page's header.
    user = User.objects.get(pk=cast(User, request.user).pk)
    form = ProfileForm(request.POST if request.method == "POST" else None, instance=user)
    if form.is_valid():
        user.save(update_fields=["name"])
        messages.success(request, _("Your name is saved."))
        return redirect("profile")
    return render(request, "account/profile.html", {"form": form})


@login_required
@sensitive_post_parameters()
def change_email(request: HttpRequest) -> HttpResponse:
    """allauth's own page needs mail, and verified addresses, and a site here may have neither."""
    user = cast(User, request.user)
    form = EmailForm(user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        actions.set_email(user, user, form.cleaned_data["email"])
        messages.success(request, _("Your email address is changed."))
        return redirect("profile")
    return render(request, "account/email_change.html", {"form": form})


@never_cache
@sensitive_post_parameters()
def first_admin(request: HttpRequest) -> HttpResponse:
    """Makes an admin of whoever holds the link: of their account if they are signed in, otherwise of a new one."""
    key = request.GET.get("key", "")
    if not actions.is_first_admin_key(key):
        return render(request, "account/first_admin_gone.html", status=404)
    is_post = request.method == "POST"
    form = None if request.user.is_authenticated else SignupForm(request.POST if is_post else None)
    if not is_post or (form and not form.is_valid()):
        return render(request, "account/first_admin.html", {"form": form})
    claimed = False
    # After a double click the other request has taken both the address and the link.
    with suppress(IntegrityError), transaction.atomic():
        user = cast(User, form.save(request) if form else request.user)
        claimed = actions.claim_first_admin(key, user)
        transaction.set_rollback(not claimed)
    if not claimed:
        return render(request, "account/first_admin_gone.html", status=404)
    login(request, user)
    messages.success(request, _("You are now this site's admin."))
    return redirect("home")
