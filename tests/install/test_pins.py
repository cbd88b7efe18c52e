import tomllib

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.install.dependencies import needed_by
from tests.support.server import PROJECT


def test_requirements_txt_pins_all_that_the_package_needs_within_its_ranges():
    lines = (PROJECT / "requirements.txt").read_text(encoding="utf-8").splitlines()
    pins = [Requirement(line) for line in lines if line and not line.startswith("#")]
    pinned = {pin.name: str(pin.specifier).removeprefix("==") for pin in pins}
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text(encoding="utf-8"))["project"]

    for requirement, _package in needed_by(project["dependencies"]):
        name = canonicalize_name(requirement.name)
        assert name in pinned
        assert pinned[name] in requirement.specifier, name
