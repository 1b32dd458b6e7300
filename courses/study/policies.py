"""The policy that a course is using, held once a process."""

from functools import lru_cache

from courses.design.releases import published
from rlagent import policies
from rlagent.contract import Policy, Settings

from .models import Agent, StoredPolicy


def in_use(agent: Agent, release_id: int) -> Policy:
    return load(agent.pk, agent.version, release_id, agent.settings)


@lru_cache(maxsize=32)
def load(agent_id: int, version: int, release_id: int, settings: Settings) -> Policy:
    return policies.load(published.one(release_id).course, settings, table(agent_id, version, settings.policy))


@lru_cache(maxsize=8)
def table(agent_id: int, version: int, policy: str) -> bytes | None:
    # A table that another kind of policy stored is no use to this one, which starts afresh until it is trained.
    rows = StoredPolicy.objects.filter(agent=agent_id, version=version, settings__policy=policy)
    stored = rows.values_list("table", flat=True).first() if version else None
    return None if stored is None else bytes(stored)
