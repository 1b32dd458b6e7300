"""The fitting's derivatives are written out by hand, so they are checked against differences."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from rlagent.contract import Episode, Outcome, Settings
from rlagent.fitting import fit
from rlagent.gradients import OWN, Pass
from rlagent.log import read
from rlagent.model import PRIOR_MEAN, Model, ModuleFit, Shared
from rlagent.policies import load
from rlagent.qlearning import importance

from .support import COURSE, after

NUDGE = 1e-6


def random_outcome(rng):
    module = rng.choice(list(COURSE.module.values()))
    scores = tuple(rng.choice([0, 0.5, 1]) for _ in range(module.questions))
    return Outcome(module.id, 5, scores, ("off-by-one",) * rng.randint(0, 1), finished=rng.random() < 0.9)


RNG = Random(0)
EPISODES = [Episode(tuple(random_outcome(RNG) for _ in range(12))) for _ in range(10)]
LOG = read(COURSE, EPISODES)
MODEL = Model(
    Shared(PRIOR_MEAN + np.random.default_rng(0).normal(0, 0.2, len(PRIOR_MEAN))),
    {"a": 0.3},
    {module: ModuleFit(opinion=RNG.gauss(0, 1)) for module in COURSE.module},
)


def over(model):
    runs = len(LOG.learner)
    return Pass(COURSE, LOG, model, np.linspace(-1, 1, runs), LOG.position, np.linspace(1, 0.4, runs))


def slope(**changes):
    return (over(replace(MODEL, **changes)).log_likelihood - over(MODEL).log_likelihood) / NUDGE


def test_the_gradient_of_each_shared_parameter():
    slopes = [slope(shared=Shared(MODEL.shared.vector + NUDGE * unit)) for unit in np.eye(len(PRIOR_MEAN))]
    assert over(MODEL).gradients().shared.sum(0) == pytest.approx(slopes, abs=1e-3)


def test_the_gradient_of_an_objectives_start():
    found = over(MODEL).gradients().start[LOG.objective == 0].sum()
    assert found == pytest.approx(slope(starts={"a": 0.3 + NUDGE}), abs=1e-3)


@pytest.mark.parametrize("module", ["a-remedy", "b-high"])
def test_the_gradients_of_a_modules_own_parameters(module):
    slopes = [slope(modules=MODEL.modules | {module: MODEL.modules[module]._replace(**{n: NUDGE})}) for n in OWN]
    visits = LOG.module == list(COURSE.module).index(module)
    assert over(MODEL).gradients().own[:, visits].sum(1) == pytest.approx(slopes, abs=1e-3)


def test_tracing_a_learner_agrees_with_the_pass_that_fits_them():
    outcomes = tuple(o for e in EPISODES for o in e.outcomes if o.module.startswith("a-"))[:8]
    traced = after(COURSE, load(COURSE, Settings(), None), *outcomes).records["a"]
    fitted = Pass(COURSE, read(COURSE, [Episode(outcomes)]), Model(), np.zeros(1), np.zeros(1), np.ones(1))
    assert traced.surprise == pytest.approx(fitted.surprise[0], abs=0.05)


def test_helpfulness_tells_modules_apart_where_answers_cannot():
    opinions = (Outcome("a-video", 5, helpfulness=9), Outcome("a-remedy", 5, helpfulness=2))
    model = fit(COURSE, [Episode(opinions)] * 10)
    assert model.effect(COURSE.module["a-video"]) > 0 > model.effect(COURSE.module["a-remedy"])


def test_a_prerequisite_counts_for_more_only_where_it_speeds_up_what_follows():
    def importances(is_needed):
        episodes = []
        for n in range(80):
            knows, other = n % 2, n // 2 % 2
            learns = knows if is_needed else other
            visits = [("c-medium", 1 - knows)] * 3 + [("a-medium", knows)] * 3
            visits += [("b-medium", 0.25 + 0.18 * step * learns) for step in range(5)]
            episodes.append(Episode(tuple(Outcome(module, 5, (score,) * 4) for module, score in visits)))
        model = fit(COURSE, episodes)
        return [importance(COURSE, model, objective) for objective in COURSE.objectives]

    needed, *others = importances(is_needed=True)
    assert importances(is_needed=False)[0] < 1.1 < 1.3 < needed
    assert others == [1, 1]
