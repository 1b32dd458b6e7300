import subprocess
import sys

import pytest

from tests.services import site_environment


@pytest.mark.parametrize(("ci", "workers", "status"), [("", 0, 0), ("true", 1, 1)])
def test_a_skip_fails_the_run_only_in_ci(tmp_path, ci, workers, status):
    (tmp_path / "test_one.py").write_text("import pytest\ndef test_a(): pass\ndef test_b(): pytest.skip()\n")
    command = [sys.executable, "-m", "pytest", "-p", "xdist.plugin", "-p", "tests.no_skips", f"-n{workers}"]
    env = site_environment({"CI": ci, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": 1})
    result = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert "1 passed, 1 skipped" in result.stdout
    assert result.returncode == status
