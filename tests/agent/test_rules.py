import pytest

from rlagent.contract import Outcome, Settings
from rlagent.course import Course
from rlagent.policies import load, seeded
from rlagent.progress import Progress
from rlagent.route import DETOUR_VISITS
from rlagent.rules import MOST_TRIES, refusal, status, struggling

from .support import COURSE, after, chain, objective, scoring, walk

POLICY = load(COURSE, Settings(), None)


def fail_until_set_aside(progress, name):
    for step in range(40):
        decision = POLICY.decide(progress, seeded(0, step))
        if status(COURSE, progress, name) == "set_aside":
            return decision
        POLICY.observe(progress, scoring(0)(COURSE.module[decision.module]))
    raise AssertionError("the detour was never capped")


def test_a_new_learner_may_test_out_but_not_skip_a_prerequisite():
    assert refusal(COURSE, Progress.loads(""), "a-test") is None
    assert refusal(COURSE, Progress(), "b-lesson") == "locked"
    assert status(COURSE, after(COURSE, POLICY, ("a-test", 0.8)), "b") == "open"


def test_a_pass_is_kept_through_bad_practice_and_is_not_retaken():
    progress = after(COURSE, POLICY, ("a-test", 1), *[("a-low", 0)] * 20)
    assert status(COURSE, progress, "a") == "passed"
    assert (refusal(COURSE, progress, "a-test"), refusal(COURSE, progress, "a-low")) == ("passed", None)
    assert struggling(COURSE, progress) == []


def test_a_retake_needs_finished_study_in_between():
    progress = after(COURSE, POLICY, ("a-test", 0.7), Outcome("a-lesson", 1, finished=False), ("c-lesson", 0))
    assert refusal(COURSE, progress, "a-test") == "study_first"
    POLICY.observe(progress, Outcome("a-lesson", 1))
    assert refusal(COURSE, progress, "a-test") is None


def test_an_assessment_left_part_way_is_a_try_and_not_a_pass():
    progress = after(COURSE, POLICY, Outcome("a-test", 1, (1, 1), finished=False))
    assert refusal(COURSE, progress, "a-test") == "study_first"


def test_without_an_assessment_finishing_the_modules_completes_the_objective():
    course = Course((objective("a", without=("test", "video", "remedy", "high")),))
    policy = load(course, Settings(), None)
    progress = after(course, policy, ("a-lesson", 0), ("a-low", 0))
    assert status(course, progress, "a") == "started"
    assert list(policy.decide(progress, seeded(0, 0)).candidates) == ["a-medium"]
    policy.observe(progress, Outcome("a-medium", 1, (0,)))
    assert status(course, progress, "a") == "passed"


def test_a_stuck_learner_is_flagged_moves_on_and_can_come_back():
    progress = Progress()
    decision = fail_until_set_aside(progress, "a")
    assert (decision.reason, decision.about, decision.module[0]) == ("move_on", "a", "c")  # which does not build on it
    assert struggling(COURSE, progress) == ["a"]
    POLICY.observe(progress, Outcome("a-lesson", 5))
    assert status(COURSE, progress, "b") == "open"
    POLICY.observe(progress, Outcome("a-test", 5, (1,) * 5))
    assert (status(COURSE, progress, "a"), struggling(COURSE, progress)) == ("passed", [])


def test_a_stuck_learner_is_taken_to_a_weak_prerequisite_and_back():
    progress = after(COURSE, POLICY, ("a-low", 0), ("a-low", 0.25), ("a-test", 0.8))
    decision = fail_until_set_aside(progress, "b")
    for _ in range(2):
        assert (decision.reason, decision.about, decision.module[0]) == ("prerequisite", "b", "a")
        POLICY.observe(progress, scoring(1)(COURSE.module[decision.module]))
        decision = POLICY.decide(progress, seeded(0, 0))
    assert (decision.reason, decision.module[0]) == ("return", "b")


@pytest.mark.parametrize("practice", [0, 0.3, 0.6, 1])
def test_going_back_and_coming_back_cannot_stretch_a_course_without_bound(practice):
    course = chain(4)
    steps = walk(course, load(course, Settings(), None), lambda m: scoring(0 if "test" in m.id else practice)(m))
    assert len(steps) <= 4 * (MOST_TRIES[-1] + DETOUR_VISITS)


def test_a_learner_with_a_fair_chance_is_assessed_before_being_set_aside_for_good():
    progress = after(COURSE, POLICY, ("a-lesson", 0), *[("a-medium", 0.6)] * 2)
    assert len(POLICY.decide(progress, seeded(0, 0)).candidates) > 1
    progress.records["a"].caps, progress.records["a"].tries = 1, MOST_TRIES[-1] - 1
    assert list(POLICY.decide(progress, seeded(0, 0)).candidates) == ["a-test"]


def test_a_text_is_not_given_a_fourth_time_without_cause():
    progress = after(COURSE, POLICY, ("a-lesson", 0), *[("a-video", 0)] * 3, ("a-low", 0.5))
    assert "a-video" not in POLICY.decide(progress, seeded(0, 0)).candidates
