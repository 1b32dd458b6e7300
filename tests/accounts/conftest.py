import pytest


@pytest.fixture
def with_mail(settings):
    settings.SENDS_MAIL = True


@pytest.fixture
def without_mail(settings):
    settings.SENDS_MAIL = False
