import pytest

from tests.exchange.samples import plan, problem, report, source, stored, zipped


@pytest.fixture
def imported(tmp_path):
    """Imports one step beside a sound one, and gives its question (or None) and what the report says of it."""

    def imported(*, files=None, language="en", **step):
        content = source(problem("p", **step), problem("sound"), plans=[plan(language=language)]) | (files or {})
        result = report(zipped(tmp_path, content))
        remarks = [remark["reason"] for remark in result["skipped"] + result["changed"] if remark["where"] == "pa"]
        return stored()[1].get("pa"), " ".join(remarks)

    return imported
