"""The Q-learning policy: look each module up in the table, and take the best or one nearly as good."""

from __future__ import annotations

from random import Random

import numpy as np

from . import remedies
from .base import BasePolicy, Pick
from .course import Module, Objective
from .progress import Record
from .qlearning import PRICE
from .states import HELD_BINS, between, cells, lesson_read, repeat_bin
from .tracing import Estimate

NEAR_BEST = 0.3  # the most that exploring may be expected to waste, in typical modules


class QLearning(BasePolicy):
    def pick(self, objective: Objective, record: Record, estimate: Estimate, offers: list[Module], rng: Random) -> Pick:
        values = self.values(objective, record, estimate, offers)
        best = max(offers, key=lambda module: values[module.id])
        floor = values[best.id] - NEAR_BEST * PRICE[self.settings.pace]
        # The assessment is never given, or held back, for the sake of an experiment.
        near = [m for m in offers if m is not best and values[m.id] >= floor and m.kind != "assessment"]
        exploration = self.settings.exploration if near and best.kind != "assessment" else 0.0
        share = exploration / (len(near) + 1)
        if exploration and (draw := rng.random()) < share * len(near):
            return Pick(near[min(int(draw / share), len(near) - 1)], share, values, explored=True)
        return Pick(best, 1 - share * len(near), values)

    def values(
        self, objective: Objective, record: Record, estimate: Estimate, offers: list[Module]
    ) -> dict[str, float]:
        table, read = self.table, int(lesson_read(objective, record.finished))
        cell, weight = cells(np.array(estimate.skill), np.array(estimate.doubt))
        rows = np.array([table.advantage(m)[read, repeat_bin(record.finished.get(m.id, 0))] for m in offers])
        values = ((rows + table.state_value(objective)[read]).take(cell, 1) @ weight).tolist()
        for name, chance in estimate.held.items():
            below, share = between(np.array(chance), HELD_BINS)
            costs = (table.remedies[:, below] * (1 - share) + table.remedies[:, below + 1] * share).tolist()
            values = [value + costs[self._remedy(m, name)] for m, value in zip(offers, values, strict=True)]
        return {module.id: round(value, 5) for module, value in zip(offers, values, strict=True)}

    def _remedy(self, module: Module, misconception: str) -> int:
        if module.treats == misconception:
            return remedies.treating(self.table.model.cure(module))
        return (
            remedies.TEST if module.kind == "assessment" else remedies.PRACTISE if module.questions else remedies.READ
        )
