"""Where the site's files are, in a checkout and when it is installed as a package."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries `templates/` and `static/` here, so that they stay out of site-packages' top.
_BUNDLED = _PACKAGE / "bundled"

IS_INSTALLED = _BUNDLED.is_dir()
# What holds the apps: the checkout, or site-packages.
CODE = _PACKAGE.parent
TEMPLATES = (_BUNDLED if IS_INSTALLED else CODE) / "templates"
STATIC = TEMPLATES.with_name("static")


def default_data() -> Path:
    """Never in site-packages, which an upgrade replaces and the user may not own."""
    if not IS_INSTALLED:
        return CODE / "data"
    # Imported late, because the command line asks this module how to install what is missing.
    from platformdirs import user_data_path

    return user_data_path("blackjack-site", appauthor=False)
