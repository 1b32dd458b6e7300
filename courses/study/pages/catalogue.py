"""Finding a course and joining it."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from courses.accounts.requests import SignedInRequest
from courses.design.access import taught_by

from .. import access, actions, overview
from ..refusals import Refused
from ..standing import Standing

PAGE_SIZE = 24
SUGGESTIONS = 6


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "study/welcome.html", {"courses": access.catalogue()[:SUGGESTIONS]})
    now = timezone.now()
    studying = [
        {"standing": Standing(enrolment), "next": overview.up_next(enrolment, now)}
        for enrolment in access.enrolments_of(request.user)
    ]
    context = {
        "studying": studying,
        "teaching": taught_by(request.user).order_by("title"),
        "courses": [] if studying else access.catalogue()[:SUGGESTIONS],
    }
    return render(request, "study/home.html", context)


@require_safe
def catalogue(request: HttpRequest) -> HttpResponse:
    search = request.GET.get("q", "")
    page = Paginator(access.catalogue(search), PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "study/catalogue.html", {"search": search, "page": page})


@require_POST
@login_required
def enrol(request: SignedInRequest, slug: str) -> HttpResponse:
    try:
        actions.enrol(request.user, access.course_for(request.user, slug), timezone.now())
    except Refused as refusal:
        messages.error(request, refusal.message)
    return redirect("course", slug)


@require_http_methods(["GET", "POST"])
@login_required
def join(request: SignedInRequest) -> HttpResponse:
    code, error = request.POST.get("code") or request.GET.get("code", ""), ""
    if request.method == "POST":
        try:
            return redirect("course", actions.join(request.user, code, timezone.now()).course.slug)
        except Refused as refusal:
            error = refusal.message
    return render(request, "study/join.html", {"code": code, "error": error})
