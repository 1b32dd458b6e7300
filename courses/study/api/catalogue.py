"""Finding a course, joining it and leaving it."""

from typing import cast

from django.core.paginator import Paginator
from django.utils import timezone
from rest_framework.decorators import permission_classes
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from courses.core import text
from courses.design.models import Course, Release
from courses.design.releases import published

from .. import access, actions
from ..overview import Json
from ..standing import Standing
from . import inputs, replies, shapes
from .describing import SignedIn, api_view, operation

PAGE_SIZE = 50


@operation(
    "Courses", "catalogue", "Browse or search the catalogue", gives=replies.Catalogue, parameters=[inputs.Search]
)
@api_view(["GET"])
@permission_classes([AllowAny])
def catalogue(request: Request) -> Response:
    search = inputs.parse(inputs.Search, request.query_params)
    pages = Paginator(access.catalogue(search["q"]), PAGE_SIZE)
    page = pages.get_page(search["page"])
    results = [_listed(course) for course in page]
    return Response({"count": pages.count, "page": page.number, "pages": pages.num_pages, "results": results})


def _listed(course: Course) -> Json:
    release = cast(Release, course.release)  # the catalogue has none without
    return {"slug": course.slug} | {name: getattr(release, name) for name in ("title", "summary", "objective_count")}


@operation("Courses", "course", "About a course", gives=replies.Course)
@api_view(["GET"])
@permission_classes([AllowAny])
def course(request: Request, slug: str) -> Response:
    user = request.user if request.user.is_authenticated else None
    course = access.course_for(user, slug)
    release = published.one(course.release_id or 0)
    outline = release.outline
    about = {
        "description": text.render(outline.description),  # without its files, which are for the enrolled
        "language": outline.language,
        "attribution": outline.attribution and outline.attribution.model_dump(),
        "units": shapes.units(release),
        "objectives": [{"id": o.id, "title": o.title, "unit": o.unit} for o in outline.objectives],
        "is_enrolled": bool(user and access.enrolments_of(user).filter(course=course).exists()),
        "may_enrol": access.may_enrol(user, course),
    }
    return Response(shapes.course_card(slug, release) | about)


@operation("Courses", "enrolments", "My courses, with what is next and why", gives=replies.Enrolment(many=True))
@api_view(["GET"])
def enrolments(request: SignedIn) -> Response:
    now = timezone.now()
    return Response([shapes.enrolment(Standing(each), now) for each in access.enrolments_of(request.user)])


@operation("Courses", "enrol", "Enrol, or come back", gives=replies.Enrolment)
@api_view(["POST"])
def enrol(request: SignedIn, slug: str) -> Response:
    now = timezone.now()
    enrolment = actions.enrol(request.user, access.course_for(request.user, slug), now)
    return Response(shapes.enrolment(Standing(enrolment), now))


@operation("Courses", "join", "Join a class by its code", takes=inputs.ClassCode, gives=replies.Enrolment)
@api_view(["POST"])
def join(request: SignedIn) -> Response:
    now = timezone.now()
    enrolment = actions.join(request.user, inputs.parse(inputs.ClassCode, request.data)["code"], now)
    return Response(shapes.enrolment(Standing(enrolment), now))


@operation("Courses", "leave", "Leave a course")
@api_view(["POST"])
def leave(request: SignedIn, slug: str) -> Response:
    """Progress is kept for a return."""
    actions.leave(access.enrolment_for(request.user, slug), timezone.now())
    return Response(status=204)
