"""There is no default password: the first staff account comes from a link that works once."""

import hashlib
import secrets

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse

from blackjack_site.models import SetupLink


class LinkUnusableError(Exception):
    pass


def is_needed() -> bool:
    return not User.objects.filter(is_staff=True).exists()


@transaction.atomic
def issue_link() -> str | None:
    """Cancels any earlier link, and returns the path of a new one while there is no staff."""
    if not is_needed():
        SetupLink.objects.all().delete()
        return None
    token = secrets.token_urlsafe(24)
    SetupLink.objects.update_or_create(id=1, defaults={"digest": _digest(token)})
    return reverse("first_account", query={"token": token})


def is_usable(token: str) -> bool:
    return is_needed() and _link(token).exists()


@transaction.atomic
def create(*, token: str, user: User) -> None:
    """Saves a new user as the first staff account, and uses the link up."""
    # Of two requests that race, only one can delete the row.
    deleted, _ = _link(token).delete()
    if not (deleted and is_needed()):
        raise LinkUnusableError
    user.is_staff = user.is_superuser = True
    user.save()


def _link(token: str) -> QuerySet[SetupLink]:
    return SetupLink.objects.filter(digest=_digest(token))


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
