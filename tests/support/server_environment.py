"""Keeps tests away from the real data and from the settings in the developer's shell.

pytest-django loads the settings before any conftest.py, so pyproject.toml loads this earlier still.
"""

import atexit
import os
import shutil
import tempfile

_SETTINGS = ["DATABASE_URL", "REDIS_URL", "SECRET_KEY", "ALLOWED_HOSTS", "TIME_ZONE", "RATE_LIMITS"]

for name in _SETTINGS:
    os.environ.pop(name, None)

os.environ["BLACKJACK_DATA_DIR"] = tempfile.mkdtemp(prefix="blackjack-tests-")
atexit.register(shutil.rmtree, os.environ["BLACKJACK_DATA_DIR"], ignore_errors=True)
