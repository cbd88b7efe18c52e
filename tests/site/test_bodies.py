import sys
from contextlib import closing
from http.client import HTTPConnection

import pytest

from tests.support.server import PROJECT, Server

FORM = "application/x-www-form-urlencoded"
FILES = "multipart/form-data; boundary=edge"
TOKEN = "t" * 32
KB, MB = 1024, 1024 * 1024


@pytest.fixture
def post(server):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=30)) as connection:

        def send(content_type, body=None, headers=None):
            csrf = {"Cookie": f"csrftoken={TOKEN}", "X-CSRFToken": TOKEN}
            headers = {"Content-Type": content_type} | csrf | (headers or {})
            connection.request("POST", "/tables/", body, headers)
            response = connection.getresponse()
            response.text = response.read().decode()
            return response

        yield send


def upload(size):
    head = b'--edge\r\nContent-Disposition: form-data; name="file"; filename="a.csv"\r\n\r\n'
    return head + b"x" * size + b"\r\n--edge--\r\n"


def test_a_form_may_have_256_kb_and_no_more(post):
    assert post(FORM, b"x" * 256 * KB).status == 302

    refused = post(FORM, b"x" * (256 * KB + 1))

    assert refused.status == 413
    assert "It was over 256.0\xa0KB" in refused.text
    assert "default-src 'self'" in refused.headers["Content-Security-Policy"]


def test_a_5_mb_file_is_taken_and_a_larger_one_gets_a_page_not_a_broken_connection(post):
    refused = post(FILES, upload(20 * MB), {"Accept-Language": "ko"})

    assert refused.status == 413
    assert "보낸 내용이 너무 큽니다" in refused.text
    assert post(FILES, upload(5 * MB)).status == 302


@pytest.mark.parametrize("content_type", [FORM, FILES])
def test_a_declared_size_is_refused_before_any_of_the_body_is_sent(post, content_type):
    assert post(content_type, None, {"Content-Length": str(10**12)}).status == 413


def test_a_body_of_undeclared_size_is_refused_without_waiting_for_its_end(post):
    unfinished = b"%x\r\n%s\r\n" % (300 * KB, b"x" * 300 * KB)

    assert post(FORM, unfinished, {"Transfer-Encoding": "chunked"}).status == 413


class StockUvicorn(Server):
    def _command(self, *args):
        options = ["--app-dir", str(PROJECT), "--port", str(self.port)]
        return [sys.executable, "-m", "uvicorn", *options, "blackjack_site.asgi:application"]


def test_the_limit_holds_under_a_server_that_is_not_ours(tmp_path, unstarted):
    unstarted.manage("migrate")
    site = StockUvicorn(tmp_path).start()
    try:
        assert site.get("/", {"Content-Length": str(10**12)}).status == 413
    finally:
        site.kill()
