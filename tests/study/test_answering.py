from datetime import timedelta

import pytest
from django.urls import reverse

from courses.study import actions
from courses.study.models import Answer, Grading, HintRequest
from tests.student import Student


def test_every_question_type_can_be_answered_right_and_wrong(student):
    assert student.do("kinds-all").rating == 10
    student.do("kinds-all", right=False)
    assert "right" not in Grading.objects.filter(answer__visit=student.visit).values_list("verdict", flat=True)


@pytest.mark.parametrize(("right", "rating"), [(0, 0), (1, 3), (2, 7), (3, 10)])
def test_the_rating_is_the_score_out_of_ten(student, right, rating):
    assert student.do("sums-low", right).rating == rating
    assert f"<strong>{rating}</strong>" in student.page()


def test_a_wrong_answer_gets_its_feedback_and_a_second_try_for_half(student):
    student.start("sums-low")
    question = student.question
    first = student.answer(question.answer.mistakes[0].answer).text
    assert "That is the difference." in first
    assert question.explanation not in first
    second = student.answer().text
    assert question.explanation in second
    assert "This counts for 50%" in second
    result = student.finish()
    assert (result.scores, result.misconceptions) == ([0.5, 1, 1], ["sums-minus"])


def test_an_unreadable_answer_is_asked_again_at_no_cost(student):
    student.start("sums-low")
    page = student.answer("<b>about</b> a hundred").text
    assert "We could not read that" in page
    assert "&lt;b&gt;about" in page
    assert not Answer.objects.exists()
    assert student.finish().rating == 10


def test_an_answer_is_stored_as_typed_with_its_locale(student):
    student.start("sums-low")
    typed = f" {student.question.answer.key}.0 "
    student.answer(typed)
    assert Answer.objects.values_list("response", "locale", "gradings__verdict").get() == (typed, "en", "right")


def test_hints_come_one_at_a_time_and_lower_the_rating(student):
    student.start("sums-low")
    assert "larger number" not in student.page()
    first = student.answer("half typed", hint=1).text
    assert "larger number" in first
    assert "half typed" in first
    assert "two and two" not in first
    student.answer(hint=1)
    assert HintRequest.objects.count() == 1
    student.answer(hint=2)
    assert "Right." in student.answer("4", part=2).text
    assert student.finish().scores == [0.5, 1, 1]


def test_a_scaffold_cannot_be_answered_before_its_hint(student):
    student.start("sums-low")
    student.answer("4", part=2)
    student.answer(hint=2)
    assert not Answer.objects.exists()
    assert not HintRequest.objects.exists()


def test_not_knowing_shows_the_answer_and_moves_on(student):
    student.start("sums-low")
    question = student.question
    page = student.answer("", skip=1).text
    assert question.explanation in page
    assert "Question 2 of 3" in page
    assert student.finish().scores == [0, 1, 1]


def test_a_module_without_questions_ends_when_it_is_read_and_has_no_rating(student):
    result = student.do("sums-extra")
    assert (result.finished, result.rating) == (True, None)


def test_a_module_with_questions_cannot_be_finished_unanswered(student):
    student.start("sums-lesson")
    student.client.post(reverse("finish", args=[student.visit.pk]))
    assert student.visit.closed_at is None


def test_helpfulness_is_optional_and_can_be_changed(student):
    student.do("sums-low")
    assert student.visit.helpfulness is None
    student.send({"helpfulness": 3}, "opinion")
    student.send({"helpfulness": 0}, "opinion")
    assert student.send({"helpfulness": 11}, "opinion").status_code == 400
    assert student.visit.helpfulness == 0


def test_forms_work_without_scripts(student):
    student.start("sums-low")
    page = student.client.post(reverse("answer", args=[student.visit.pk]), student.form(), follow=True).text
    assert "Right." in page
    assert "Question 2 of 3" in page


@pytest.mark.parametrize(
    "fields",
    [
        {"number": 0},
        {"number": 2},
        {"number": "x"},
        {"attempt": 0},
        {"attempt": 9**30},
        {"part": -1},
        {"r": "1\0"},
        {"r": "1" * 6000},
        {"type": "matching"},
    ],
)
def test_a_malformed_answer_is_refused_and_nothing_is_stored(student, fields):
    student.start("sums-low")
    assert student.send(student.form() | fields).status_code in (200, 400)
    assert not Answer.objects.exists()
    assert student.finish().rating == 10


def test_a_tab_left_open_counts_for_little(student):
    student.start("sums-low")
    visit = student.visit
    for number, minutes in enumerate([1, 600, 602], 1):
        actions.submit(
            student.user, visit.pk, visit.opened_at + timedelta(minutes=minutes), number=number, response=None
        )
    assert student.visit.result.minutes == pytest.approx(1 + 5 + 2)


def test_typed_maths_is_shown_as_it_is_read(student):
    student.start("kinds-all")
    while student.question.answer.type != "maths":
        student.answer()
    assert "<msup>" in student.send(student.form("x^2+19x+48"), "unsent").text
    assert "Not finished yet" in student.answer("x^2+19x+48").text


def test_figures_are_served_to_the_enrolled_and_cannot_run_scripts(student, outsider):
    url = student.start("sums-lesson").text.split('src="/files/')[1].split('"')[0]
    response = student.client.get(f"/files/{url}")
    assert response.getvalue().startswith(b"<svg")
    assert "sandbox" in response["Content-Security-Policy"]
    assert Student(outsider).client.get(f"/files/{url}").status_code == 404
