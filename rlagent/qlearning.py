"""Dyna-Q with expected backups: the Q-learning update, replayed from the fitted model in every state."""

from __future__ import annotations

from math import comb
from typing import NamedTuple

import numpy as np

from . import dynamics
from .contract import Pace, Settings
from .course import Module, Objective
from .dynamics import KNOWLEDGE, SKILL
from .model import Array, Model
from .states import CELLS, REPEATS, cells, typical_beliefs
from .tracing import MAX_ANSWERS

PRICE: dict[Pace, float] = {"brisk": 0.06, "steady": 0.035, "thorough": 0.018}  # mastery that a typical module must add
PASS_REWARD = 0.3  # without it, any discount would make putting the assessment off look good
SWEEPS = 60
OPTIMISM = 5.0  # standard deviations of a module's effect, for each unit of exploration
PRACTICE_ANSWERS = 6  # more than this tell the table little more


class Values(NamedTuple):
    state: Array  # [lesson read, cell]
    advantage: Array  # [module, lesson read, repeats, cell]


class Replay(NamedTuple):
    """What the model expects of one module."""

    reward: Array  # [repeats, cell]
    moves: Array  # [repeats, cell, next cell]; what is missing from a row is the chance of passing


def replay(model: Model, objective: Objective, module: Module, settings: Settings) -> Replay:
    shared, traits, beliefs = model.shared, model.traits(objective, module), typical_beliefs()
    assessment = module.kind == "assessment"
    count = min(module.questions, MAX_ANSWERS if assessment else PRACTICE_ANSWERS)
    right = np.arange(count + 1)[:, None]
    p = dynamics.chance_right(shared, np.array([traits.difficulty]))[1][0, 0]
    scores = np.array([[comb(count, k)] for k in range(count + 1)]) * p**right * (1 - p) ** (count - right)

    # A little-tried module is given the benefit of the doubt, so that it gets tried.
    hope = 0.0 if assessment else min(OPTIMISM * settings.exploration, 2.0) * model.fit(module).effect_sd
    manner = np.full(len(REPEATS), traits.manner)
    log_dose = dynamics.dose(shared, np.array(traits.log_dose + hope), manner, REPEATS, np.zeros(1))
    suits = dynamics.suitability(shared, manner[:1], np.array([traits.difficulty]))
    grown = dynamics.growth(shared, log_dose, suits).apply(np.tile(np.eye(len(SKILL)), (len(REPEATS), 1, 1)))

    chance = scores @ beliefs.T + 1e-30  # [score, cell]
    skill, square = ((scores * (grown @ KNOWLEDGE**power)[:, None]) @ beliefs.T / chance for power in (1, 2))
    skill = np.clip(skill, 1e-6, 1 - 1e-6)
    reward = (skill * chance).sum(1) - beliefs @ KNOWLEDGE - PRICE[settings.pace] * traits.length
    if assessment:
        passes = 10 * right + count / 2 >= objective.pass_rating * count
        reward += PASS_REWARD * (chance * passes).sum(0)
        chance = chance * ~passes
    cell, weight = cells(skill, (square - skill**2) / (skill * (1 - skill)))
    origin = np.arange(len(REPEATS) * CELLS).reshape(len(REPEATS), 1, CELLS) * CELLS
    moves = np.bincount((origin + cell).ravel(), (weight * chance).ravel(), len(REPEATS) * CELLS**2)
    return Replay(reward, moves.reshape(len(REPEATS), CELLS, CELLS).astype(np.float32))


def learn(model: Model, objective: Objective, settings: Settings, initial: Array) -> Values:
    """Q <- Q + rate * (reward + discount * E[max Q'] - Q), from `initial` [module, lesson read, repeats, cell]."""
    replays = [replay(model, objective, module, settings) for module in objective.modules]
    reward, moves = np.stack([r.reward for r in replays]), np.stack([r.moves for r in replays])
    lesson, extra, test = (
        np.array([m.kind == k for m in objective.modules]) for k in ("lesson", "extra", "assessment")
    )
    # A state cannot hold every module's count, so later steps assume that all but an unread lesson were done once.
    later = np.stack([np.where(lesson, 0, 1), np.where(lesson | extra, 2, 1)], axis=1)
    modules, read = np.arange(len(replays))[:, None], np.arange(2)
    read_next = np.maximum(read, lesson[:, None])
    retake = test & ~test.all()
    # Setting the objective aside is always a way out, which bounds the value of a hopeless state.
    give_up = -20 * PRICE[settings.pace]

    later_reward, later_moves = reward[modules, later], moves[modules, later]
    q = initial[modules, read, later]
    mean_next = np.zeros_like(q)
    for _ in range(SWEEPS):
        best, best_study = (np.maximum(among.max(0), give_up) for among in (q, q[~retake]))
        following = np.where(retake[:, None, None], best_study[read_next], best[read_next])
        expected = (later_moves @ following.astype(np.float32)[..., None])[..., 0]
        q = q + settings.learning_rate * (later_reward + settings.discount * expected - q)
        mean_next += settings.learning_rate * (following - mean_next)
    # The update is linear, so all those sweeps reach the other repeat counts in one step.
    kept = (1 - settings.learning_rate) ** SWEEPS
    expected = (moves[:, None] @ mean_next.astype(np.float32)[:, :, None, :, None])[..., 0]
    full = kept * initial + (1 - kept) * reward[:, None] + settings.discount * expected
    state = q.max(0)
    return Values(state, full - state[:, None])
