"""Known cards from the real server and its real shuffle, by choosing the seed in its database."""

import sqlite3
from contextlib import closing
from itertools import islice

from games.rules import RULE_SETS, Deck, Shuffle


def stack_next_round(server, code, values, *, client_seeds=("",)):
    """`values` are the first cards' points, like `A 10 . 5`, where a dot is any card."""
    with (
        closing(sqlite3.connect(server.data_dir / "site.sqlite3", timeout=30)) as database,
        database,
    ):
        table, rules = database.execute(
            "SELECT id, rules FROM games_table WHERE code = ?", [code]
        ).fetchone()
        seed = _seed_dealing(values, RULE_SETS[rules], tuple(client_seeds))
        database.execute(
            "UPDATE games_round SET server_seed = ? WHERE table_id = ? AND dealt_at IS NULL",
            [seed.hex(), table],
        )
        # So that the server reads the table again.
        database.execute("UPDATE games_table SET version = version + 1 WHERE id = ?", [table])


def _seed_dealing(values, rules, client_seeds):
    wanted = {
        place: 1 if value == "A" else int(value)
        for place, value in enumerate(values.split())
        if value != "."
    }
    cards = Deck.setup_cards(rules.packs).cards
    for number in range(1_000_000):
        seed = number.to_bytes(32, "big")
        dealt = enumerate(islice(Shuffle(seed, client_seeds).draw(cards), max(wanted) + 1))
        if all(wanted.get(place, card.points) == card.points for place, card in dealt):
            return seed
    raise AssertionError(f"No seed deals {values}; leave more cards open.")
