"""run.py, in a tiny project of its own, so that nothing is downloaded."""

import ast
import os
import shutil
import subprocess
import sys

import pytest

from tests.support.server import PROJECT


@pytest.fixture
def checkout(tmp_path):
    folder = tmp_path / "my 블랙잭"
    folder.mkdir()
    shutil.copy(PROJECT / "run.py", folder)
    (folder / "requirements.txt").write_text("pip\n")
    (folder / "pyproject.toml").write_text('[dependency-groups]\ntest = ["pip==0"]\n')
    (folder / "manage.py").write_text("import sys; print(*sys.argv[1:]); sys.exit(7)")
    return folder


def python(*arguments):
    command = [sys.executable, *arguments]
    offline = os.environ | {"PIP_NO_INDEX": "1"}
    return subprocess.run(command, env=offline, capture_output=True, text=True, errors="replace")


def test_it_mends_a_half_made_venv_and_installs_only_what_is_asked_for(checkout):
    python("-m", "venv", "--without-pip", checkout / ".venv")

    first = python(checkout / "run.py", "--port", "9000")
    assert (first.returncode, first.stdout) == (7, "serve --port 9000\n")
    assert "Installing" in first.stderr

    second = python(checkout / "run.py")
    assert (second.returncode, second.stdout, second.stderr) == (7, "serve\n", "")

    with_an_impossible_pin = python(checkout / "run.py", "test")
    assert with_an_impossible_pin.returncode == 1
    assert "pip could not install them" in with_an_impossible_pin.stderr


def test_an_old_python_is_told_what_to_install(checkout):
    ast.parse((checkout / "run.py").read_text(), feature_version=(3, 4))
    as_old = (
        "import runpy, sys; sys.version_info = (3, 8); runpy.run_path(sys.argv[1], {}, '__main__')"
    )

    result = python("-c", as_old, checkout / "run.py")

    assert result.returncode == 1
    assert "needs Python 3.11 or newer, and you ran it with 3.8." in result.stderr
    assert not (checkout / ".venv").exists()
