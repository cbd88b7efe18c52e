from itertools import pairwise

from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.history import chart, profits
from games.history.standings import standings_of
from games.rules import Chips
from games.services import seating
from tests.games import decks
from tests.history.evenings import play_rounds, words


def ranking(page):
    return [words(row) for row in page.select("tbody tr, tfoot tr")]


def test_standings_count_rebuys_blackjacks_and_best_moves(table, read, stack_deck):
    played = table("pobi", starting_chips=100)
    for deck, bet, moves in [
        (decks.LOSES, 100, ["stay"]),
        (decks.BLACKJACK, 5, []),
        ("AH AD KH KC", 5, []),
        ("10H 10D KH 9C 5S", 10, ["hit"]),
        (decks.WINS, 20, ["stay"]),
    ]:
        stack_deck(deck)
        played.bet(pobi=bet)
        for move in moves:
            played.do("pobi", move)
        if played.offered("pobi", "rebuy"):
            played.do("pobi", "rebuy")
    assert ranking(read(played, "standings")) == [
        "1. pobi 1 rebuy −82.5 2–1–2 2 66% 2/3",
        "Dealer +82.5 2–1–2",
    ]


def test_bots_and_those_who_left_are_marked_and_passers_by_left_out(table, read):
    played = table("pobi, jason", deck=decks.THREE)
    played.do("pobi", "add_bot")
    play_rounds(played.code, 1)
    played.sit("visitor")
    for name in ("jason", "visitor"):
        played.do(name, "leave")
    assert ranking(read(played, "standings")) == [
        "1. pobi +100 1–0–0 0 100% 1/1",
        "2. jason Left 0 0–1–0 0 100% 1/1",
        "3. Bot 1 Bot −2,000 0–0–1 0 100% 1/1",
        "Dealer +1,900 1–1–1",
    ]


def test_a_sample_has_the_profit_even_of_someone_not_in_that_round(table, stack_deck):
    played = table("pobi", deck=decks.WINS)
    play_rounds(played.code, 2)
    played.sit("jason")
    played.do("pobi", "leave")
    stack_deck(decks.LOSES)
    play_rounds(played.code, 3)
    ids = [played.participant(name).pk for name in ("pobi", "jason")]
    assert profits.profits_after(played.row, [1, 4, 5], ids) == [
        [Chips.of(100), Chips.of(200), Chips.of(200)],
        [None, Chips.of(-200), Chips.of(-300)],
    ]
    lines = read_lines(played, 5)
    assert lines["pobi"] == "0.0,33.3 20.0,16.7 40.0,0.0 60.0,0.0 80.0,0.0 100.0,0.0"
    assert lines["jason"] == "40.0,33.3 60.0,50.0 80.0,66.7 100.0,83.3"


def read_lines(table, total):
    drawn = chart.chart_of(table.row, standings_of(table.row), total, None)
    return {line.player.name: line.points for line in drawn.named}


def test_a_table_of_nothing_but_pushes_has_a_level_line(table):
    played = table("pobi", deck=decks.PUSHES)
    play_rounds(played.code, 1)
    assert read_lines(played, 1) == {"pobi": "0.0,50.0 100.0,50.0"}


def test_a_long_history_is_sampled_up_to_its_last_round():
    assert profits.sampled_rounds(3) == [1, 2, 3]
    sample = profits.sampled_rounds(10_007)
    assert (len(set(sample)), sample[0], sample[-1]) == (60, 166, 10_007)


def test_among_many_past_players_the_seated_and_the_picked_are_named(table):
    played = table("pobi")
    for group in range(6):
        with played.editing() as game:
            seating.sit(game, guest="guest", names=[f"p{group}{n}" for n in range(6)])
        play_rounds(played.code, 1)
        with played.editing() as game:
            for seat in game.seats_of("guest"):
                seating.leave(game, seat)
    drawn = chart.chart_of(played.row, standings_of(played.row), 6, played.participant("p33").pk)
    assert {"pobi", "p33"} < {line.player.name for line in drawn.named}
    assert (len(drawn.named), len(drawn.faint), drawn.left_out) == (8, 22, 7)
    assert len({line.pattern for line in drawn.named}) == 8
    labels = [line.label_at for line in drawn.named]
    assert 0 <= labels[0] < labels[-1] <= 100
    assert all(lower - upper > 7.99 for upper, lower in pairwise(labels))


def test_no_page_counts_skips_or_asks_more_of_a_longer_history(table, read):
    played = table("pobi, jason")

    def queries():
        with CaptureQueriesContext(connection) as captured:
            read(played, "rounds")
            read(played, "standings")
        return [query["sql"] for query in captured]

    play_rounds(played.code, 2)
    short = queries()
    play_rounds(played.code, 25)
    assert len(queries()) == len(short)
    assert not [sql for sql in short if "COUNT(" in sql or "OFFSET" in sql]


def test_the_axis_writes_amounts_as_the_chips_do(table, read):
    played = table("pobi", deck=decks.WINS, starting_chips=2_000_000)
    play_rounds(played.code, 1, bet=2_000_000)
    labels = read(played, "standings").select("#chart text[text-anchor=end]")
    assert [label.text for label in labels] == ["0", "500K", "1M", "1.5M", "2M"]
