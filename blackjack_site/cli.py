"""Django's command line, with a sentence instead of a traceback when it cannot start."""

import os
import signal
import sys


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "blackjack_site.settings")
    try:
        from django.core.management import execute_from_command_line

        from blackjack_site.environment import BadSettingError
    except ModuleNotFoundError as error:
        sys.exit(
            f"This Python has no {error.name}. Run `python3 run.py` once to install everything, "
            "then use the Python in .venv."
        )
    try:
        execute_from_command_line()
    except BadSettingError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
