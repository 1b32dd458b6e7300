import re

import pytest

from courses.design.actions import import_document
from courses.study.models import Answer, Decision, Grading, HintRequest, Navigation, Result
from tests.sample import FIGURE, sample_data, sample_document

from .client import Api, key


@pytest.mark.parametrize("sign_in", [Api.with_token, Api.with_session])
def test_a_client_takes_a_whole_course(learner, course, sign_in):
    api = sign_in(learner)
    slug = api.get("courses/", q="PRODUCTS")["results"][0]["slug"]
    assert api.get(f"courses/{slug}/")["is_enrolled"] is False
    up_next = api.post(f"courses/{slug}/enrol/")["next"]
    for _ in range(30):
        visit = api.start()
        assert (visit["module"], visit["why"]) == (up_next["module"], up_next["why"])
        ending = api.complete(visit)
        assert ending["result"]["rating"] == (10 if visit["total"] else None)
        api.post(f"visits/{visit['id']}/opinion/", 204, helpfulness=7)
        if not (up_next := ending["next"]):
            break
    course_map = api.get(f"courses/{slug}/map/")
    assert [objective["status"] for objective in course_map["objectives"]] == ["passed", "passed"]
    assert [(each["is_complete"], each["next"]) for each in api.get("enrolments/")] == [(True, None)]
    assert api.get(f"courses/{slug}/objectives/products/")["history"][0]["visit"] == visit["id"]
    assert api.get(f"visits/{visit['id']}/")["result"]["helpfulness"] == 7
    assert api.start(status=409)["code"] == "nothing_left"


def test_every_type_of_question_can_be_answered(api):
    visit = api.start("kinds-all")
    assert api.complete(visit)["result"]["rating"] == 10
    assert (
        len({question["answer"]["input"]["type"] for question in api.get(f"visits/{visit['id']}/")["questions"]}) == 9
    )


def test_a_reply_holds_the_graded_question_and_the_next(api):
    visit = api.start("sums-low")
    wrong = api.answer(visit, 1, "1")
    assert (wrong["question"]["answer"]["verdict"], wrong["next_question"], wrong["result"]) == ("wrong", None, None)
    right = api.answer(visit, 1, key(visit["id"], 1), attempt=wrong["question"]["answer"]["attempt"])
    assert (right["question"]["credit"], right["next_question"]["number"]) == (0.5, 2)
    assert api.answer(visit, 2, None)["question"]["answer"]["verdict"] == "skipped"
    last = api.answer(visit, 3, key(visit["id"], 3))
    assert (last["result"]["rating"], last["next_question"]) == (5, None)
    assert last["next"] == api.get("enrolments/")[0]["next"]


def test_sending_anything_twice_counts_once(api):
    visit = api.start("sums-low")
    assert api.start()["id"] == api.start("sums-low")["id"] == visit["id"]
    hint = f"visits/{visit['id']}/hint/"
    assert api.post(hint, number=1, rung=1) == api.post(hint, number=1, rung=1)
    for number in (1, 2, 3):
        assert api.answer(visit, number, key(visit["id"], number)) == api.answer(
            visit, number, key(visit["id"], number)
        )
    assert api.answer(visit, 3, "something else", 409)["code"] == "answered"
    counts = [model.objects.count() for model in (HintRequest, Answer, Grading, Result)]
    assert counts == [1, 3, 3, 1]
    assert Decision.objects.filter(step=1).count() == 1


def test_typed_text_is_stored_as_typed_with_its_locale(api):
    visit = api.start("sums-low")
    typed = f"  {key(visit['id'], 1)},000\t"
    assert api.answer(visit, 1, typed, locale="de-DE")["question"]["answer"]["verdict"] == "right"
    assert Answer.objects.values_list("response", "locale").get() == (typed, "de-DE")
    assert api.answer(visit, 2, f"{key(visit['id'], 2)},000")["question"]["answer"]["verdict"] == "wrong"


def test_an_unreadable_answer_costs_nothing(api):
    reply = api.answer(api.start("sums-low"), 1, "")
    assert (reply["unclear"]["code"], reply["question"]["answer"]["attempt"]) == ("empty", 1)
    assert not Answer.objects.exists()


def test_unsent_text_waits_on_another_device_and_maths_is_read_back(api, learner):
    visit = api.start("kinds-all")
    unsent = f"visits/{visit['id']}/unsent/"
    for number in range(1, 6):
        assert api.post(unsent, number=number, response="1/2") == {"read_as": None}
        api.answer(visit, number, None)
    assert "frac" in api.post(unsent, number=6, response=" x/2 ")["read_as"]
    assert Api.with_session(learner).start()["questions"][-1]["answer"]["unsent"] == " x/2 "


def test_hints_and_their_scaffolds_come_one_at_a_time_and_cost_credit(api):
    visit = api.start("sums-low")
    hint = f"visits/{visit['id']}/hint/"
    assert api.post(hint, 409, number=1, rung=2)["code"] == "no_hint"
    assert api.answer(visit, 1, "4", 409, part=2)["code"] == "not_reached"
    assert "larger number" not in api.heard
    api.post(hint, number=1, rung=1)
    assert "larger number" in api.heard
    assert "two and two" not in api.heard
    assert api.post(hint, number=1, rung=2)["hints"][1]["scaffold"]["key"] == ""
    assert api.answer(visit, 1, "4", part=2)["question"]["hints"][1]["scaffold"]["verdict"] == "right"
    assert api.answer(visit, 1, key(visit["id"], 1))["question"]["credit"] == 0.5


def test_no_reply_holds_a_key_until_its_question_is_settled(api):
    api.post("courses/arithmetic/start/", module="sums-test")
    api.complete(api.start())
    api.heard = ""
    visit = api.start("products-low")
    api.answer(visit, 1, "1")
    api.get(f"visits/{visit['id']}/")
    api.get("courses/arithmetic/objectives/products/")
    api.get("courses/arithmetic/map/")

    def keys_heard():
        return [n for n in (1, 2, 3) if re.search(rf"(?<![\w.]){key(visit['id'], n)}(?!\w)", api.heard)]

    assert keys_heard() == []
    assert not re.search("Worked through|seed|hash", api.heard)
    api.answer(visit, 1, "2", attempt=2)
    assert keys_heard() == [1]


def test_an_assessment_stays_sealed_until_it_is_passed(api):
    failed = api.start("sums-test")
    assert api.post(f"visits/{failed['id']}/hint/", 409, number=1, rung=1)["code"] == "no_hint"
    for number in range(1, 6):
        api.answer(
            failed, number, key(failed["id"], number) if number < 3 else str(int(key(failed["id"], number)) - 14)
        )
    api.get(f"visits/{failed['id']}/")
    assert set(re.findall(r'"verdict":([^,]*)', api.heard)) == {"null", '"saved"'}
    assert not re.search(r'"key":"[^"]|"credit":\d|Worked through|the difference', api.heard)

    assert api.start("sums-test", 409)["code"] == "study_first"
    api.complete(api.start("sums-low"))
    assert api.complete(api.start("sums-test"))["result"]["objective"]["status"] == "passed"
    verdicts = [question["answer"]["verdict"] for question in api.get(f"visits/{failed['id']}/")["questions"]]
    assert verdicts == ["right", "right", "wrong", "wrong", "wrong"]


def test_the_rules_of_study_refuse_with_a_code(api):
    assert api.start("products-low", 409)["code"] == "locked"
    assert api.start("nonesuch", 409)["code"] == "no_such_module"
    visit = api.start("sums-low")
    assert api.answer(visit, 2, "1", 409)["code"] == "not_reached"
    assert api.post(f"visits/{visit['id']}/finish/", 409)["code"] == "unanswered"
    assert api.post(f"visits/{visit['id']}/opinion/", 409, helpfulness=5)["code"] == "still_open"
    assert api.complete(api.start("sums-extra"))["result"]["finished"] is True
    assert api.answer(visit, 1, "1", 409)["code"] == "closed"
    assert api.get(f"visits/{visit['id']}/")["result"]["finished"] is False


def test_a_visit_finishes_after_a_release_drops_its_objective(api):
    visit = api.start("sums-low")
    products = sample_data()["objectives"][1] | {"requires": []}
    import_document(sample_document(objectives=[products]), publish=True)
    ending = api.complete(visit)
    assert (ending["result"]["objective"], ending["next"]["module"]["objective"]) == (None, "products")


def test_a_lessons_figure_is_fetched_with_the_token(api, outsider):
    address = "/api/v1" + re.search(r'src="([^"]+)"', api.get("courses/arithmetic/read/sums-lesson/")["body"])[1]
    assert api.client.get(address, headers={"Accept": "image/*"}).getvalue() == FIGURE
    assert Api.with_token(outsider).client.get(address).status_code == 404
    api.get("courses/arithmetic/read/products-lesson/", 404)


def test_navigation_is_logged(api):
    api.get("courses/arithmetic/map/")
    api.get("courses/arithmetic/objectives/sums/")
    api.get("courses/arithmetic/read/sums-lesson/")
    api.answer(api.start("sums-low"), 1, None)
    api.post("courses/arithmetic/leave/", 204)
    assert [str(row).strip() for row in Navigation.objects.order_by("pk")] == [
        "enrolled",
        "saw_map",
        "saw_objective sums",
        "saw_reading sums-lesson",
        "saw_visit sums-low",
        "left",
    ]


def test_a_closed_class_is_joined_by_its_code_and_rejoined_without(learner, course):
    course.classes.update(is_open=False)
    api = Api.with_token(learner)
    assert api.get("courses/arithmetic/")["may_enrol"] is False
    assert api.post("courses/arithmetic/enrol/", 403)["code"] == "needs_code"
    assert api.post("join/", 404, code="0000")["code"] == "wrong_code"
    assert api.post("join/", code=course.classes.get().code.lower())["course"]["slug"] == "arithmetic"
    api.complete(api.start("sums-test"))
    api.post("courses/arithmetic/leave/", 204)
    assert api.get("enrolments/") == []
    assert api.get("courses/arithmetic/")["may_enrol"] is True
    assert api.post("courses/arithmetic/enrol/")["passed"] == 1


def test_anyone_can_page_through_the_listed_courses(course, outsider, monkeypatch):
    monkeypatch.setattr("courses.study.api.catalogue.PAGE_SIZE", 1)
    pages = [Api().get("courses/", page=page) for page in (1, 2)]
    assert [(page["pages"], page["results"][0]["slug"]) for page in pages] == [(2, "other"), (2, "arithmetic")]
    course.is_listed = False
    course.save()
    assert Api().get("courses/", q="arithmetic")["count"] == 0
    Api().get("courses/arithmetic/", 404)
