import pytest
from django.utils import timezone

from courses.adaptation.training import train_course
from tests.api.client import Api
from tests.conftest import client_of, person


@pytest.fixture
def admin(db):
    return client_of(person("admin", is_staff=True, is_superuser=True))


def study(user):
    """Leaves a row in every log: a finished visit with a hint and a mistake, then an open one."""
    api = Api.with_token(user)
    api.post("courses/arithmetic/enrol/")
    visit = api.start("sums-low")
    api.post(f"visits/{visit['id']}/hint/", number=1, rung=1)
    api.answer(visit, 1, " 1 ")
    api.answer(visit, 1, None, attempt=2)
    api.answer(visit, 2, None)
    api.answer(visit, 3, None)
    api.start()


@pytest.fixture
def studied(course, learner):
    study(learner)
    train_course(course.pk, timezone.now())
    return course
