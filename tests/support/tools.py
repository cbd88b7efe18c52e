"""Programs that some tests need, and what happens where one is missing."""

import os
import shutil

import pytest


def missing(tool, *, install):
    """Skips the test on a developer's machine. In CI a skip would hide a gap, so it fails."""
    message = f"This test needs {tool}. To install it: {install}"
    if os.environ.get("CI", "").lower() == "true":
        pytest.fail(message, pytrace=False)
    pytest.skip(message)


def require_program(*names, install):
    """The path of the first of these programs that is installed."""
    for name in names:
        if path := shutil.which(name):
            return path
    return missing(names[0], install=install)
