import os
import stat
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from django.conf import settings
from django.db import connection

from blackjack_site import environment


def read_setting(site, name, **env):
    code = f"from django.conf import settings; print(settings.{name})"
    return site.manage("shell", "--no-imports", "-c", code, env=env).stdout.strip()


def test_processes_that_start_together_share_one_secret_key(unstarted):
    with ThreadPoolExecutor(4) as pool:
        keys = set(pool.map(lambda _: read_setting(unstarted, "SECRET_KEY"), range(4)))

    assert keys == {(unstarted.data_dir / "secret_key").read_text().strip()}
    assert len(keys.pop()) >= 50


@pytest.mark.skipif(os.name == "nt", reason="Windows has no file modes.")
def test_only_its_owner_can_read_the_secret_key(tmp_path):
    environment.secret_key(kept_in=tmp_path / "key")

    assert stat.S_IMODE((tmp_path / "key").stat().st_mode) == 0o600


def test_a_key_file_left_empty_by_a_crash_is_filled(tmp_path):
    (tmp_path / "key").touch()

    key = environment.secret_key(kept_in=tmp_path / "key")

    assert (tmp_path / "key").read_text().split() == [key]


def test_a_secret_key_from_the_environment_is_not_written_down(unstarted):
    assert read_setting(unstarted, "SECRET_KEY", SECRET_KEY="mine") == "mine"
    assert not (unstarted.data_dir / "secret_key").exists()


@pytest.mark.parametrize(
    ("name", "value", "expected"),
    [
        ("TIME_ZONE", "", "Asia/Seoul"),
        ("TIME_ZONE", "Europe/Paris", "Europe/Paris"),
        ("RATE_LIMITS", "", "True"),
        ("RATE_LIMITS", "off", "False"),
        ("DEBUG", "true", "False"),
        (
            "ALLOWED_HOSTS",
            "a.test, b.test",
            "['localhost', '127.0.0.1', '[::1]', 'a.test', 'b.test']",
        ),
    ],
)
def test_the_environment_gives_the_settings(unstarted, name, value, expected):
    assert read_setting(unstarted, name, **{name: value}) == expected


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("TIME_ZONE", "Seoul"),
        ("RATE_LIMITS", "maybe"),
        ("ALLOWED_HOSTS", "https://cards.test"),
        ("ALLOWED_HOSTS", "cards.test:8000"),
        ("DATABASE_URL", "mysql://me:hunter2@localhost/cards"),
        ("DATABASE_URL", "postgres://me:hunter2@localhost:port/cards"),
        ("REDIS_URL", "localhost"),
        ("BLACKJACK_DATA_DIR", str(Path(__file__) / "inside-a-file")),
    ],
)
def test_a_bad_setting_stops_the_start_with_one_line_that_names_it(unstarted, name, value):
    result = unstarted.manage("serve", "--port", "0", env={name: value}, check=False)

    assert result.returncode == 1
    [line] = result.stderr.splitlines()
    assert name in line
    assert "hunter2" not in line


@pytest.mark.django_db
@pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite has a file.")
def test_tests_use_a_database_file_outside_the_project():
    database = Path(connection.settings_dict["NAME"])

    assert database.is_file()
    assert database.parent == settings.DATA_DIR != settings.BASE_DIR / "data"
