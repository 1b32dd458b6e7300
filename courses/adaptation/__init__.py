"""The Celery tasks that train policies."""
