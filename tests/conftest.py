import pytest
from django.test import Client

from courses.accounts.models import User
from courses.adaptation import episodes
from courses.design import releases
from courses.design.actions import import_document
from courses.study import policies

from .sample import sample_document

pytest_plugins = ["tests.browser", "tests.no_skips", "tests.services"]


@pytest.fixture(autouse=True)
def forget_cached_rows():
    """Ids come round again after a rollback, which never happens to a real site."""
    yield
    releases.published.clear()
    releases.questions.clear()
    policies.loader.cache_clear()
    policies.table.cache_clear()
    policies.ruled.cache_clear()
    episodes.forget()


def person(name, **fields):
    return User.objects.create_user(name, f"{name}@example.org", "a long password", name=name.title(), **fields)


def client_of(user, **options):
    client = Client(**options)
    client.force_login(user)
    return client


@pytest.fixture
def owner(db):
    return person("owner", is_instructor=True)


@pytest.fixture
def learner(db):
    return person("learner")


@pytest.fixture
def outsider(db):
    """The instructor of another course."""
    user = person("outsider", is_instructor=True)
    import_document(sample_document(slug="other", title="Another course"), owner=user, publish=True)
    return user


@pytest.fixture
def course(owner):
    return import_document(sample_document(), owner=owner, publish=True)
