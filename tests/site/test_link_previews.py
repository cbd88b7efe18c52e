from io import BytesIO

import pytest

from tests.support.markup import Markup
from tests.support.tools import missing


def fetch(server, path):
    """As a crawler does: with no cookie and no language."""
    return Markup(server.get(path).body).soup


def size_of_image(server, path):
    try:
        from PIL import Image
    except ImportError:
        missing("Pillow", install="python3 run.py test")
    return Image.open(BytesIO(server.get(path).body)).size


def test_an_invitation_has_a_preview_in_both_languages(server, new_guest):
    host = new_guest(server).open_table("pobi")

    page = fetch(server, f"/t/{host.code}/")

    preview = {tag["property"]: tag["content"] for tag in page.select("meta[property]")}
    assert preview["og:title"] == "친구와 함께하는 블랙잭 · Blackjack with friends"
    assert "가입 없이" in preview["og:description"]
    assert "No sign-up" in preview["og:description"]
    origin, _, name = preview["og:image"].partition("/static/")
    assert origin == server.url
    assert size_of_image(server, f"/static/{name}") == (1200, 630)


def test_what_a_chat_app_reads_of_a_link_holds_no_name_or_secret(server, new_guest):
    host = new_guest(server).open_table("pobi")
    link = host.request(f"/t/{host.code}/links/").soup.select_one("[data-address]").text

    for path in (f"/t/{host.code}/", link.removeprefix(server.url)):
        head = str(fetch(server, path).head)
        assert "og:title" in head
        for private in ("pobi", host.code, link.partition("key=")[2]):
            assert private not in head


def test_search_engines_may_list_only_the_public_pages(server, new_guest):
    table = f"/t/{new_guest(server).open_table().code}/"
    public = ["/", "/rules/", "/fairness/", "/fleet/book/"]
    private = [table, f"{table}rounds/", f"{table}links/", "/accounts/login/", "/no-such-page/"]

    listed = [path for path in public + private if not fetch(server, path).select("[name=robots]")]

    assert listed == public


@pytest.mark.parametrize(("path", "side"), [("/favicon.ico", 48), ("/apple-touch-icon.png", 180)])
def test_the_icons_are_where_browsers_look_for_them(server, path, side):
    assert size_of_image(server, path) == (side, side)
