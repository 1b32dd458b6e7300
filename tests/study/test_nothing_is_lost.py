from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.urls import reverse

from courses.design.actions import import_document
from courses.design.document import CourseDocument
from courses.study.models import Answer, Decision, Result, Visit
from tests.sample import sample_data
from tests.student import Student


def test_sending_an_answer_again_counts_it_once(student):
    student.start("sums-low")
    while not student.visit.closed_at:
        form = student.form(right=False)
        assert "Not right" in student.send(form).text
        assert "Not right" in student.send(form).text
    assert (Answer.objects.count(), Result.objects.count()) == (6, 1)


def test_a_second_tab_cannot_overwrite_an_answer_and_keeps_its_own_text(student):
    student.start("sums-low")
    other_tab = student.form("4242")
    student.answer("1")
    student.send(other_tab)
    page = student.page()
    assert "another tab" in page
    assert 'value="4242"' in page
    assert Answer.objects.get().response == "1"


def test_unsent_text_is_there_on_another_device_and_a_late_save_is_ignored(student):
    student.start("sums-low")
    early = student.form("4242")
    student.send(early, "unsent")
    assert 'value="4242"' in Student(student.user).start().text
    student.answer("1")
    student.send(early, "unsent")
    assert 'value="4242"' not in student.page()


def test_an_answer_sent_after_the_session_expired_is_waiting_after_signing_in(student):
    student.start("sums-low")
    Session.objects.all().delete()
    sign_in = student.answer("4242")["HX-Redirect"]
    page = student.client.post(sign_in, {"login": student.user.email, "password": "a long password"}, follow=True)
    assert 'value="4242"' in page.text
    assert not Answer.objects.exists()


@pytest.mark.parametrize(("origin", "is_kept"), [("http://testserver", True), ("http://elsewhere.example", False)])
def test_an_answer_with_a_stale_token_is_kept_only_from_our_own_pages(student, origin, is_kept):
    student.start("sums-low")
    stale = Student(student.user, enforce_csrf_checks=True)
    stale.send(stale.form("4242"), Origin=origin)
    assert ('value="4242"' in stale.page()) == is_kept
    assert not Answer.objects.exists()


def test_an_open_visit_finishes_on_its_own_release_and_the_next_uses_the_newest(student):
    student.start("sums-test")
    student.answer()
    data = sample_data()
    for question in data["questions"]:
        question["prompt"] = f"Revised. {question['prompt']}"
    data["objectives"][0]["modules"] = [m | {"id": f"new-{m['id']}"} for m in data["objectives"][0]["modules"]]
    newest = import_document(CourseDocument.model_validate(data), publish=True).release

    assert "Revised" not in student.page()
    assert "Where you left off" in student.get("course")
    assert student.finish().rating == 10
    assert "1 of 2 objectives passed" in student.get("course")
    assert "Revised" in student.start("products-low").text
    assert student.visit.release == newest


def test_a_release_that_drops_the_recommended_module_or_adds_an_objective_gets_a_new_decision(student):
    whole = sample_data()
    student.get("course")
    dropped = student.enrolment.decision.module
    sums = whole["objectives"][0] | {"modules": [m for m in whole["objectives"][0]["modules"] if m["id"] != dropped]}
    import_document(CourseDocument.model_validate(whole | {"objectives": [sums]}), publish=True)
    assert student.do().module != dropped
    while "nothing left" not in student.start().text:
        student.finish()
    import_document(CourseDocument.model_validate(whole), publish=True)
    assert student.do().module.startswith("products")


def at_once(*jobs):
    gate = Barrier(len(jobs))

    def run(job):
        gate.wait()
        try:
            return job().status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return set(pool.map(run, jobs))


@pytest.mark.django_db(transaction=True)
def test_requests_that_race_open_one_visit_and_count_each_answer_once(student):
    tabs = [Student(student.user) for _ in range(4)]
    assert at_once(*(lambda tab=tab: tab.start("sums-high") for tab in tabs)) == {200}
    assert Visit.objects.count() == 1
    for _ in range(3):
        form = student.form()
        assert at_once(*(lambda tab=tab, form=form: tab.send(form) for tab in tabs)) == {200}
    assert (Answer.objects.count(), Result.objects.count(), Decision.objects.filter(step=1).count()) == (3, 1, 1)


@pytest.mark.django_db(transaction=True)
def test_a_last_answer_racing_a_change_of_module_closes_the_visit_once(student):
    other = Student(student.user)
    for step in range(0, 10, 2):
        student.start("sums-low")
        student.answer()
        student.answer()
        url, form = reverse("answer", args=[student.visit.pk]), student.form()
        racers = (
            lambda url=url, form=form: student.client.post(url, form, follow=True),
            lambda: other.start("sums-high"),
        )
        assert at_once(*racers) == {200}
        assert (student.enrolment.step, student.enrolment.open_visit.module) == (step + 1, "sums-high")
