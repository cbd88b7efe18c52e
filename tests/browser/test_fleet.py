import pytest

from tests.fleet.trips import EXAMPLE_REPORT
from tests.support.browsers import expect

PASSWORD = "ninety-seven litres"


@pytest.fixture
def depot(own_server):
    own_server.create_staff("depot", PASSWORD)
    return own_server


def open_as_staff(page, url):
    page.goto(url)
    assert "/accounts/login/" in page.url
    page.locator("[name=username]").fill("depot")
    page.locator("[name=password]").fill(PASSWORD)
    page.locator("[name=password]").press("Enter")
    page.wait_for_url(url)


def test_staff_sign_in_add_the_examples_read_the_five_lines_and_remove_them(depot, new_page):
    page = new_page()
    open_as_staff(page, f"{depot.url}/fleet/")
    expect(page.get_by_role("heading", name="No trips today")).to_be_visible()

    page.get_by_role("button", name="Add the example trips").click()
    expect(page.locator("tbody .model")).to_have_text(["Sonata", "K5", "Sonata", "Avante", "K5"])
    expect(page.locator("tbody .pump")).to_have_text(["15 L", "20 L", "12 L", "20 L", "30 L"])
    expect(page.locator("tbody .badge")).to_have_text(["Example"] * 5)
    expect(page.locator("tfoot .pump")).to_have_text("97 L")

    page.get_by_role("link", name="Text report").click()
    page.wait_for_url("**/report.txt?*")
    assert page.locator("pre").text_content() == EXAMPLE_REPORT

    page.go_back()
    page.get_by_role("button", name="Remove the examples").click()
    expect(page.get_by_role("button", name="Add the example trips")).to_be_visible()


def test_on_a_phone_in_korean_staff_pick_days_and_see_every_figure(depot, new_page):
    depot.manage("fleet_demo", "--date", "2030-03-04")
    page = new_page(phone=True, locale="ko-KR")
    open_as_staff(page, f"{depot.url}/fleet/?date=2030-03-05")
    expect(page.get_by_role("heading", name="이날은 예약이 없습니다")).to_be_visible()

    page.get_by_role("link", name="전날").tap()
    expect(page.locator("tfoot")).to_have_text("합계 (5건) 97 L")

    page.get_by_text("다른 날짜나 기간 보기").tap()
    page.get_by_label("시작일").fill("2030-03-01")
    page.get_by_role("button", name="기간 조회").tap()
    expect(page.locator(".period")).to_have_text("2030년 3월 1일 – 2030년 3월 4일")
    expect(page.locator("tbody tr")).to_have_count(5)
    for cell in page.locator(".trips td").all():
        box = cell.bounding_box()
        assert 0 <= box["x"] < box["x"] + box["width"] <= page.viewport_size["width"]
