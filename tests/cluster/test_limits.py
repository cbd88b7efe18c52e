"""Requests go to the two servers at once, and the last ones allowed are given out once."""

from functools import partial

import pytest

from blackjack_site.staff.attempts import AT_ONE_NAME
from fleet.views.booking import BOOKINGS
from games.views.lobby import NEW_TABLES
from tests.fleet.trips import APPLICATION

from .cluster import together


@pytest.fixture(scope="module", autouse=True)
def _with_limits(_cluster):
    def switch(value):
        for server in _cluster.servers:
            server.kill()
            server.env["RATE_LIMITS"] = value

    switch("on")
    yield
    switch("off")


@pytest.mark.parametrize(
    ("limit", "path", "fields"),
    [
        (AT_ONE_NAME, "/accounts/login/", {"username": "clerk", "password": "a wrong guess"}),
        (BOOKINGS, "/fleet/book/", APPLICATION),
        (NEW_TABLES, "/tables/", {}),
    ],
    ids=["sign-ins", "bookings", "new tables"],
)
def test_a_limit_is_shared_by_the_servers(cluster, new_guest, limit, path, fields):
    cluster.sql("DELETE FROM blackjack_site_tally")
    assert new_guest(cluster.first).post(path, **fields).status == 200
    cluster.sql("UPDATE blackjack_site_tally SET uses = %s", limit.most - 3)

    posts = [partial(new_guest(server).post, path, **fields) for server in cluster.servers * 4]
    statuses = [page.status for page in together(*posts)]

    assert statuses.count(429) == 5
    assert set(statuses) <= {200, 409, 429}
