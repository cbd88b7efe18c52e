from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client

from blackjack_site.staff.first_account import issue_link

pytestmark = pytest.mark.django_db

PASSWORD = "a long pass phrase"


def submit(client, link, username="boss", password=PASSWORD, again=None):
    fields = {"username": username, "password1": password, "password2": again or password}
    return client.post(link, fields)


def test_the_link_creates_a_superuser_and_signs_them_in(client):
    response = submit(client, issue_link())

    boss = User.objects.get()
    assert (response.status_code, response.url) == (302, "/fleet/")
    assert (boss.username, boss.is_staff, boss.is_superuser) == ("boss", True, True)
    assert boss.check_password(PASSWORD)
    assert get_user(client) == boss


def test_the_link_stays_used_even_if_the_account_is_deleted(client):
    link = issue_link()
    submit(client, link)
    User.objects.all().delete()

    assert submit(Client(), link).status_code == 403
    assert not User.objects.exists()


def test_staff_made_any_other_way_ends_the_link(client):
    link = issue_link()
    User.objects.create(username="clerk", is_staff=True)

    assert "already been created" in client.get(link).text
    assert submit(client, link).status_code == 403
    assert issue_link() is None


def test_a_new_link_replaces_the_old_one(client):
    old, new = issue_link(), issue_link()

    assert (client.get(old).status_code, client.get(new).status_code) == (403, 200)


@pytest.mark.parametrize("query", ["", "?token=", "?token=guess", "?token=%ED%95%9C%00"])
def test_a_wrong_link_says_where_to_find_the_right_one(client, query):
    issue_link()

    response = submit(client, f"/accounts/setup/{query}")

    assert response.status_code == 403
    assert "from the terminal" in response.text
    assert not User.objects.exists()


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"password": "x7!"}, "too short"),
        ({"password": "password123"}, "too common"),
        ({"password": "83920174655"}, "entirely numeric"),
        ({"username": "garagekeeper", "password": "garagekeeper1"}, "too similar"),
        ({"again": "something else"}, "didn’t match"),
        ({"username": "two words"}, "Enter a valid username"),
    ],
)
def test_a_refused_form_names_the_cause_and_keeps_the_link(client, fields, cause):
    link = issue_link()

    assert cause in submit(client, link, **fields).text
    assert submit(client, link).status_code == 302


@pytest.mark.django_db(transaction=True)
def test_of_people_who_submit_together_exactly_one_gets_an_account():
    link = issue_link()
    names = ["one", "two", "three", "four"]
    together = Barrier(len(names))

    def race(name):
        together.wait()
        try:
            return submit(Client(), link, name).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(names)) as pool:
        assert sorted(pool.map(race, names)) == [302, 403, 403, 403]
    assert User.objects.count() == 1
