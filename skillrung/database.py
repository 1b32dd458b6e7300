"""Brings the database up to date, so that no command needs a set-up step before it."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

SET_UP_LOCK = 0x736B696C6C  # Any number that other users of the database are unlikely to pick.


@contextmanager
def set_up_lock() -> Iterator[None]:
    """Processes that start together, on one host or on several, take turns."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [SET_UP_LOCK])
            try:
                yield
            finally:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [SET_UP_LOCK])
    else:
        with (settings.HOME / "set-up.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield


def migrate_if_needed() -> None:
    try:
        # Even connecting waits its turn: two processes cannot both switch a new SQLite file to WAL.
        with set_up_lock():
            executor = MigrationExecutor(connection)
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                call_command("migrate", interactive=False, verbosity=0)
    except OperationalError as error:
        raise CommandError(f"Cannot use the database: {error}") from error
