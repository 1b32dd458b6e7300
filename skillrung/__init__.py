"""The site: settings, URLs, the Celery app and the command."""

__version__ = "0.1.0"
