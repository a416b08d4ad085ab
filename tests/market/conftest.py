import pytest

from tests.kit.market import MockMarket


@pytest.fixture
def market(project, server, hook):
    project.configure(channels={"hook": hook.channel})
    return MockMarket(project, server)


@pytest.fixture
def any_market(any_project, server, hook):
    any_project.configure(channels={"hook": hook.channel})
    return MockMarket(any_project, server)
