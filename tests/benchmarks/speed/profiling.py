"""Records the site with py-spy."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from . import machine

_FORMATS = {".svg": "flamegraph", ".json": "speedscope"}


def find_py_spy():
    return shutil.which("py-spy", path=f"{Path(sys.executable).parent}:{os.environ['PATH']}")


@contextmanager
def recording(process, file):
    command = [find_py_spy(), "record", "--pid", str(process.pid), "--output", str(file)]
    # Pausing the server from another core for each sample would change what is sampled.
    command += ["--subprocesses", "--nonblocking", "--rate", "250"]
    command += ["--format", _FORMATS.get(file.suffix, "raw")]
    with machine.running(command, stdout=subprocess.DEVNULL) as spy:
        yield
        spy.send_signal(signal.SIGINT)
        if spy.wait(60):
            raise machine.BenchmarkError("py-spy failed. It needs the right to trace a process.")
