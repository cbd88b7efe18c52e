"""Builds and installs the package with no network, borrowing this environment's dependencies."""

import subprocess
import sys
import sysconfig
import venv
from importlib.metadata import distributions
from importlib.util import find_spec
from pathlib import Path

import pytest

from tests.install.dependencies import needed_by
from tests.support.server import PROJECT, Server
from tests.support.tools import missing


class InstalledServer(Server):
    """`blackjack-site`, run by a user whose home is `folder` and who has set nothing."""

    def __init__(self, folder, command):
        home = {"HOME": str(folder), "XDG_DATA_HOME": "", "BLACKJACK_DATA_DIR": ""}
        super().__init__(folder, env=home | {"PYTHONPATH": ""})
        self._program = command

    def _command(self, *args):
        return [self._program, *map(str, args)]


def _run(*arguments, cwd=None):
    command = [sys.executable, "-m", *arguments]
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


def _folder_in(environment, name):
    return Path(sysconfig.get_path(name, "venv", {"base": environment}))


@pytest.fixture(scope="package")
def wheel(tmp_path_factory):
    """Built from the source distribution, so that a file missing from either is noticed."""
    if not find_spec("hatchling"):
        missing("hatchling", install="python3 run.py test")
    dist, source = tmp_path_factory.mktemp("dist"), tmp_path_factory.mktemp("source")
    _run("hatchling", "build", "-t", "sdist", "-d", dist, cwd=PROJECT)
    _run("tarfile", "--extract", *dist.glob("*.tar.gz"), source)
    _run("hatchling", "build", "-t", "wheel", "-d", dist, cwd=next(source.iterdir()))
    return next(dist.glob("*.whl"))


@pytest.fixture(scope="package")
def environment(wheel, tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    venv.create(folder)
    python = _folder_in(folder, "scripts") / "python"
    _run("pip", "--python", python, "install", "--no-index", "--no-deps", "--no-compile", wheel)
    packages = _folder_in(folder, "purelib")
    [site] = distributions(path=[str(packages)])
    # Only what the wheel asks for, so that a dependency it forgot fails to import.
    for _requirement, dependency in needed_by(site.requires):
        for name in {file.parts[0] for file in dependency.files} - {"..", "__pycache__"}:
            if not (packages / name).exists():
                (packages / name).symlink_to(dependency.locate_file(name))
    return folder


@pytest.fixture
def installed(environment, tmp_path, monkeypatch):
    """Not yet started, in a folder that has nothing to do with the project."""
    monkeypatch.chdir(tmp_path)
    server = InstalledServer(tmp_path, _folder_in(environment, "scripts") / "blackjack-site")
    yield server
    server.kill()
