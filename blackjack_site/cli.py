"""`manage.py` and `blackjack-site`: Django's commands, with a sentence when they cannot start."""

import os
import signal
import sys
from importlib.metadata import version

from blackjack_site import folders


def main() -> None:
    if folders.IS_INSTALLED and sys.argv[1:] in (["--version"], ["version"]):
        print(version("blackjack-site"))  # Django would answer with its own.
        return
    settings = os.environ.setdefault("DJANGO_SETTINGS_MODULE", "blackjack_site.settings")
    try:
        from django.core.management import execute_from_command_line

        from blackjack_site.environment import BadSettingError
    except ModuleNotFoundError as error:
        sys.exit(f"This Python has no {error.name}. {_how_to_install()}")
    try:
        execute_from_command_line()
    except BadSettingError as error:
        sys.exit(str(error))
    except ModuleNotFoundError as error:
        if not f"{settings}.".startswith(f"{error.name}."):
            raise
        sys.exit(f"DJANGO_SETTINGS_MODULE names {settings!r}, which cannot be found. Unset it.")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)


def _how_to_install() -> str:
    if folders.IS_INSTALLED:
        return "Install the site again with pip, and let it install the dependencies."
    return "Run `python3 run.py` once to install everything, then use the Python in .venv."
