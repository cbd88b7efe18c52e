import pytest

from games.services import sql
from tests.games import decks
from tests.support.markup import Markup


@pytest.mark.django_db
def test_an_error_while_settling_fails_that_action_alone(client, stack_deck, monkeypatch, caplog):
    stack_deck(decks.WINS)
    url = client.post("/tables/", {"names": "pobi"}).url
    client.post(url, Markup(client.get(url).content).form("bet") | {"amount": "10"})
    stay = Markup(client.get(url).content).form("stay")

    with monkeypatch.context() as broken:
        broken.setattr(sql, "insert", lambda _: 1 / 0)
        failed = client.post(url, stay)
    page = Markup(failed.content)
    assert (failed.status_code, page.refusal_code, page.on_turn) == (503, "try-again", ["pobi"])
    assert "ZeroDivisionError" in caplog.text
    assert "ZeroDivisionError" not in page.html

    assert Markup(client.post(url, stay, follow=True).content).chips("pobi") == 100010
