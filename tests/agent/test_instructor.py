"""Requiring, banning and holding to the bands; and that a reason claims only what is so."""

import pytest

from rlagent.contract import Settings
from rlagent.instructor import with_rules
from rlagent.policies import POLICIES, load, seeded
from rlagent.progress import Progress
from rlagent.rules import refusal
from rlagent.shelves import band, shelf

from .support import COURSE, after, scoring, simulated, walk


@pytest.mark.parametrize("name", POLICIES)
@pytest.mark.parametrize("score", [0.8, 1])
def test_a_required_module_comes_before_the_assessment_and_a_banned_one_never(name, score):
    course = with_rules(COURSE, {"a-remedy": "required", "a-low": "required", "a-lesson": "banned"})
    modules = [d.module for d, _ in walk(course, load(course, Settings(policy=name), None), scoring(score))]
    assert {"a-remedy", "a-low"} <= set(modules[: modules.index("a-test")])
    assert "a-lesson" not in modules
    assert [refusal(course, Progress(), module) for module in ("a-test", "a-lesson")] == ["required_first", "banned"]


def test_banning_everything_bans_nothing():
    course = with_rules(COURSE, dict.fromkeys(COURSE.module, "banned"))
    assert not any(module.banned for module in course.module.values())


def off_band(settings):
    steps = [step for n in range(30) for step in walk(COURSE, load(COURSE, settings, None), simulated(n), n)]
    return [
        decision
        for decision, _ in steps
        if (last := COURSE.module.get(decision.state["last"]))
        and last.questions
        and (module := COURSE.module[decision.module]).kind in ("extra", "exercise")
        and shelf(module) != band(decision.state["rating"])
    ]


def test_held_to_the_bands_the_agent_stays_in_the_band_of_the_last_rating():
    assert off_band(Settings())
    assert off_band(Settings(keeps_to_bands=True)) == []


@pytest.mark.parametrize("name", POLICIES)
def test_each_reason_is_true_of_the_decision(name):
    claims = {
        "harder": lambda state, module: state["rating"] >= 7 and module.level != "low",
        "easier": lambda state, module: state["rating"] <= 5 and module.level != "high",
        "read": lambda state, module: state["rating"] <= 5 and not state["lesson_read"],
        "extra": lambda state, module: module.id not in state["repeats"],
        "reread": lambda state, module: module.id in state["repeats"],
        "ready": lambda state, module: state["mastery"] >= 0.7,
        "probe": lambda state, module: state["rating"] is None,
    }
    policy = load(COURSE, Settings(policy=name), None)
    for decision, _ in (step for n in range(15) for step in walk(COURSE, policy, simulated(n), n)):
        if decision.reason in claims:
            assert claims[decision.reason](decision.state, COURSE.module[decision.module]), decision


def test_the_lesson_comes_before_extras_for_the_lost_and_no_remedy_follows_full_marks():
    policy = load(COURSE, Settings(), None)
    assert policy.decide(after(COURSE, policy, ("a-medium", 0), ("a-low", 0)), seeded(0, 0)).module == "a-lesson"
    assert "a-remedy" not in policy.decide(after(COURSE, policy, ("a-medium", 1)), seeded(0, 0)).candidates


@pytest.mark.parametrize("name", POLICIES)
def test_a_learner_who_takes_every_hint_is_assessed_before_being_set_aside(name):
    def hungry(module):
        return scoring(1 if module.kind == "assessment" else 0.25)(module)

    assert "move_on" not in {d.reason for d, _ in walk(COURSE, load(COURSE, Settings(policy=name), None), hungry)}


def test_a_learner_who_labours_on_without_the_lesson_is_given_it():
    policy = load(COURSE, Settings(), None)
    progress = after(COURSE, policy, ("a-medium", 0.25), ("a-low", 0.5), ("a-medium", 0.25))
    assert list(policy.decide(progress, seeded(0, 0)).candidates) == ["a-lesson"]
