from tests.browser.player import Player

# The felt's lower corners are ellipses, so its bounding box says nothing of where the rail runs.
PLATES_ON_THE_RAIL = """(felt) => {
    const box = felt.getBoundingClientRect(), style = getComputedStyle(felt);
    const [across, up] = style.borderBottomLeftRadius.split(" ").map(parseFloat);
    const [a, b] = [box.width * across / 100, box.height * up / 100];
    const rail = parseFloat(style.borderBottomWidth);
    const isOnTheRail = (plate) => {
        const { left, right, bottom } = plate.getBoundingClientRect();
        const x = Math.max(0, box.left + a - left, right - (box.right - a));
        const y = Math.max(0, bottom - (box.bottom - b));
        return Math.hypot(x / (a - rail), y / (b - rail)) > 1;
    };
    return [...felt.querySelectorAll(".plate")].filter(isOnTheRail).length;
}"""
SCREENS = [(768, 1024), (1024, 768), (1280, 800), (1366, 680), (1440, 900), (1920, 1080)]


def test_every_name_plate_lies_inside_the_rail(server, new_page):
    page = new_page(reduced_motion="reduce")
    pobi = Player(page, "pobi").open_table(server)
    pobi.stack(server, "A 9 10")  # A blackjack ends the round, and with it the invitation.
    pobi.bet(100)

    overhanging = []
    for seats in range(2, 8):
        pobi.press("add_bot")
        for width, height in SCREENS:
            page.set_viewport_size({"width": width, "height": height})
            if page.locator("#felt").evaluate(PLATES_ON_THE_RAIL):
                overhanging.append(f"{seats} seats at {width}x{height}")

    assert not overhanging, ", ".join(overhanging)
