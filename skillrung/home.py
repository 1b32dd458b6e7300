"""The folder that holds a site's data. The settings are built on this, so it cannot use them."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

DATABASE = "skillrung.sqlite3"
SECRET_KEY = "secret-key"
# Only a demo's home has this file.
DEMO_KEY = "demo-key"


def locate() -> Path:
    return Path(os.environ.get("SKILLRUNG_HOME") or "~/.skillrung").expanduser().resolve()


def create() -> Path:
    folder = locate()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot keep data in {folder}: {error.strerror}. Set SKILLRUNG_HOME.") from error
    return folder


def kept_secret(path: Path) -> str:
    """Reads the secret, first making one that only this user can read."""
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
            draft.write(secrets.token_urlsafe(48))
            draft.flush()
            os.fsync(draft.fileno())
            # A link appears whole and never replaces, so processes that start together agree on one secret.
            with suppress(FileExistsError):
                os.link(draft.name, path)
    return path.read_text().strip()
