from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from courses.adaptation import episodes, training
from courses.design.models import Course
from courses.study.models import Agent, StoredPolicy
from tests.conftest import person
from tests.student import Student


@pytest.fixture
def student(course, learner):
    student = Student(learner).enrol()
    student.do("sums-low", right=2)
    return student


def train(course, **later):
    return training.train_course(course.pk, timezone.now() + timedelta(**later))


def test_a_result_is_learned_once_and_the_next_decision_names_the_new_version(student, course):
    assert not StoredPolicy.objects.exists()
    assert (train(course).results, train(course)) == (1, None)
    student.do()
    assert student.enrolment.decision.policy_version == 1
    assert train(course).version == 2


def test_helpfulness_own_choices_and_leaving_all_reach_the_agent(student, course):
    train(course)
    student.send({"helpfulness": 9}, "opinion")
    assert train(course)
    student.start("sums-high")
    student.client.post(reverse("leave", args=[course.slug]))
    (episode,) = episodes.read(course.pk)
    assert [(o.module, o.rating, o.helpfulness, o.finished) for o in episode.outcomes] == [
        ("sums-low", 7, 9, True),
        ("sums-high", None, None, False),
    ]
    assert episode.cut_short


def test_staff_never_feed_the_policy_and_simulated_learners_only_in_a_demo(course, owner):
    Student(owner).enrol().do()
    Student(person("robot", is_simulated=True)).enrol().do()
    assert train(course) is None
    Course.objects.update(is_demo=True)
    assert train(course).learners == 1


def test_with_learning_off_results_wait_until_it_is_on_again(student, course):
    Agent.objects.update(is_learning=False)
    assert train(course) is None
    Agent.objects.update(is_learning=True)
    assert train(course).results == 1


def test_a_result_that_arrives_during_training_is_learned_next_time(student, course, monkeypatch):
    real = training.train
    monkeypatch.setattr(training, "train", lambda *arguments: student.do("sums-low") and real(*arguments))
    assert [train(course).results, train(course).results] == [1, 2]


def test_a_dead_workers_claim_runs_out(student, course):
    Agent.objects.update(claimed_until=timezone.now() + training.CLAIM)
    assert train(course) is None
    assert train(course, seconds=training.CLAIM.total_seconds() + 1)


def test_old_policies_are_thinned_to_one_a_day(student, course, monkeypatch):
    monkeypatch.setattr(training, "RECENT", 2)
    for day in (0, 0, 1, 1, 2, 2, 2):
        student.do("sums-extra")
        training.train_course(course.pk, timezone.now().replace(hour=12) + timedelta(days=day))
    assert sorted(StoredPolicy.objects.values_list("version", flat=True)) == [2, 4, 6, 7]
