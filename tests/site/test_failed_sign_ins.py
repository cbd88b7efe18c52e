from dataclasses import replace

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.test import Client

from blackjack_site.staff import attempts

PASSWORD = "a long pass phrase"
DOORS = ["/accounts/login/", "/admin/login/"]


@pytest.fixture(autouse=True)
def _staff(db, settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    for name in ("clerk", "colleague"):
        User.objects.create_user(name, password=PASSWORD, is_staff=True)


def sign_in(username="clerk", password=PASSWORD, door=DOORS[0], address="127.0.0.1"):
    return Client(REMOTE_ADDR=address).post(door, {"username": username, "password": password})


def fail(times, username="clerk", **options):
    return [sign_in(username, "wrong", **options).status_code for _ in range(times)]


@pytest.mark.parametrize("door", DOORS)
def test_after_ten_failures_at_either_door_even_the_right_password_waits(door):
    assert fail(5, door=DOORS[0]) + fail(5, door=DOORS[1]) == [200] * 10

    refused = sign_in(door=door)

    assert refused.status_code == 429
    assert 0 < int(refused["Retry-After"]) <= 900
    assert "with this username have failed from your network. Try again in" in refused.text
    assert 'value="clerk"' in refused.text
    assert get_user(refused.client).is_anonymous


def test_the_admins_door_leads_to_the_admin(client):
    assert client.get("/admin/").url == "/admin/login/?next=/admin/"
    assert sign_in(door="/admin/login/").url == "/admin/"


def test_a_colleague_at_that_address_and_the_owner_elsewhere_still_get_in(monkeypatch):
    monkeypatch.setattr(attempts, "AT_ANY_NAME", replace(attempts.AT_ANY_NAME, most=12))
    fail(20)

    assert sign_in("colleague").status_code == 302
    assert sign_in(address="127.0.0.2").status_code == 302


def test_an_unknown_name_is_limited_like_a_real_one():
    assert fail(11, "nobody") == [200] * 10 + [429]


@pytest.mark.parametrize("spelling", [" clerk ", "ｃｌｅｒｋ"])
def test_another_spelling_of_the_name_gets_no_more_tries(spelling):
    fail(10)

    assert sign_in(spelling).status_code == 429


def test_signing_in_forgives_ones_own_typos_and_nobody_elses():
    fail(9)
    fail(10, "colleague")

    assert sign_in().status_code == 302
    assert fail(10) == [200] * 10
    assert sign_in("colleague").status_code == 429


def test_failures_at_many_names_shut_the_address_out_and_successes_do_not(monkeypatch):
    assert attempts.AT_ANY_NAME.most > 40 * attempts.AT_ONE_NAME.most
    monkeypatch.setattr(attempts, "AT_ANY_NAME", replace(attempts.AT_ANY_NAME, most=3))

    assert [sign_in().status_code for _ in range(4)] == [302] * 4
    assert [fail(1, name) for name in "abcd"] == [[200], [200], [200], [429]]
