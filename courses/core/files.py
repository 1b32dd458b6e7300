"""Files are stored under the hash of their content, so releases share them and none ever changes."""

from hashlib import sha256
from pathlib import PurePosixPath

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.http import FileResponse
from django.utils.text import slugify


def store(name: str, content: bytes) -> str:
    stored = f"{sha256(content).hexdigest()}.{slugify(PurePosixPath(name).suffix)[:10] or 'bin'}"
    return stored if default_storage.exists(stored) else default_storage.save(stored, ContentFile(content))


def serve(stored: str) -> FileResponse:
    response = FileResponse(default_storage.open(stored))
    response["Cache-Control"] = "private, max-age=31536000, immutable"
    # An SVG or a page that is opened directly must not run scripts as this site.
    response["Content-Security-Policy"] = "sandbox; default-src 'none'; style-src 'unsafe-inline'"
    return response
