import pytest

from tests.student import Student


@pytest.fixture
def student(course, learner):
    return Student(learner).enrol()
