import re
from pathlib import Path

import pytest
from django.core.management import CommandError

from courses.core.text import render
from courses.design.models import Course
from courses.questions.grading import grade
from courses.questions.maths import same_writing
from courses.questions.presenting import right_response
from tests.exchange.samples import lesson, plan, problem, report, run, source, stored, zipped

pytestmark = pytest.mark.django_db

ALGEBRA = Path(__file__).parents[3] / "shared/courses/elementary-algebra.zip"
THREE_COURSES = source(
    problem("sum"),
    problem("vector", course="Physics"),
    plans=[plan(), plan("Physics"), plan("Bridge course")],
)


def test_chapters_are_units_and_a_lesson_requires_the_one_before_it_there(tmp_path):
    lessons = [
        lesson("Lesson 1.1", "Sums", "a"),
        lesson("Lesson 1.2", "Empty", "none"),
        lesson("Lesson 1.3", "Products", "b"),
        lesson("Lesson Ch", "2.1", "c"),
        lesson("Lesson Review", "", "d", id="Lesson-1.1"),
    ]
    result = report(zipped(tmp_path, source(*(problem(s, skill=s) for s in "abcd"), plans=[plan(lessons=lessons)])))
    assert [(o.title, o.unit, o.requires) for o in stored()[0].objectives] == [
        ("1.1 Sums", "chapter-1", ()),
        ("1.3 Products", "chapter-1", ("Lesson-1.1",)),
        ("Ch 2.1", "chapter-2", ()),
        ("Lesson Review", "lessons", ()),
    ]
    assert [remark["where"] for remark in result["skipped"]] == ["1.2 Empty"]


def test_each_course_keeps_to_its_own_problems_though_skills_recur(tmp_path):
    result = report(zipped(tmp_path, THREE_COURSES))
    assert {course.slug: set(stored(course.slug)[1]) for course in Course.objects.all()} == {
        "arithmetic": {"suma"},
        "physics": {"vectora"},
    }
    assert [remark["where"] for remark in result["skipped"]] == ["Bridge course"]


def test_a_course_made_of_others_problems_is_imported_when_asked_for(tmp_path):
    result = report(zipped(tmp_path, THREE_COURSES), "--course", "bridge-course")
    assert set(stored(Course.objects.get().slug)[1]) == {"suma", "vectora"}
    assert "from Arithmetic, Physics" in result["changed"][0]["reason"]


def test_a_new_slug_cannot_name_several_courses(tmp_path):
    with pytest.raises(CommandError, match=r"several courses.*arithmetic, physics"):
        run(zipped(tmp_path, THREE_COURSES), "--course", "mine")


def test_a_problem_without_skills_goes_to_the_lesson_it_names(tmp_path):
    run(zipped(tmp_path, source(problem("p", skill="unknown", about={"lessonId": "Lesson-1.1"}))))
    assert set(stored()[1]) == {"pa"}


def test_names_in_any_script_get_ids(tmp_path):
    plans = [plan("算数", [lesson("第一课", "加法")], language="zh", courseOER=0.0)]
    result = report(zipped(tmp_path, source(problem("加", course="算数"), problem("减", course="算数"), plans=plans)))
    outline, questions, _ = stored(result["courses"][0]["slug"])
    assert (outline.title, outline.language, len(questions)) == ("算数", "zh", 2)


def test_steps_are_asked_in_their_natural_order(tmp_path):
    files = source(problem("p"))
    for name in ("paa", "pz", "pb"):
        files[f"content-pool/p/steps/{name}/{name}.json"] = {"stepTitle": name, "stepAnswer": ["1"]}
    run(zipped(tmp_path, files))
    assert stored()[0].modules[0].pool == ("pa", "pb", "pz", "paa")


@pytest.mark.skipif(not ALGEBRA.exists(), reason="the real course, ../shared/courses/elementary-algebra.zip, is absent")
def test_a_real_course_is_imported_whole():
    result = report(ALGEBRA, "--course", "algebra", "--publish")
    outline, questions, assets = stored("algebra")
    assert len(questions) >= 2510
    assert len(questions) + len(result["skipped"]) == 2520
    assert [q.id for q in questions.values() if grade(q.answer, right_response(q.answer)).verdict != "right"] == []

    retyped = [
        (question.answer.key, formula[1])
        for question in questions.values()
        if question.answer.type == "maths"
        and (formula := re.search(r"\n\$\$([^$]+)\$\$$", question.prompt))
        and grade(question.answer, formula[1]).verdict == "right"
    ]
    assert [key for key, formula in retyped if not same_writing(key, formula, "en")] == []

    assert len(outline.objectives) == 71
    assert all({"lesson", "exercise", "assessment"} <= {m.kind for m in o.modules} for o in outline.objectives)
    assessed = [key for module in outline.modules if module.kind == "assessment" for key in module.pool]
    practised = {key for module in outline.modules if module.kind != "assessment" for key in module.pool}
    assert len(assessed) == len(set(assessed))
    assert not {questions[key].problem for key in assessed} & {questions[key].problem for key in practised}
    html = "".join(render(module.body, assets) for module in outline.modules)
    assert "<img" in html
    assert 'class="missing"' not in html
