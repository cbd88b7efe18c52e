"""A person at a table, in a real browser."""

from tests.support.browsers import expect
from tests.support.markup import Markup
from tests.support.seeds import stack_next_round

# The page takes a second press on the same spot within a moment for a double click.
_DELIBERATE_PAUSE_MS = 450


class Player:
    def __init__(self, page, name=None):
        self.page = page
        self.name = name
        self.frames = []
        page.on("websocket", lambda socket: socket.on("framereceived", self._keep))

    def open_table(self, server, *, rules="classic", coach=False, **options):
        """With no clocks unless they are asked for, so that a busy machine misses no turn."""
        self.page.goto(server.url)
        self.page.fill("[name=names]", self.name)
        self.page.select_option("[name=rules]", rules)
        self.page.set_checked("[name=coach]", coach)
        self.page.click("details summary")
        for field, value in ({"turn_seconds": 0, "bet_seconds": 0} | options).items():
            self.page.fill(f"[name={field}]", str(value))
        self.page.press("[name=names]", "Enter")
        self.page.wait_for_url("**/t/*/")
        return self

    def join(self, host):
        self.page.goto(host.page.url)
        if self.name:
            self.page.fill("[name=names]", self.name)
            self.press("sit")
            host.catch_up_with(self)
        return self

    @property
    def sees(self):
        return Markup(self.page.content())

    @property
    def code(self):
        return self.sees.table["data-table"]

    def button(self, action):
        return self.page.locator(f"button[name=action][value={action}]").first

    def press(self, action):
        """Press a button, and wait for the table to change."""
        version = self.sees.version
        self.page.wait_for_timeout(_DELIBERATE_PAUSE_MS)
        self.button(action).click()
        self.wait_for_version(version + 1)

    def bet(self, amount):
        self.page.locator("[name=amount]").first.fill(str(amount))
        self.press("bet")

    def stack(self, server, values, *, players=1):
        """Fix the first cards of the coming round, in which only bots sit after this player."""
        self.page.evaluate("() => { crypto.getRandomValues = (bytes) => bytes.fill(0) }")
        version, seeds = self.sees.version, ["00" * 16] + [""] * (players - 1)
        stack_next_round(server, self.code, values, client_seeds=seeds)
        self.wait_for_version(version + 1)

    def wait_for_version(self, version):
        table = self.page.locator("[data-table]")
        while (seen := int(table.get_attribute("data-version"))) < version:
            expect(table).not_to_have_attribute("data-version", str(seen))

    def catch_up_with(self, *others):
        self.wait_for_version(max(other.sees.version for other in others))

    def _keep(self, frame):
        self.frames.append(frame)


def everyone_bets(players, amount=100):
    for player in players:
        player.catch_up_with(*players)
        player.bet(amount)
    for player in players:
        player.catch_up_with(*players)


def deal_until_playing(*players):
    """Bet, again if the deal itself ended the round. Gives the player on turn."""
    while players[0].sees.phase == "betting":
        everyone_bets(players)
    return next(player for player in players if player.sees.form("stay"))
