import pytest

from .client import Api


@pytest.fixture
def api(learner, course):
    """The learner, with a token and enrolled."""
    api = Api.with_token(learner)
    api.post("courses/arithmetic/enrol/")
    return api
