"""Throwaway PostgreSQL and Redis servers on free loopback ports.

`python -m tests.servers COMMAND...` runs a command with DATABASE_URL and REDIS_URL pointing at a fresh pair.
"""

import os
import pwd
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psycopg
import redis


class NotInstalled(Exception):
    pass


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, what, seconds=60):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Waited {seconds} s for {what}"
        time.sleep(0.05)
    return value


@contextmanager
def _server(command, connect, **options):
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **options)

    def accepts():
        assert process.poll() is None, f"{command[0]} exited with status {process.returncode}"
        with suppress(psycopg.OperationalError, redis.ConnectionError), connect() as connection:
            return connection is not None

    try:
        wait_until(accepts, command[0])
        yield
    finally:
        process.send_signal(signal.SIGINT)
        process.wait()


@contextmanager
def postgres():
    # Debian keeps the server's programs off the PATH.
    folders = [*sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True), os.environ["PATH"]]
    if not (initdb := shutil.which("initdb", path=os.pathsep.join(folders))):
        raise NotInstalled("PostgreSQL is not installed")
    # PostgreSQL refuses to run as root.
    user = pwd.getpwnam("nobody").pw_uid if os.geteuid() == 0 else os.geteuid()
    port = free_port()
    url = f"postgres://postgres@127.0.0.1:{port}/postgres"
    with tempfile.TemporaryDirectory(prefix="skillrung-postgres-") as folder:
        shutil.chown(folder, user)
        options = ["--username=postgres", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync"]
        subprocess.run([initdb, *options, folder], check=True, stdout=subprocess.DEVNULL, user=user, cwd=folder)
        command = [Path(initdb).with_name("postgres"), "-F", "-D", folder, "-k", "", "-h", "127.0.0.1", f"-p{port}"]
        with _server(command, lambda: psycopg.connect(url), user=user, cwd=folder):
            yield url


@contextmanager
def redis_server():
    if not shutil.which("redis-server"):
        raise NotInstalled("Redis is not installed")
    port = free_port()
    url = f"redis://127.0.0.1:{port}/0"
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with _server(command, lambda: redis.Redis.from_url(url, single_connection_client=True)):
        yield url


if __name__ == "__main__":
    with postgres() as database_url, redis_server() as redis_url:
        urls = {"DATABASE_URL": database_url, "REDIS_URL": redis_url}
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | urls))
