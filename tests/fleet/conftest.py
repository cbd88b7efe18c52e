import pytest


@pytest.fixture
def staff(client, django_user_model):
    """A browser signed in as staff, with no other permission."""
    client.force_login(django_user_model.objects.create_user("depot", is_staff=True))
    return client
