import pytest

from tests.browser.player import Player, deal_until_playing
from tests.support.browsers import expect


def hold_the_clock(page):
    """So that two presses are 120 ms apart for the page, however busy the machine is."""
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)


def press_twice(player, action, press):
    box, version = player.button(action).bounding_box(), player.sees.version
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    press(*spot)
    player.wait_for_version(version + 1)
    player.page.clock.run_for(120)
    press(*spot)
    player.page.clock.run_for(1000)


@pytest.mark.parametrize("phone", [False, True], ids=["click", "tap"])
def test_a_double_press_is_one_bet_and_one_card(server, new_page, phone):
    page = new_page(phone=phone)
    pobi = Player(page, "pobi").open_table(server)
    pobi.stack(server, "2 9 3")
    press = page.touchscreen.tap if phone else page.mouse.click
    hold_the_clock(page)
    for action in "bet", "hit":
        press_twice(pobi, action, press)
    page.reload()
    assert (pobi.sees.round, len(pobi.sees.cards("pobi"))) == (1, 3)


def test_two_tabs_show_one_seat_and_either_can_play_it(server, new_page):
    first = Player(new_page(), "pobi").open_table(server)
    second = Player(first.page.context.new_page(), "pobi")
    second.page.goto(first.page.url)
    deal_until_playing(first)
    second.catch_up_with(first)
    second.press("stay")
    first.catch_up_with(second)
    assert first.sees.seat("pobi") == second.sees.seat("pobi")
    assert first.sees.phase == "betting"


def test_my_bet_and_its_caret_stay_while_others_act(server, new_page):
    pobi = Player(new_page(), "pobi").open_table(server)
    pobi.page.click("[name=amount]")
    pobi.page.keyboard.type("1500")
    pobi.page.keyboard.press("ArrowLeft")
    jason = Player(new_page(), "jason").join(pobi)
    jason.bet(10)
    pobi.catch_up_with(jason)
    pobi.page.keyboard.type("7")
    expect(pobi.page.locator("[name=amount]")).to_have_value("15070")


def compose(page, text):
    ime = page.context.new_cdp_session(page)
    ime.send("Input.imeSetComposition", {"text": text, "selectionStart": 1, "selectionEnd": 1})


@pytest.mark.parametrize("box", ["names", "text"])
def test_half_composed_hangul_stays_while_others_act(server, new_page, box):
    pobi = Player(new_page(), "pobi").open_table(server)
    hana = Player(new_page(locale="ko-KR")).join(pobi)
    hana.page.click(f"[name={box}]")
    compose(hana.page, "하")
    pobi.bet(10)
    hana.catch_up_with(pobi)
    compose(hana.page, "한")
    expect(hana.page.locator(f"[name={box}]")).to_have_value("한")
    expect(hana.page.locator(f"[name={box}]")).to_be_focused()


def test_enter_while_composing_sends_one_whole_message(server, new_page):
    page = new_page(locale="ko-KR")
    pobi = Player(page, "pobi").open_table(server)
    page.fill("[name=text]", "안")
    compose(page, "녕")
    # A Korean keyboard reports Enter twice: once to end the syllable, and once for itself.
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(page.get_by_role("log")).to_contain_text("안녕")
    expect(page.locator("[name=text]")).to_have_value("")
    page.reload()
    assert pobi.sees.chat == ["pobi 안녕"]


def test_a_double_tap_on_remove_removes_one_player(server, new_page, new_guest):
    page = new_page(phone=True)
    pobi = Player(page, "pobi").open_table(server)
    pobi.wait_for_version(new_guest(server).join(pobi.code, "a, b, c").latest.version)
    pobi.button("kick").scroll_into_view_if_needed()
    hold_the_clock(page)
    press_twice(pobi, "kick", page.touchscreen.tap)
    page.reload()
    assert pobi.sees.names == ["pobi", "b", "c"]
