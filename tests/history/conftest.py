import pytest
from django.urls import reverse

from tests.games.conftest import stack_deck, table  # noqa: F401
from tests.support.markup import Markup


@pytest.fixture
def read(client):
    """`read(table, "round", 3, step=2)` is that page, parsed."""

    def get(driver, route, *arguments, **query):
        response = client.get(reverse(f"games:{route}", args=[driver.code, *arguments]), query)
        assert response.status_code == 200
        return Markup(response.content).soup

    return get
