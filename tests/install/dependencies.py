from importlib.metadata import distribution

from packaging.requirements import Requirement


def needed_by(requirements, extras=()):
    """Each requirement that applies here with its installed package, and then what that needs."""
    for requirement in map(Requirement, requirements or ()):
        marker = requirement.marker
        if not marker or any(marker.evaluate({"extra": extra}) for extra in ("", *extras)):
            package = distribution(requirement.name)
            yield requirement, package
            yield from needed_by(package.requires, requirement.extras)
