"""Who may see the depot's pages."""

from collections.abc import Callable

from django.contrib.auth.decorators import user_passes_test
from django.http import HttpResponseBase
from django.views.decorators.cache import never_cache


def staff_only(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    # Never cached, so that Back on a shared depot computer shows nothing after signing out.
    return never_cache(user_passes_test(lambda user: user.is_active and user.is_staff)(view))
