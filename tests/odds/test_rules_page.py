import pytest

from tests.support.page_checks import axe_violations

EXPECTED_EDGES = {"classic": "1.93", "casino": "0.33", "casino-h17": "0.53"}


def chart_row(page, rules, caption, label):
    table = page.locator(f"#{rules}").get_by_role("table", name=caption)
    header = page.get_by_role("rowheader", name=label, exact=True)
    return " ".join(table.locator("tr", has=header).locator("[aria-hidden]").all_inner_texts())


def test_each_rule_set_has_its_own_chart_and_edge(server, new_page):
    page = new_page()
    page.goto(f"{server.url}/rules/")
    assert chart_row(page, "classic", "Hard totals", "4–11") == "H H H H H H H H H H"
    assert chart_row(page, "casino", "Hard totals", "16") == "S S S S S H H Rh Rh Rh"
    assert chart_row(page, "casino", "Soft totals", "18") == "S Ds Ds Ds Ds S S H H H"
    assert chart_row(page, "casino-h17", "Pairs", "8,8") == "P P P P P P P P P Rp"
    for rules, edge in EXPECTED_EDGES.items():
        assert page.locator(f"#{rules} strong").inner_text() == edge
    assert page.get_by_role("cell", name="Surrender, or else Split").count() == 1


@pytest.mark.parametrize(("scheme", "locale"), [("light", "en-US"), ("dark", "ko-KR")])
def test_the_page_fits_a_phone_and_passes_axe(server, new_page, scheme, locale):
    page = new_page(phone=True, locale=locale, color_scheme=scheme)
    page.goto(f"{server.url}/rules/")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    spilling = "cells => cells.filter(cell => cell.scrollWidth > cell.clientWidth).length"
    assert page.locator(".chart :is(th, td)").evaluate_all(spilling) == 0
    assert axe_violations(page) == []
