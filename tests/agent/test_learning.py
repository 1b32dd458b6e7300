from dataclasses import replace
from statistics import fmean

import numpy as np
import pytest

from rlagent import log
from rlagent.contract import Episode, Outcome, Settings
from rlagent.course import Course
from rlagent.policies import load, seeded, train
from rlagent.progress import Progress
from rlagent.table import Table

from .support import COURSE, after, chain, cohort

SETTINGS = Settings()
START = load(COURSE, SETTINGS, None)
USELESS = "a-lesson"


def classes(useless):
    """Four classes, each taught by what the earlier ones showed."""
    log, table = [], None
    for first in range(0, 120, 30):
        log += cohort(COURSE, load(COURSE, SETTINGS, table), range(first, first + 30), useless)
        table = train(COURSE, SETTINGS, log, table)
    return log


@pytest.fixture(scope="module")
def episodes():
    return classes(USELESS)


@pytest.fixture(scope="module")
def stored(episodes):
    return train(COURSE, SETTINGS, episodes)


def share_sent_to(module, policy, useless=USELESS):
    return fmean(any(o.module == module for o in e.outcomes) for e in cohort(COURSE, policy, range(900, 950), useless))


def values(stored, course=COURSE):
    policy = load(course, SETTINGS, stored)
    return policy.decide(after(course, policy, ("a-low", 0.5)), seeded(0, 0)).candidates


def test_training_stops_choosing_a_useless_material_and_without_training_it_goes_on(stored):
    assert share_sent_to(USELESS, START) > 0.5
    assert share_sent_to(USELESS, load(COURSE, SETTINGS, stored)) < 0.1


def test_the_same_material_is_kept_when_it_teaches():
    stored = train(COURSE, SETTINGS, classes(useless=""))
    assert share_sent_to(USELESS, load(COURSE, SETTINGS, stored), useless="") > 0.4


def test_the_table_keeps_each_effect_with_its_uncertainty_and_count(episodes, stored):
    fits = Table.loads(stored).model.modules
    assert fits[USELESS].visits == sum(o.module == USELESS for e in episodes for o in e.outcomes)
    assert fits[USELESS].effect + fits[USELESS].effect_sd < 0
    assert min(fits, key=lambda module: fits[module].effect) == USELESS


def test_a_new_edition_reopens_the_question_of_a_modules_worth(episodes, stored):
    first = COURSE.objectives[0]
    modules = tuple(replace(m, edition=int(m.id == USELESS)) for m in first.modules)
    edited = Course((replace(first, modules=modules), *COURSE.objectives[1:]))
    assert values(stored, edited)[USELESS] > values(stored)[USELESS]
    fit = Table.loads(train(edited, SETTINGS, episodes, stored)).model.modules[USELESS]
    assert (fit.visits, fit.effect) == (0, 0)


def test_training_is_deterministic_and_ignores_modules_that_are_gone(episodes, stored):
    with_gone = [Episode((Outcome("gone", 5, (1, 1)), *e.outcomes)) for e in episodes]
    assert train(COURSE, SETTINGS, with_gone) == stored


def test_a_warm_start_ends_close_to_a_cold_one(episodes, stored):
    warm = train(COURSE, SETTINGS, episodes, train(COURSE, SETTINGS, episodes[:10]))
    warm_values, cold_values = (np.array(list(values(table).values())) for table in (warm, stored))
    assert warm_values - warm_values.max() == pytest.approx(cold_values - cold_values.max(), abs=0.01)


def test_the_learning_rate_sets_how_far_the_table_moves_from_its_start(episodes):
    def moved(rate):
        table = Table.loads(train(COURSE, Settings(learning_rate=rate), episodes[:30]))
        return np.abs(table.state_value(COURSE.objectives[0]) - START.table.pooled.state).mean()

    assert moved(0) < 1e-4 < moved(0.01) < moved(0.5)


@pytest.mark.parametrize(
    ("hasty", "patient"),
    [(Settings(pace="brisk"), SETTINGS), (SETTINGS, Settings(pace="thorough")), (Settings(discount=0.6), SETTINGS)],
)
def test_pace_and_discount_set_how_much_is_studied(hasty, patient):
    def visits(settings):
        return sum(len(e.outcomes) for e in cohort(COURSE, load(COURSE, settings, None), range(25)))

    assert visits(hasty) < visits(patient)


def test_exploration_varies_the_pick_among_near_best_modules_only():
    progress = after(COURSE, START, ("a-lesson", 0), ("a-medium", 0.5))

    def picks(exploration):
        policy = load(COURSE, Settings(exploration=exploration), None)
        return [policy.decide(progress, seeded(n, 0)) for n in range(100)]

    assert len({d.module for d in picks(0)}) == 1
    bold = picks(1)
    assert 1 < len({d.module for d in bold}) < len(bold[0].candidates)
    assert all(d.candidates[d.module] < max(d.candidates.values()) for d in bold if d.reason == "explore")


def test_tagged_wrong_answers_lead_to_the_material_that_treats_them():
    def next_after(*tags):
        progress = after(COURSE, START, ("a-lesson", 0), Outcome("a-medium", 5, (1, 1, 0, 0), tags))
        return START.decide(progress, seeded(0, 0))

    decision = next_after("off-by-one", "off-by-one")
    assert (decision.module, decision.reason, decision.about) == ("a-remedy", "misconception", "off-by-one")
    assert next_after().module != "a-remedy"


def test_ability_is_carried_to_the_next_objective():
    strong, weak = (after(COURSE, START, ("a-medium", score)) for score in (1, 0))
    assert START.mastery(weak, "c") < START.mastery(Progress(), "c") < START.mastery(strong, "c")


@pytest.mark.parametrize("scale", [0, 1e-4, 1e4])
def test_the_scale_of_recorded_minutes_does_not_matter(episodes, stored, scale):
    scaled = [Episode(tuple(replace(o, minutes=o.minutes * scale) for o in e.outcomes)) for e in episodes]
    assert values(train(COURSE, SETTINGS, scaled)) == values(stored)


def test_a_module_that_takes_longer_than_planned_is_worth_less(episodes, stored):
    slow = [
        Episode(tuple(replace(o, minutes=o.minutes * (3 if o.module == "a-medium" else 1)) for o in e.outcomes))
        for e in episodes
    ]

    def lead(found):
        return found["a-medium"] - found["a-low"]

    assert lead(values(train(COURSE, SETTINGS, slow))) < lead(values(stored)) - 0.01


def test_a_long_log_is_fitted_on_its_newest_visits_and_counted_in_full(episodes, monkeypatch):
    monkeypatch.setattr(log, "BUDGET", 600)
    read = log.read(COURSE, episodes)
    assert len(read.run) < 400 < read.visits.total() == sum(len(e.outcomes) for e in episodes)


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b"\xff" + b[1:], lambda b: b[:200]])
def test_an_unreadable_table_gives_way_to_the_starting_one(stored, damage, caplog):
    assert values(damage(stored)) == values(None) != values(stored)
    assert "starting table" in caplog.text


def test_objectives_without_results_add_nothing_to_the_stored_table():
    episodes = [Episode((Outcome("o0-low", 4, (1, 0)),))]
    assert len(train(chain(71), SETTINGS, episodes)) < 1.05 * len(train(chain(1), SETTINGS, episodes))
