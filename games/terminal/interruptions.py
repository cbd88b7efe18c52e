import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError
from django.utils.translation import gettext as _

_INTERRUPTED = 130  # What a shell reports after Ctrl-C.


@contextmanager
def ending_politely() -> Iterator[None]:
    """Turn Ctrl-C, and a reader such as `head` going away, into a sentence."""
    try:
        yield
    except KeyboardInterrupt:
        raise CommandError(_("Stopped before the end."), returncode=_INTERRUPTED) from None
    except BrokenPipeError:
        # Python flushes standard output once more on exit, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise CommandError(_("The output was closed before the end.")) from None
