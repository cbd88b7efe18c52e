import pytest


@pytest.fixture(autouse=True)
def depot_in_seoul(settings):
    settings.TIME_ZONE = "Asia/Seoul"


@pytest.fixture
def staff(client, django_user_model):
    """A browser signed in as staff, with no other permission."""
    client.force_login(django_user_model.objects.create_user("depot", is_staff=True))
    return client
