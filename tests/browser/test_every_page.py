from functools import partial

import pytest

from tests.browser.tour import outage, tour
from tests.support import page_checks, services
from tests.support.browsers import expect


def faults_on_tour(server, page, *checks, route=tour):
    """A line for each. Only one of axe's rules is about colour, so only it runs in the dark too."""
    faults = []
    noticed = page_checks.watch_for_faults(page, server.url)
    for name in route(server, page):
        found = page_checks.sideways_scroll(page) + page_checks.axe_violations(page)
        page.emulate_media(color_scheme="dark")
        found += page_checks.axe_violations(page, only=["color-contrast"])
        page.emulate_media(color_scheme="light")
        found += [fault for check in checks for fault in check(page)]
        if page.title() in {"Blackjack", "블랙잭"}:
            found.append("no title of its own")
        faults += [f"{name}: {fault}" for fault in found + noticed]
        noticed.clear()
    return "\n".join(faults)


def test_every_page_is_sound_and_wholly_korean_on_a_phone(own_server, new_page):
    page = new_page(phone=True, locale="ko-KR", reduced_motion="reduce")

    faults = faults_on_tour(own_server, page, page_checks.english_words)

    assert not faults, faults


def test_every_page_is_sound_and_can_change_language_on_a_desktop(own_server, new_page):
    page = new_page(reduced_motion="reduce")

    faults = faults_on_tour(own_server, page, page_checks.broken_language_switch)

    assert not faults, faults


def test_the_page_for_an_outage_is_sound_and_wholly_korean(new_server, new_page):
    page = new_page(phone=True, locale="ko-KR", reduced_motion="reduce")
    checks = page_checks.english_words, page_checks.broken_language_switch

    with services.postgresql() as postgresql:
        server = new_server(env={"DATABASE_URL": postgresql.new_database()})
        faults = faults_on_tour(server, page, *checks, route=partial(outage, postgresql))

    assert not faults, faults


def test_the_checks_notice_a_faulty_page(server, new_page):
    page = new_page(phone=True, locale="ko-KR")
    noticed = page_checks.watch_for_faults(page, server.url)
    page.goto(server.url)

    with page.expect_response("**/lost.png"):
        page.evaluate("""() => {
            console.error("boom");
            document.querySelector("main").innerHTML += "<img src=/lost.png><p>Deal me in</p>";
            document.querySelector("h1").style.width = "500px";
            document.querySelector("[name=next]").value = "/healthz";
        }""")

    assert noticed == ["console: boom", f"404: {server.url}/lost.png"]
    assert page_checks.english_words(page) == ["English: Deal me in"]
    assert 'image-alt: <img src="/lost.png">' in page_checks.axe_violations(page)
    assert page_checks.sideways_scroll(page)
    assert page_checks.broken_language_switch(page)


@pytest.mark.parametrize("locale", ["en-US", "ko-KR"])
def test_a_table_can_be_opened_from_a_phones_first_screen(server, new_page, locale):
    page = new_page(phone=True, locale=locale)
    page.goto(server.url)

    expect(page.locator("[action='/tables/'] .primary")).to_be_in_viewport(ratio=1)
    assert page.locator(".site-header nav").bounding_box()["height"] == 44


def test_the_chosen_language_outlasts_the_page_and_the_browsers_own(server, new_page):
    page = new_page(locale="ko-KR")
    page.goto(f"{server.url}/no-such-page/?a=1")

    page.get_by_role("button", name="English").click()
    expect(page).to_have_title("There is no page at this address")
    expect(page).to_have_url(f"{server.url}/no-such-page/?a=1")
    page.get_by_role("link", name="Go to the home page").click()
    expect(page).to_have_title("Blackjack with friends")
