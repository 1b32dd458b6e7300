from courses.design.actions import import_document
from courses.design.document import CourseDocument
from courses.study.models import HintRequest
from tests.conftest import person
from tests.sample import sample_data
from tests.student import Student

TELLTALES = ("Worked through", "The answer:", "Right.", "Not right.", "That is the difference", "larger number")


def is_sealed(page):
    return not any(telltale in page for telltale in TELLTALES)


def test_a_learner_who_knows_it_tests_out_and_then_sees_the_answers(student):
    assert "Test out" in student.get("objective", "sums")
    assert student.do("sums-test", right=4).rating == 8
    assert student.page().count("Worked through") == 5
    assert student.enrolment.decision.module.startswith("products")
    assert "passed that assessment already" in student.start("sums-test").text


def test_an_assessment_gives_nothing_away_while_it_can_be_retaken(student):
    student.start("sums-test")
    student.answer(hint=1)
    assert not HintRequest.objects.exists()
    assert is_sealed(student.answer().text)
    assert is_sealed(student.answer(student.question.answer.mistakes[0].answer).text)
    assert student.finish(right=3).rating == 4
    failed = student.visit
    assert is_sealed(student.page(failed))
    student.do("sums-low")
    student.do("sums-test")
    assert not is_sealed(student.page(failed))


def test_a_question_stays_sealed_while_another_assessment_may_ask_it(student):
    data = sample_data()
    sums_test, products_test = (next(m for m in o["modules"] if m["kind"] == "assessment") for o in data["objectives"])
    products_test["pool"] = sums_test["pool"]
    import_document(CourseDocument.model_validate(data), publish=True)
    student.do("sums-test")
    assert is_sealed(student.page())


def test_a_retake_needs_study_in_between_and_has_fresh_questions(student):
    student.do("sums-test", right=False)
    first = student.visit
    assert "Study or practise once more" in student.start("sums-test").text
    student.do("sums-low")
    student.start("sums-test")
    assert not {slot["question"] for slot in first.slots} & {slot["question"] for slot in student.visit.slots}


def test_peeking_at_an_assessment_counts_as_a_try(student):
    student.start("sums-test")
    student.start("sums-low")
    assert "Study or practise once more" in student.start("sums-test").text
    assert student.visit.closed_at is None


def test_practising_badly_never_loses_a_pass(student):
    student.do("sums-test")
    for module in ("sums-high", "sums-low", "sums-lesson"):
        student.do(module, right=False)
    assert "1 of 2 objectives passed" in student.get("course")


def test_mastery_does_not_tell_whether_the_one_answer_of_an_abandoned_assessment_was_right(course):
    def mastery_after(right):
        student = Student(person(f"learner-{right}")).enrol()
        student.start("sums-test")
        student.answer(right=right)
        student.start("sums-low")
        return student.client.get("/api/v1/courses/arithmetic/objectives/sums/").json()["mastery"]

    assert mastery_after(True) == mastery_after(False)
