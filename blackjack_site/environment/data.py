"""The data folder, and the secret key that is kept in it."""

import os
import secrets
import tempfile
from pathlib import Path

from filelock import FileLock

from .values import BadSettingError, text


def data_dir(*, default: Path) -> Path:
    # pathlib's own two raise RuntimeError, for an unknown ~user and for a loop of links.
    chosen = os.path.expanduser(text("BLACKJACK_DATA_DIR") or default)  # noqa: PTH111
    if chosen.startswith("~"):
        raise BadSettingError(f"BLACKJACK_DATA_DIR is {chosen!r}, but there is no such user.")
    folder = Path(os.path.realpath(chosen))
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise BadSettingError(
            f"Cannot keep data in {folder} ({error.strerror}). "
            "Set BLACKJACK_DATA_DIR to a folder that you can write to."
        ) from None
    return folder


def secret_key(*, kept_in: Path) -> str:
    if key := text("SECRET_KEY"):
        return key
    try:
        # Processes that start together must all end up with the same key.
        with FileLock(kept_in.with_suffix(".lock")):
            return _stored_key(kept_in) or _store_new_key(kept_in)
    except OSError as error:
        raise BadSettingError(
            f"Cannot use the secret key in {kept_in} ({error.strerror}). "
            "Run the site as the user who owns that file, or set SECRET_KEY."
        ) from None
    except UnicodeError:
        raise BadSettingError(
            f"The secret key in {kept_in} is damaged. Restore it, or delete it for a new one."
        ) from None


def _stored_key(path: Path) -> str:
    return path.read_text(encoding="utf-8").strip() if path.exists() else ""


def _store_new_key(path: Path) -> str:
    key = secrets.token_urlsafe(50)
    path.unlink(missing_ok=True)
    path.touch(mode=0o600)
    path.write_text(f"{key}\n", encoding="utf-8")
    return key
