"""How long each fault shows, with one table's two players on two real servers.

python -m tests.benchmarks.faults
"""

import json
import random
import statistics
import sys
import time
from collections import defaultdict
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.promises import verdict
from tests.cluster.cluster import Cluster, refusal_so_far, shared_settings
from tests.support import services
from tests.support.guest import Guest
from tests.support.markup import Markup
from tests.support.server import Server

# Short, and long enough for anything that backs off to have done so.
OUTAGE_SECONDS = (1, 8, 20)
MOVES = 8


class Bench:
    def __init__(self, cluster, new_guest):
        self.cluster = cluster
        self.seconds = defaultdict(list)
        self.bounds = {}
        self._new_guest = new_guest
        self.new_table()

    def new_table(self):
        self.pobi, self.jason = self.cluster.seat_two(self._new_guest)
        self.pobi.refresh()

    @contextmanager
    def timing(self, name, bound):
        began = time.perf_counter()
        yield
        self.seconds[name].append(time.perf_counter() - began)
        self.bounds[name] = bound

    def move(self):
        """Whoever may act does. Gives the refusal, or None once both players have the frame."""
        for mover, other in [(self.pobi, self.jason), (self.jason, self.pobi)]:
            if form := mover.latest.form("bet") or mover.latest.form("stay"):
                mover.socket.send(json.dumps(form | {"amount": "1"}))
                if refusal := refusal_so_far(mover):
                    return refusal
                while other.latest.version < mover.latest.version:
                    other.receive()
                return None
        raise AssertionError("Nobody may act.")

    def time_moves(self, name):
        for _ in range(MOVES):
            time.sleep(random.random())  # So as to meet the once-a-second comparison at any point.
            with self.timing(name, 3):
                assert self.move() is None


def redis_faults(bench, redis):
    bench.time_moves("A move, all well")
    redis.stop()
    bench.time_moves("A move, Redis stopped")
    redis.start()
    bench.time_moves("A move, Redis just started")
    with redis.frozen():
        bench.time_moves("A move, Redis frozen")
    time.sleep(5)
    bench.time_moves("A move, 5 s after Redis thawed")


def postgresql_faults(bench, postgresql):
    for seconds in OUTAGE_SECONDS:
        postgresql.stop()
        ends = time.monotonic() + seconds
        while time.monotonic() < ends:
            with bench.timing("Try again, to a move", 3):
                assert bench.move() == "try-again"
            with bench.timing("Try again, to a page", 3):
                assert bench.jason.request("/").refusal_code == "try-again"
            with bench.timing("Try again, to a new socket", 3):
                assert Markup(bench.jason.dial().recv()).refusal_code == "try-again"
            time.sleep(0.3)
        postgresql.start()
        with bench.timing("From PostgreSQL's return to a move seen by both", 5):
            while bench.move():
                time.sleep(0.02)


def restarts(bench, redis):
    cluster = bench.cluster
    for server in cluster.servers:
        with bench.timing("SIGTERM to exit, one server", 5):
            assert server.stop() == 0
        server.start()
    bench.new_table()
    with redis.frozen(), bench.timing("SIGTERM to exit, Redis frozen", 5):
        assert cluster.first.stop() == 0
    cluster.first.args = ["--workers", "2"]
    for _ in range(2):
        cluster.start()
        bench.new_table()
        with bench.timing("SIGTERM to exit, --workers 2", 5):
            assert cluster.first.stop() == 0


def main():
    with ExitStack() as stack:
        postgresql = stack.enter_context(services.postgresql(durable=True))
        redis = stack.enter_context(services.redis())
        env = shared_settings(postgresql.url, redis)
        servers = [
            Server(Path(stack.enter_context(TemporaryDirectory())), env=env) for _ in range(2)
        ]
        for server in servers:
            stack.callback(server.kill)
        cluster = Cluster(*servers).start()
        bench = Bench(cluster, lambda server: stack.enter_context(closing(Guest(server))))
        redis_faults(bench, redis)
        postgresql_faults(bench, postgresql)
        restarts(bench, redis)
        logs = "".join(server.log for server in servers)

    promises = {"No traceback in either log": "Traceback" not in logs}
    print(f"{'Seconds':50} count  median  longest")
    for name, seconds in bench.seconds.items():
        print(f"{name:50} {len(seconds):5} {statistics.median(seconds):7.3f} {max(seconds):8.3f}")
        promises[f"{name}: within {bench.bounds[name]} s"] = max(seconds) <= bench.bounds[name]
    return verdict(promises)


if __name__ == "__main__":
    sys.exit(main())
