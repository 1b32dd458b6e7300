"""A pytest plugin: with CI=true, a skipped test fails the run."""

import os

import pytest


def _forbidden_skips(config):
    # Under xdist the controller's reporter hears of every worker's skips, and of modules skipped whole.
    if os.environ.get("CI") != "true" or hasattr(config, "workerinput"):
        return []
    return config.pluginmanager.get_plugin("terminalreporter").stats.get("skipped", [])


def pytest_sessionfinish(session):
    if _forbidden_skips(session.config) and session.exitstatus == pytest.ExitCode.OK:
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


def pytest_terminal_summary(terminalreporter, config):
    for report in _forbidden_skips(config):
        terminalreporter.line(f"CI allows no skips, but skipped {report.nodeid}", red=True)
