"""What an instructor can do to the agent from its pages, and what learners then get."""

from dataclasses import asdict

import pytest
from django.urls import reverse

from courses.adaptation import forms
from courses.core.models import AuditEntry
from courses.study.models import Agent, StoredPolicy
from rlagent.contract import Settings
from rlagent.policies import POLICIES
from tests.conftest import person
from tests.student import Student

AGENT, VERSIONS = reverse("agent", args=["arithmetic"]), reverse("agent_versions", args=["arithmetic"])
SUMS = reverse("agent_objective", args=["arithmetic", "sums"])


def save(teacher, **changes):
    fields = asdict(Settings()) | {"is_learning": True} | changes
    return teacher.post(AGENT, {name: value for name, value in fields.items() if value is not False}, follow=True).text


def test_every_policy_is_described():
    assert forms.POLICIES.keys() == POLICIES.keys()


@pytest.mark.parametrize("policy", POLICIES)
def test_a_policy_can_be_chosen_mid_course_and_its_pages_open(student, teacher, worker, policy):
    assert "Saved" in save(teacher, policy=policy)
    assert "Starting weak" in teacher.get(SUMS).text
    worker()
    student.do()
    assert student.enrolment.decision.policy == policy
    assert "From the results of 1 learner." in teacher.get(SUMS, {"lesson": "read"}).text


def test_a_change_of_pace_is_audited_and_retrains_the_table(student, teacher, worker):
    steady = worker()
    assert "on its way" in save(teacher, pace="brisk")
    assert AuditEntry.objects.get(action="agent.changed").detail == {"pace": "brisk"}
    brisk = worker()
    assert (brisk.settings["pace"], brisk.table != steady.table) == ("brisk", True)


@pytest.mark.parametrize("changes", [{"discount": 2}, {"exploration": "nan"}, {"policy": "psychic"}, {"pace": ""}])
def test_a_bad_setting_is_named_and_nothing_is_saved(teacher, changes):
    assert "Nothing was saved" in save(teacher, keeps_to_bands=True, **changes)
    assert Agent.objects.get().settings == Settings()


def test_held_to_the_bands_a_low_rating_leads_to_low_exercises(student, teacher):
    save(teacher, keeps_to_bands=True)
    student.do("sums-lesson")
    student.do("sums-high", right=1)
    assert set(student.enrolment.decision.candidates) == {"sums-low", "kinds-all", "sums-test"}


def test_banning_the_recommended_module_withdraws_it_from_learners(course, teacher):
    student = Student(person("ada")).enrol()
    student.get("course")
    banned = student.enrolment.decision.module
    teacher.post(SUMS, {f"rule.{banned}": "banned"})
    assert f'value="{banned}"' not in student.get("objective", "sums")
    assert "taken that module out of use" in student.start(banned).text
    assert student.do().module != banned


def test_a_required_module_stands_before_the_assessment_and_says_why(student, teacher):
    teacher.post(SUMS, {"rule.sums-extra": "required"})
    assert "instructor requires" in student.start("sums-test").text
    for _ in range(3):
        student.do("sums-high")
    assert "Your instructor asks everyone" in student.start().text
    student.finish()
    assert student.do().module == "sums-test"


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"sums-test": "banned"}, "neither required nor banned"),
        ({"gone": "banned"}, "no longer in the course"),
        ({f"products-{m}": "banned" for m in ("lesson", "extra", "low", "medium", "high")}, "at least one module"),
    ],
)
def test_a_rule_that_would_trap_learners_is_refused(teacher, rules, message):
    assert message in teacher.post(SUMS, {f"rule.{key}": rule for key, rule in rules.items()}, follow=True).text
    assert Agent.objects.get().module_rules == {}


def test_rolling_back_pins_and_freezes_and_thawing_learns_what_came_meanwhile(student, teacher, worker):
    worker()
    save(teacher, pace="brisk")
    worker()
    assert "Learning is frozen" in teacher.post(VERSIONS, {"use": 1}, follow=True).text
    student.do()
    assert (worker(), student.enrolment.decision.policy_version, Agent.objects.get().pace) == (None, 1, "steady")
    assert StoredPolicy.objects.get(is_pinned=True).version == 1
    save(teacher)
    thawed = worker()
    assert (thawed.version, thawed.results) == (3, 2)
    assert "no longer stored" in teacher.post(VERSIONS, {"use": 99}, follow=True).text


def test_the_page_finds_the_material_that_teaches_and_counts_what_learners_did(course, teacher, worker):
    for number in range(24):
        student, teaches = Student(person(f"learner{number}")).enrol(), number % 2 == 0
        student.do("sums-medium", right=0)
        student.do("sums-lesson" if teaches else "sums-low", right=0)
        student.do("sums-test", right=5 if teaches else 0)
    worker()
    report = teacher.get(SUMS).context["report"]
    worth = {material["id"]: material for material in report.materials()}
    assert (worth["sums-lesson"]["verdict"], worth["sums-high"]["verdict"]) == ("good", "unknown")
    assert worth["sums-low"]["worth"].likely < worth["sums-lesson"]["worth"].low
    moves = {(row["origin"]["title"], row["target"]["title"]): row["visits"] for row in report.diagram()["rows"]}
    assert moves == {
        ("Start", "Sums: medium"): 24,
        **{("Sums: medium", f"Sums: {name}"): 12 for name in ("lesson", "low")},
        **{(f"Sums: {name}", "Sums: test"): 12 for name in ("lesson", "low")},
        ("Sums: test", "Exit"): 12,
    }
    assert sum(cell["visits"] for row in report.heat_map(False)["rows"] for cell in row["cells"]) == 72


def test_the_stronger_the_learner_the_shorter_the_best_path(teacher):
    weak, middling, strong = teacher.get(SUMS).context["report"].paths()
    assert weak["minutes"] > middling["minutes"] > strong["minutes"]
    assert strong["passed"]
