import pytest
from django.utils import timezone

from courses.adaptation import training
from tests.conftest import client_of
from tests.student import Student


@pytest.fixture
def student(course, learner):
    student = Student(learner).enrol()
    student.do("sums-low", right=2)
    return student


@pytest.fixture
def teacher(course, owner):
    return client_of(owner)


@pytest.fixture
def worker(course):
    return lambda: training.train_course(course.pk, timezone.now())
