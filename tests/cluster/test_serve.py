"""`serve --workers`, and separate servers that start together."""

import re
import signal
from contextlib import suppress
from functools import partial

import psutil
import pytest

from tests.support.server import Server, wait_until

from .cluster import Cluster, together


def workers_of(site):
    """The children that hold the listening socket, and so not multiprocessing's own helper."""
    workers = set()
    for child in psutil.Process(site.process.pid).children():
        with suppress(psutil.Error):
            if any(held.laddr.port == site.port for held in child.net_connections()):
                workers.add(child)
    return workers


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def site(new_server, site_settings):
    started = new_server(args=["--workers", "2"], env=site_settings)
    wait_until(lambda: len(workers_of(started)) == 2)
    return started


def test_workers_share_a_table_and_a_dead_one_is_replaced(site, new_guest):
    first, second = workers_of(site)
    # A suspended worker accepts nothing, so each guest's socket goes to the other one.
    guests = []
    for resting in (second, first):
        resting.suspend()
        guest = new_guest(site)
        guests.append(guest.join(guests[0].code, "jason") if guests else guest.open_table("pobi"))
        resting.resume()
    pobi, jason = guests
    assert pobi.until(lambda table: len(table.names) == 2).names == ["pobi", "jason"]

    first.kill()
    wait_until(lambda: len(workers_of(site) - {first}) == 2)
    assert second in workers_of(site)
    pobi.connect()
    pobi.act("bet", amount="100")
    jason.until(lambda table: table.seat("pobi").has_attr("data-bet"))
    assert f"Worker {first.pid} ended" in site.log
    assert site.log.count("/accounts/setup/") == 1


@pytest.mark.parametrize("ending", ["SIGTERM", "SIGINT", "SIGKILL"])
def test_however_the_parent_ends_it_leaves_no_worker(site, ending):
    children = psutil.Process(site.process.pid).children()
    site.process.send_signal(getattr(signal, ending))

    assert site.process.wait(60) == (-signal.SIGKILL if ending == "SIGKILL" else 0)
    wait_until(lambda: all(map(has_ended, children)))
    assert "Traceback" not in site.log


def test_what_lan_works_out_reaches_the_workers(new_server, site_settings, new_guest):
    site = new_server(args=["--workers", "2", "--lan"], env=site_settings)
    if not (shared := re.search(r"Friends on your network open (http://(\S+))/", site.log)):
        pytest.skip("This machine is on no network.")

    assert site.get("/", {"Host": shared[2]}).status == 200
    pobi = new_guest(site).open_table("pobi")
    assert pobi.latest.table.select_one("[data-address]").text == f"{shared[1]}/t/{pobi.code}/"


def test_servers_that_start_together_on_an_empty_database_all_serve(
    new_server, postgresql, site_settings, new_guest
):
    env = site_settings | {"DATABASE_URL": postgresql.new_database()}
    servers = together(*[partial(new_server, env=env)] * 2)

    pobi, _ = Cluster(*servers).seat_two(new_guest)
    assert pobi.refresh().names == ["pobi", "jason"]


@pytest.mark.parametrize(
    ("given", "named"), [("DATABASE_URL", "REDIS_URL"), ("REDIS_URL", "DATABASE_URL")]
)
def test_workers_with_one_service_are_refused_for_the_other(tmp_path, site_settings, given, named):
    site = Server(tmp_path, env={given: site_settings[given]})
    result = site.manage("serve", "--workers", "2", "--port", "0", check=False)

    assert result.returncode == 1
    assert named in result.stderr
    assert given not in result.stderr


def test_a_database_that_refuses_stops_the_start_with_its_reason(tmp_path, postgresql):
    site = Server(tmp_path, env={"DATABASE_URL": postgresql.start().url + "_misspelt"})
    result = site.manage("serve", "--port", "0", check=False)

    assert result.returncode == 1
    assert '"postgres_misspelt" does not exist' in result.stderr
    assert "Traceback" not in result.stderr
