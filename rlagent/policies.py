"""The way in: load a policy, train its table, and seed its choices."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from random import Random

from .bands import Bands
from .base import BasePolicy
from .contract import Episode, Policy, Settings
from .course import Course
from .fitting import fit
from .qpolicy import QLearning
from .table import Table, UnreadableTable, learn_table, starting_table

POLICIES: Mapping[str, type[BasePolicy]] = {"q-learning": QLearning, "bands": Bands}


def load(course: Course, settings: Settings, stored: bytes | None) -> Policy:
    """The policy that the settings name, on a table from any release of the course, or on the starting table."""
    table = starting_table(settings) if stored is None else Table.loads(stored)
    return POLICIES[settings.policy](course, settings, table)


def train(course: Course, settings: Settings, episodes: Sequence[Episode], previous: bytes | None = None) -> bytes:
    """A table that every policy can load. The same arguments give the same bytes; `previous` only saves time."""
    warm = None
    if previous is not None:
        with suppress(UnreadableTable):
            warm = Table.loads(previous).model
    return learn_table(course, settings, fit(course, episodes, warm)).dumps()


def seeded(enrolment: int, step: int) -> Random:
    """The same learner at the same step gets the same choice, in any process."""
    return Random(f"{enrolment}/{step}")
