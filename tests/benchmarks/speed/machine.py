"""Cores, child processes, and what they use. Pinning needs Linux."""

import os
import statistics
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress

import psutil

_CORES = sorted(os.sched_getaffinity(0))
LOAD_CORE = _CORES[-1]


class BenchmarkError(Exception):
    """The run is void, and the message says why."""


def prepare():
    """Moves this process, and so whatever it starts, to the load's core."""
    if len(_CORES) < 2:
        raise BenchmarkError("The benchmark needs two cores: the server's and the load's.")
    os.sched_setaffinity(0, {LOAD_CORE})
    this = psutil.Process()
    _, most_files = this.rlimit(psutil.RLIMIT_NOFILE)
    this.rlimit(psutil.RLIMIT_NOFILE, (most_files, most_files))


def server_cores(workers):
    """One for each worker, as far as they go."""
    return _CORES[:-1][:workers]


@contextmanager
def on_server_cores(workers=1):
    """A process started inside inherits them, for all its threads and children."""
    os.sched_setaffinity(0, server_cores(workers))
    try:
        yield
    finally:
        os.sched_setaffinity(0, {LOAD_CORE})


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def cpu_seconds(process):
    return _family_total(process, lambda member: sum(member.cpu_times()[:2]))


def resident_bytes(process):
    return _family_total(process, lambda member: member.memory_info().rss)


def busy_seconds():
    """Of everything on these cores, with what a hypervisor took from them."""
    cores = psutil.cpu_times(percpu=True)
    kinds = ["user", "nice", "system", "irq", "softirq", "steal"]
    return sum(getattr(cores[core], kind) for core in _CORES for kind in kinds)


def sync_milliseconds():
    """What a durable write costs where the database will be. On a RAM disk it is free."""
    samples = []
    with tempfile.TemporaryFile(buffering=0) as file:
        for _ in range(50):
            started = time.perf_counter()
            file.write(bytes(4096))
            os.fdatasync(file.fileno())
            samples.append(time.perf_counter() - started)
    return statistics.median(samples) * 1000


def _family_total(process, measure):
    parent = psutil.Process(process.pid)
    total = measure(parent)
    for child in parent.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            total += measure(child)
    return total
