from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

Handler = Callable[[HttpRequest], HttpResponse]


def limit_request_size(get_response: Handler) -> Handler:
    """Django's own limit leaves out uploaded files, which anyone could send to any page until the disk is full."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH") or ""
        if length.isdecimal() and int(length) > settings.MAX_REQUEST_BYTES:
            return HttpResponse(_("That is too much to send at once."), "text/plain; charset=utf-8", status=413)
        return get_response(request)

    return middleware
