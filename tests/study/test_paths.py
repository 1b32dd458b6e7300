from typing import get_args

import pytest
from django.urls import reverse

from courses.study import wording
from courses.study.models import Agent, Decision
from courses.study.pages import graph
from rlagent.contract import Reason
from rlagent.policies import POLICIES
from tests.conftest import client_of


def follow(student, right):
    path = []
    while "nothing left to do" not in student.start().text:
        path.append(student.finish(right).module)
        assert len(path) < 100, "the learner is trapped"
    return path


@pytest.mark.parametrize("policy", POLICIES)
def test_a_learner_who_follows_the_recommendations_completes_the_course(student, policy):
    Agent.objects.update(policy=policy)
    follow(student, right=True)
    assert "Course complete" in student.get("course")


def test_a_learner_who_gets_nothing_right_is_never_trapped_and_is_flagged(student, owner):
    assert "Nobody is stuck" in client_of(owner).get(reverse("class_overview", args=[student.slug])).text
    follow(student, right=False)
    assert {"move_on", "prerequisite"} & set(Decision.objects.values_list("reason", flat=True))
    assert "End of the path" in student.get("course")
    assert student.enrolment.needs_help
    assert "Sums; Products" in client_of(owner).get(reverse("class_overview", args=[student.slug])).text

    for objective in ("sums", "products"):
        student.do(f"{objective}-low")
        student.do(f"{objective}-test")
    assert "Course complete" in student.get("course")
    assert not student.enrolment.needs_help


def test_the_recommendation_is_logged_and_is_the_same_on_every_device(student):
    student.do()
    decision = student.enrolment.decision
    assert (decision.chooser, decision.policy, decision.step) == ("agent", "q-learning", 1)
    assert decision.module in decision.candidates
    assert decision.state
    assert 0 < decision.probability <= 1
    student.client = client_of(student.user)
    student.get("course")
    student.start()
    assert student.visit.decision == decision


def test_a_learners_own_choice_is_logged_and_the_visit_they_left_is_kept(student):
    student.get("course")
    own = next(module for module in ("sums-high", "sums-low") if module != student.enrolment.decision.module)
    assert "You chose this one yourself" in student.start(own).text
    student.answer()
    left = student.visit
    student.start("kinds-all")
    left.refresh_from_db()
    assert (left.result.finished, left.result.rating, left.result.scores) == (False, None, [1])
    assert (left.decision.chooser, left.decision.probability) == ("learner", None)


@pytest.mark.parametrize(("module", "message"), [("products-low", "prerequisites"), ("nothing", "no longer")])
def test_a_refused_choice_leaves_the_open_visit_open(student, module, message):
    student.start("sums-low")
    assert message in student.start(module).text
    assert (student.visit.module, student.visit.closed_at) == ("sums-low", None)


def test_only_the_readings_of_unlocked_objectives_can_be_looked_up(student):
    statuses = [
        student.client.get(reverse("read", args=[student.slug, module])).status_code
        for module in ("sums-lesson", "products-lesson", "sums-test")
    ]
    assert statuses == [200, 404, 404]


def test_an_exhausted_pool_reuses_the_least_recently_seen(student):
    drawn = []
    for _ in range(4):
        student.do("sums-low")
        drawn.append({slot["question"] for slot in student.visit.slots})
    assert not drawn[0] & drawn[1]
    assert drawn[2:] == drawn[:2]


def test_every_reason_has_its_sentence():
    assert set(wording.REASONS) == set(get_args(Reason))


def test_the_map_draws_no_arrow_that_follows_from_others_and_no_box_on_another():
    requires = {"a": [], "b": ["a"], "c": ["a"], "d": ["a", "b"], "e": ["c", "d"]}
    picture = graph.lay_out(
        {key: {"title": key, "requires": needs, "mastery": None} for key, needs in requires.items()}
    )
    assert len(picture["edges"]) == 5
    assert len({(node["x"], node["y"]) for node in picture["nodes"]}) == 5
