"""Reads the settings that come from the environment, and says what is wrong with a bad one."""

import os
import secrets
import tempfile
import zoneinfo
from pathlib import Path
from typing import Any

import dj_database_url
from filelock import FileLock

_SQLITE_OPTIONS = {
    # A deferred transaction fails at once when two writers meet; an immediate one waits.
    "transaction_mode": "IMMEDIATE",
    "timeout": 20,
    "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
}
_POSTGRESQL_OPTIONS = {
    # Under ASGI each request has its own thread, so only a pool lets connections be reused.
    # A short reconnect_timeout keeps the pool's pauses between attempts short too.
    "pool": {"min_size": 2, "max_size": 10, "timeout": 5, "reconnect_timeout": 2},
    # A server that has vanished sends no refusal, and the system would wait minutes for one.
    "connect_timeout": 2,
    "keepalives_idle": 5,
    "keepalives_interval": 1,
    "tcp_user_timeout": 5000,
}
_REDIS_OPTIONS = {"socket_connect_timeout": 2, "socket_timeout": 2}


class BadSettingError(Exception):
    """Not ImproperlyConfigured, which Django swallows before calling our commands unknown."""


def data_dir(*, default: Path) -> Path:
    folder = Path(_text("BLACKJACK_DATA_DIR") or default).expanduser().resolve()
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
    if key := _text("SECRET_KEY"):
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


def allowed_hosts() -> list[str]:
    hosts = _text("ALLOWED_HOSTS").replace(",", " ").split()
    for host in hosts:
        if "/" in host or ":" in host.rpartition("]")[2]:
            raise BadSettingError(
                f"ALLOWED_HOSTS holds {host!r}. Give names with no scheme or port, "
                "such as cards.example.com, and put an IPv6 address in brackets."
            )
    return hosts


def database(*, folder: Path) -> dict[str, Any]:
    url = _text("DATABASE_URL")
    if not url:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": folder / "site.sqlite3",
            "OPTIONS": _SQLITE_OPTIONS,
            # Django's default for tests is in memory, where threads lock each other differently.
            "TEST": {"NAME": folder / "test.sqlite3"},
        }
    # The address may hold a password, so the message does not repeat it.
    problem = BadSettingError(
        "DATABASE_URL must look like postgres://user:password@host:5432/name. "
        "Leave it unset to use SQLite."
    )
    if not url.startswith(("postgres://", "postgresql://")):
        raise problem
    try:
        parsed = dj_database_url.parse(url)
    except ValueError:
        raise problem from None
    options = {**_POSTGRESQL_OPTIONS, **parsed.get("OPTIONS", {})}
    return {**parsed, "ENGINE": "blackjack_site.postgresql", "OPTIONS": options}


def channel_layers() -> dict[str, Any]:
    url = _text("REDIS_URL")
    if not url:
        return {}
    if not url.startswith(("redis://", "rediss://", "unix://")):
        raise BadSettingError("REDIS_URL must look like redis://host:6379/0, or be left unset.")
    backend = "channels_redis.pubsub.RedisPubSubChannelLayer"
    return {
        "default": {"BACKEND": backend, "CONFIG": {"hosts": [{"address": url, **_REDIS_OPTIONS}]}}
    }


def time_zone(*, default: str) -> str:
    name = _text("TIME_ZONE") or default
    try:
        zoneinfo.ZoneInfo(name)
    except (zoneinfo.ZoneInfoNotFoundError, ValueError, OSError):
        raise BadSettingError(
            f"TIME_ZONE is {name!r}, which is not a time zone. Use a name such as {default}."
        ) from None
    return name


def is_on(name: str) -> bool:
    value = _text(name).lower() or "on"
    if value not in ("on", "off"):
        raise BadSettingError(f"{name} is {value!r}, but must be on or off.")
    return value == "on"


def _text(name: str) -> str:
    return os.environ.get(name, "").strip()


def _stored_key(path: Path) -> str:
    return path.read_text(encoding="utf-8").strip() if path.exists() else ""


def _store_new_key(path: Path) -> str:
    key = secrets.token_urlsafe(50)
    path.unlink(missing_ok=True)
    path.touch(mode=0o600)
    path.write_text(f"{key}\n", encoding="utf-8")
    return key
