"""The blocks of docs/operating.md, so that tests run what a host would paste."""

import os
import re
import subprocess

from tests.support.server import PROJECT
from tests.support.tools import require_program

_PAGE = (PROJECT / "docs" / "operating.md").read_text(encoding="utf-8")


def block(opening):
    blocks = re.findall(r"^```\w*\n(.*?)^```$", _PAGE, re.MULTILINE | re.DOTALL)
    [found] = [text for text in blocks if text.startswith(opening)]
    return found


def public_settings():
    """Those of the service's script, less the data folder, which each test has its own of."""
    exported = dict(re.findall(r"^export (\w+)=(\S+)$", block("#!/bin/sh"), re.MULTILINE))
    del exported["BLACKJACK_DATA_DIR"]
    return exported


def run(opening, **variables):
    shell = require_program("sh", install="use Linux or macOS")
    env = os.environ | {name: str(value) for name, value in variables.items()}
    done = subprocess.run([shell, "-c", block(opening)], env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
