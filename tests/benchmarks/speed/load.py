"""Drives the load generator in `node/`, and adds the processor time to what it measures."""

import hashlib
import json
import os
import select
import shutil
import subprocess
import time
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from . import machine
from .machine import BenchmarkError

_SOURCES = Path(__file__).with_name("node")
# The generator reports a stall itself. This is for when it hangs too.
_PATIENCE_SECONDS = 300


@dataclass
class Run:
    """One timed stretch. Latencies are in milliseconds, and shares are of one core."""

    seconds: float
    to_last_player: list
    to_last_socket: list
    frame_bytes: float
    pings: int
    server_seconds: float
    server_share: float
    load_share: float
    other_share: float
    tables_opened: int = 0

    @property
    def rate(self):
        return len(self.to_last_player) / self.seconds

    @property
    def cpu_milliseconds_an_action(self):
        return self.server_seconds * 1000 / len(self.to_last_player)


class Load:
    """The commands are those of `node/load.js`. `server.process` is what gets measured."""

    def __init__(self, process, server):
        self.server = server
        self._process = process

    def ask(self, command, **options):
        if self._process.poll() is None:
            self._process.stdin.write(json.dumps({"command": command, **options}).encode() + b"\n")
            self._process.stdin.flush()
        patience = _PATIENCE_SECONDS + options.get("seconds", 0)
        answered, _, _ = select.select([self._process.stdout], [], [], patience)
        if not (answered and (answer := self._process.stdout.readline())):
            log = self.server.log[-3000:]
            raise BenchmarkError(f"The load failed in `{command}`. The server's log ends:\n{log}")
        return json.loads(answer)

    def measure(self, command, **options):
        before = self._clocks()
        answer = self.ask(command, **options)
        wall, server, load, busy = (b - a for a, b in zip(before, self._clocks(), strict=True))
        return Run(
            **answer,
            server_seconds=server,
            server_share=server / wall,
            load_share=load / wall,
            other_share=max(0, busy - server - load) / wall,
        )

    def _clocks(self):
        used = map(machine.cpu_seconds, [self.server.process, self._process])
        return [time.monotonic(), *used, machine.busy_seconds()]


@contextmanager
def load_on(kind, server):
    command = node_command("load.js", kind, server.port)
    with machine.running(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        yield Load(process, server)


def node_command(script, *arguments):
    return ["node", str(_installed() / script), *map(str, arguments)]


@cache
def _installed():
    """A copy of the scripts beside their npm packages, in the user's cache folder."""
    if not (shutil.which("node") and shutil.which("npm")):
        raise BenchmarkError("The benchmark needs Node.js 20 or later, with npm.")
    pins = hashlib.sha256((_SOURCES / "package.json").read_bytes()).hexdigest()[:12]
    caches = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    folder = shutil.copytree(_SOURCES, caches / "blackjack-speed" / pins, dirs_exist_ok=True)
    if not (done := folder / "installed").exists():
        flags = ["--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund"]
        install = ["npm", "install", "--loglevel=error", *flags]
        if subprocess.run(install, cwd=folder, timeout=_PATIENCE_SECONDS).returncode:
            raise BenchmarkError(f"npm could not install the packages into {folder}.")
        done.touch()
    return folder
