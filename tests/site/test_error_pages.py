import pytest
from django.core.exceptions import BadRequest, PermissionDenied
from django.test import Client
from django.urls import path

from blackjack_site import urls


def raising(error):
    def view(request):
        raise error

    return view


urlpatterns = [
    path("bad/", raising(BadRequest("a secret"))),
    path("forbidden/", raising(PermissionDenied("a secret"))),
    path("broken/", raising(RuntimeError("a secret"))),
    *urls.urlpatterns,
]
handler400, handler403 = urls.handler400, urls.handler403
handler404, handler500 = urls.handler404, urls.handler500

# These tests have no database, which shows that the pages need none.
pytestmark = pytest.mark.urls(__name__)


@pytest.mark.parametrize(
    ("address", "status", "english", "korean"),
    [
        ("/bad/", 400, "go back and try again", "요청을 처리할 수 없습니다"),
        ("/forbidden/", 403, 'href="/accounts/login/"', "접근할 권한이 없습니다"),
        ("/no-such-page/", 404, "Check the address", "페이지를 찾을 수 없습니다"),
        ("/broken/", 500, "reload the page", "서버에 문제가 생겼습니다"),
    ],
)
def test_an_error_page_says_what_to_do_in_either_language(address, status, english, korean):
    client = Client(raise_request_exception=False)
    for language, words in [("en", english), ("ko", korean)]:
        response = client.get(f"{address}?key=private", headers={"accept-language": language})

        assert response.status_code == status
        assert words in response.text
        assert "a secret" not in response.text
        assert "private" not in response.text
        assert "default-src 'self'" in response["Content-Security-Policy"]


def test_a_post_without_its_csrf_token_is_told_to_reload():
    response = Client(enforce_csrf_checks=True).post("/accounts/login/")

    assert response.status_code == 403
    assert "Go back, reload the page and try again." in response.text
