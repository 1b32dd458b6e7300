"""What sets each policy apart."""

from dataclasses import replace

import pytest

from rlagent.contract import Episode, Outcome, Settings
from rlagent.course import Course
from rlagent.policies import load, seeded, train
from rlagent.table import Table

from .support import COURSE, after, cohort, objective, scoring, walk

ONE = Course((objective("a"),))
TWO = Course((objective("a"), objective("c")))


def path(course, name, score):
    return [decision.module for decision, _ in walk(course, load(course, Settings(policy=name), None), scoring(score))]


def test_the_sequence_follows_the_author_and_retries_after_one_more_module():
    assert path(ONE, "sequence", 1) == [module.id for module in ONE.objectives[0].modules]
    assert path(ONE, "sequence", 0.5)[6:10] == ["a-test", "a-lesson", "a-test", "a-video"]


@pytest.mark.parametrize(
    ("name", "answers", "is_assessed"),
    [
        ("in-a-row", "0111", True),
        ("in-a-row", "11011011", False),
        ("tug-of-war", "110110111", True),
        ("tug-of-war", "000001111", False),
        ("tug-of-war", "0000011111", True),
        ("knowledge-tracing", "11", False),
        ("knowledge-tracing", "111", True),
        ("knowledge-tracing", "111100", False),
    ],
)
def test_a_mastery_rule_gives_the_assessment_when_its_criterion_is_met(name, answers, is_assessed):
    policy = load(ONE, Settings(policy=name), None)
    progress = after(ONE, policy, ("a-lesson", 0), Outcome("a-medium", 5, tuple(map(float, answers))))
    assert (policy.decide(progress, seeded(0, 0)).module == "a-test") == is_assessed


def test_least_known_first_turns_to_the_weaker_objective():
    policy = load(TWO, Settings(policy="least-known"), None)
    decision = policy.decide(after(TWO, policy, ("a-low", 0), Outcome("c-low", 5, (0, 1, 1))), seeded(0, 0))
    assert (decision.module[0], decision.reason) == ("a", "least_known")


def test_spaced_repetition_takes_turns_and_brings_a_poor_rating_round_sooner():
    policy = load(TWO, Settings(policy="spaced"), None)
    assert policy.decide(after(TWO, policy, ("a-low", 1)), seeded(0, 0)).module[0] == "c"
    assert policy.decide(after(TWO, policy, ("a-low", 1), ("c-low", 0)), seeded(0, 0)).module[0] == "c"
    assert policy.decide(after(TWO, policy, ("a-low", 0), ("c-low", 1)), seeded(0, 0)).module[0] == "a"


def test_the_classic_learner_updates_its_cells_by_the_textbook_rule():
    episode = Episode((Outcome("a-low", 5, (1, 0)), Outcome("a-test", 5, (1,))))
    table = Table.loads(train(ONE, Settings(policy="classic", learning_rate=0.5, discount=0.8), [episode] * 2)).classic
    assert table == {"a/": {"a-low": 2.5 + 0.5 * (5 + 0.8 * 5 - 2.5)}, "a/a-low": {"a-test": 7.5}}


def test_rewarded_by_the_rating_the_classic_learner_keeps_people_practising():
    def visits(name):
        settings, log, table = Settings(policy=name), [], None
        for first in range(0, 60, 20):
            log += cohort(ONE, load(ONE, settings, table), range(first, first + 20))
            table = train(ONE, settings, log)
        return sum(len(episode.outcomes) for episode in log[-20:])

    assert visits("classic") > 1.5 * visits("q-learning")


def test_the_agent_goes_first_to_what_stands_on_firmer_ground():
    course = Course((objective("a"), objective("c"), objective("on-a", "a"), objective("on-c", "c")))
    policy = load(course, Settings(), None)
    shaky = [("a-low", 0), ("a-low", 0), ("a-test", 0.8)]
    firm = [("c-high", 1), ("c-high", 1), ("c-test", 1)]
    decision = policy.decide(after(course, policy, *shaky, *firm), seeded(0, 0))
    assert (decision.state["objective"], decision.reason, decision.about) == ("on-c", "prepared", "on-a")

    in_units = Course(tuple(replace(o, unit=o.id) for o in course.objectives))
    policy = load(in_units, Settings(), None)
    assert policy.decide(after(in_units, policy, *shaky, *firm), seeded(0, 0)).state["objective"] == "on-a"


@pytest.mark.parametrize(("score", "days"), [(1, [4, 14, 39]), (0, [4, 8, 12, 16, 20, 24, 28, 32, 36, 40, 44, 48])])
def test_reviews_are_spaced_further_apart_while_they_go_well(score, days):
    policy = load(ONE, Settings(), None)
    progress, reviewed = after(ONE, policy, ("a-test", 1)), []
    for day in range(50):
        if decision := policy.decide(progress, seeded(0, day), day):
            assert (decision.reason, ONE.module[decision.module].kind) == ("review", "exercise")
            reviewed.append(day)
        repairs = -1
        while decision:
            policy.observe(progress, replace(scoring(score)(ONE.module[decision.module]), day=day))
            decision, repairs = policy.decide(progress, seeded(0, day), day), repairs + 1
        assert repairs in (-1, 0 if score else 2)
    assert reviewed == days


def test_reviews_never_interrupt_an_objective_nor_crowd_out_new_work():
    course = Course(tuple(objective(name) for name in "abcde"))
    policy = load(course, Settings(), None)
    progress = after(course, policy, *((f"{name}-test", 1) for name in "abc"), ("d-low", 1))
    assert policy.decide(progress, seeded(0, 0), 99).state["objective"] == "d"
    policy.observe(progress, Outcome("d-test", 5, (1,) * 5, day=99))
    reasons = []
    for _ in range(3):
        reasons.append((decision := policy.decide(progress, seeded(0, 0), 99)).reason)
        policy.observe(progress, Outcome(decision.module, 5, (1,) * 4, day=99))
    assert [reason == "review" for reason in reasons] == [True, True, False]


def test_a_text_closed_at_once_adds_little():
    policy = load(COURSE, Settings(), None)
    start, glanced, read = (
        policy.mastery(after(COURSE, policy, *visits), "a")
        for visits in ([], [Outcome("a-video", 0.02)], [Outcome("a-video", 4)])
    )
    assert glanced - start < (read - start) / 3
