"""PostgreSQL and Redis go away and come back. `tests/benchmarks/faults.py` times the same."""

import json

from tests.fleet.trips import APPLICATION
from tests.support.markup import Markup
from tests.support.server import wait_until

from .cluster import both_have_a_turn, deal_until, refusal_so_far


def check_that_chat_crosses(speaker, listener, text):
    speaker.socket.send(json.dumps({"action": "chat", "text": text}))
    while not any(line.endswith(text) for line in listener.receive().chat):
        pass


def check_that_a_move_crosses(mover, watcher):
    seen = mover.act("add_bot").version
    assert watcher.until(lambda table: table.version >= seen).names == mover.latest.names


def wait_for_both_to_log(cluster, line):
    wait_until(lambda: all(line in server.log for server in cluster.servers))


def test_play_goes_on_while_redis_is_stopped_and_the_relay_returns(cluster, redis, new_guest):
    pobi, jason = cluster.seat_two(new_guest)
    redis.stop()
    check_that_a_move_crosses(pobi, jason)
    check_that_chat_crosses(jason, pobi, "still here")
    wait_for_both_to_log(cluster, "Redis is unavailable")

    redis.start()
    wait_for_both_to_log(cluster, "Redis is back")
    check_that_a_move_crosses(pobi, jason)
    assert [server.log.count("Redis is unavailable") for server in cluster.servers] == [1, 1]


def test_play_goes_on_while_redis_is_frozen(cluster, redis, new_guest):
    pobi, jason = cluster.seat_two(new_guest)
    with redis.frozen():
        check_that_a_move_crosses(pobi, jason)
        wait_for_both_to_log(cluster, "Redis is unavailable")
        check_that_a_move_crosses(pobi, jason)
    wait_for_both_to_log(cluster, "Redis is back")


def test_while_postgresql_is_down_all_are_told_to_try_again(cluster, postgresql, new_guest):
    pobi, jason = cluster.seat_two(new_guest)
    before = deal_until(both_have_a_turn, pobi, jason)
    stay = before.form("stay")
    postgresql.stop()

    for _ in range(20):
        assert pobi.send(stay).refusal_code == "try-again"
    assert Markup(jason.dial().recv()).refusal_code == "try-again"
    for path, fields in [
        (f"/t/{pobi.code}/", stay),
        ("/tables/", {}),
        ("/fleet/book/", APPLICATION),
    ]:
        page = pobi.request(path, fields | {"csrfmiddlewaretoken": stay["csrfmiddlewaretoken"]})
        assert (page.status, page.refusal_code) == (503, "try-again")
    jason.language = "ko"
    assert "다시" in jason.request("/").refusal.text
    assert [server.get("/healthz").status for server in cluster.servers] == [503, 503]

    postgresql.start()
    wait_for_both_to_log(cluster, "PostgreSQL is back")
    # The same sockets, and the same form.
    pobi.socket.send(json.dumps(stay))
    assert refusal_so_far(pobi) is None
    assert jason.until(lambda table: table.on_turn == ["jason"]).round == before.round
    assert [server.log.count("PostgreSQL is unavailable") for server in cluster.servers] == [1, 1]


def test_no_page_is_handed_a_connection_that_postgresql_has_dropped(cluster):
    for server in cluster.servers:
        assert server.get("/").status == 200
    cluster.sql(
        "SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity"
        " WHERE datname = current_database() AND pid <> pg_backend_pid()"
    )
    assert [server.get("/").status for server in cluster.servers * 5] == [200] * 10
