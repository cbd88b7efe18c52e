import os
import runpy
import stat
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from django.conf import settings
from django.db import connection

from blackjack_site import environment
from tests.support.server import PROJECT, free_port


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
    ("given", "spelt"),
    [
        ("HTTPS://Cards.Test:443/", "https://cards.test"),
        ("https://cards.test:8443", "https://cards.test:8443"),
        ("http://[::1]:80", "http://[::1]"),
        ("https://블랙잭.test", "https://xn--ij2bx6jw0i.test"),
    ],
)
def test_the_public_address_is_spelt_as_browsers_spell_it(monkeypatch, given, spelt):
    monkeypatch.setenv("PUBLIC_URL", given)

    assert environment.public_url() == spelt


BAD_VALUES = {
    "TIME_ZONE": ["Seoul", "Asia", "../etc/passwd", "/etc/localtime", "zone.tab", "x" * 300],
    "RATE_LIMITS": ["maybe", "0", "on\noff"],
    "ALLOWED_HOSTS": ["https://cards.test", "cards.test:8000", "*.cards.test", "::1", "'a.test'"],
    "PUBLIC_URL": [
        "cards.test",
        "https://",
        "ftp://cards.test",
        "https://cards.test/blackjack",
        "https://cards.test?a",
        "https://me:hunter2@cards.test",
        "https://cards.test:port",
        "https://cards.test:70000",
        "https://a..test",
        "https://a.test,https://b.test",
        "https://*.test",
        "https://[::1",
    ],
    "TRUSTED_PROXIES": ["*", "nginx", "127.0.0.1:80", "10.0.0.1/8", "0.0.0.0/0", "::1, ::/0"],
    "DATABASE_URL": [
        "mysql://me:hunter2@localhost/cards",
        "postgres://me:hunter2@localhost:port/cards",
        "postgres://me:hunter2@localhost",
        "postgres://me:12/hunter2@localhost/cards",
        "postgres://me:12#hunter2@localhost/cards",
        "postgres://me:hunter2@a..test/cards",
        "postgres://localhost/cards?pool=3",
        "postgres://localhost/cards?isolation_level=9",
        "postgres://localhost/" + "x" * 64,
    ],
    "REDIS_URL": [
        "localhost",
        "redis://:hunter2@localhost:port",
        "redis://:12/hunter2@localhost",
        "redis://localhost/0?colour=red",
        "redis://localhost/0?socket_timeout=soon",
        "redis://localhost/first",
        "unix://",
    ],
    "BLACKJACK_DATA_DIR": [str(Path(__file__) / "inside-a-file"), "/" + "x" * 300],
    "SECRET_KEY": ["hunter2\udcff"],
}


@pytest.mark.parametrize(
    ("name", "value"), [(name, value) for name, values in BAD_VALUES.items() for value in values]
)
def test_a_bad_value_is_named_in_one_line_with_no_password(monkeypatch, name, value):
    monkeypatch.setenv(name, value)

    with pytest.raises(environment.BadSettingError, match=name) as refused:
        runpy.run_path(PROJECT / "blackjack_site" / "settings.py")

    [line] = str(refused.value).splitlines()
    assert "hunter2" not in line


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "postgres:///cards"),
        ("DATABASE_URL", "postgresql://me:a%2Fb@[::1]:5433/cards?sslmode=require"),
        ("DATABASE_URL", "postgres://%2Frun%2Fpostgresql/cards"),
        ("REDIS_URL", "rediss://:a%2Fb@cache.test/2?ssl_cert_reqs=none"),
        ("REDIS_URL", "unix:///run/redis.sock?db=1"),
    ],
)
def test_the_less_usual_addresses_of_services_are_taken(monkeypatch, name, value):
    monkeypatch.setenv(name, value)

    loaded = runpy.run_path(PROJECT / "blackjack_site" / "settings.py")

    assert loaded["CHANNEL_LAYERS"] or loaded["DATABASES"]["default"]["NAME"] == "cards"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("TIME_ZONE", "Seoul"),
        ("DJANGO_SETTINGS_MODULE", "another_project.settings"),
        ("PUBLIC_URL", "https://no-proxy.test"),
        ("DATABASE_URL", "postgres://me:hunter2@127.0.0.1:{closed}/cards"),
        ("DATABASE_URL", "postgres://me:hunter2@127.0.0.1:{closed}/cards?sslmode=perhaps"),
        ("DATABASE_URL", "postgres://me:hunter2@127.0.0.1:{closed}/cards?connect_timeout=soon"),
    ],
)
def test_a_bad_setting_stops_the_start_with_that_line_alone(unstarted, name, value):
    env = {name: value.format(closed=free_port())}

    result = unstarted.manage("serve", "--port", "0", env=env, check=False)

    assert result.returncode == 1
    [line] = result.stderr.splitlines()
    assert name in line
    assert "hunter2" not in line


def test_a_damaged_key_file_is_named_and_kept(tmp_path):
    (tmp_path / "key").write_bytes(b"\xff")

    with pytest.raises(environment.BadSettingError, match="is damaged"):
        environment.secret_key(kept_in=tmp_path / "key")

    assert (tmp_path / "key").read_bytes() == b"\xff"


@pytest.mark.django_db
@pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite has a file.")
def test_tests_use_a_database_file_outside_the_project():
    database = Path(connection.settings_dict["NAME"])

    assert database.is_file()
    assert database.parent == settings.DATA_DIR != settings.BASE_DIR / "data"
