import random
from dataclasses import FrozenInstanceError

import pytest

from games.odds import advise, advise_on_hand
from games.rules import CASINO, RULE_SETS, Bet, Chips, Deck, Move, Round, Violation
from tests.rules.notation import NAMES, cards, deal, play, refused


def casino(*players, dealer, draws=""):
    return deal(*players, dealer=dealer, draws=draws, rules=CASINO)


@pytest.mark.parametrize("up", ["A", "10", "6"])
def test_neither_the_hole_card_nor_the_deck_changes_the_advice(up):
    holes = "2 5 9 K" if up == "A" else "2 5 9"  # Under an ace nobody has peeked yet.
    rounds = [
        casino("8 8", dealer=f"{up} {hole}", draws=draws)
        for hole in holes.split()
        for draws in ("3 3 3", "K K K K")
    ]
    assert len({advise(round, 0) for round in rounds}) == 1


def test_advice_cannot_be_changed():
    advice = advise(casino("10 6", dealer="10 7"), 0)
    advice.values[Move.HIT] = 1
    assert advice.best is Move.SURRENDER
    with pytest.raises(FrozenInstanceError):
        advice.bust_chance = 0


def test_only_an_awaited_player_is_advised():
    with refused(Violation.NOT_YOUR_TURN):
        advise(casino("10 6", "9 9", dealer="10 7"), 1)


def test_insurance_counts_every_face_up_card():
    advice = advise(casino("10 K", "5 Q", dealer="A 7"), 1)
    tens = (96 - 3) / (312 - 5)
    assert advice.dealer_blackjack_chance == pytest.approx(tens)
    assert advice.values == pytest.approx({Move.INSURE: tens - (1 - tens) / 2, Move.DECLINE: 0})
    assert (advice.best, advice.bust_chance) == (Move.DECLINE, None)


def test_insurance_loses_even_when_a_full_table_shows_no_ten():
    assert advise(casino(*["2 3", "4 5"] * 3, "6 7", dealer="A 7"), 0).best is Move.DECLINE


def test_a_split_hand_is_valued_like_any_other_but_cannot_surrender():
    advice = advise(play(casino("8 8", dealer="10 7", draws="7"), "split"), 0)
    unsplit = advise_on_hand(CASINO, cards("8 7"), *cards("10")).values
    assert advice.values == {move: unsplit[move] for move in (Move.HIT, Move.STAY, Move.DOUBLE)}


def test_a_split_is_worth_less_as_the_splits_run_out():
    round = casino("8 8", dealer="6 10", draws="8 8 8")
    values = []
    for _ in range(3):
        values.append(advise(round, 0).values[Move.SPLIT])
        round = play(round, "split")
    assert values[0] > values[1] > values[2]
    assert Move.SPLIT not in advise(round, 0).values


@pytest.mark.parametrize(("spare", "best"), [(99, Move.HIT), (199, Move.HIT), (300, Move.SPLIT)])
def test_fours_are_split_only_with_the_chips_to_double_afterwards(spare, best):
    assert advise(casino("4 4", dealer="5 10"), 0, Chips.of(spare)).best is best


def test_each_spare_bet_adds_to_a_split_until_there_is_enough_for_everything():
    round = casino("8 8", dealer="6 10")
    values = [advise(round, 0, Chips.of(100 * bets)).values[Move.SPLIT] for bets in range(1, 9)]
    assert values[:7] == sorted(set(values))
    assert values[7] == advise(round, 0).values[Move.SPLIT]


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_every_legal_move_of_random_rounds_has_a_value(rules):
    chance = random.Random(1)
    bets = [Bet(name, Chips.of(10)) for name in NAMES[:3]]
    pack = Deck.setup_cards(rules.packs).cards
    for _ in range(300):
        # Mostly low cards, for long hands and resplits.
        deck = sorted(pack, key=lambda card: chance.random() * card.points**2)
        round = Round.deal(rules, Deck(tuple(deck)), bets)
        while round.waiting_for:
            player = round.waiting_for[0]
            spare = chance.choice([None, Chips(chance.randrange(200))])
            legal = round.legal_moves(player, spare)
            assert tuple(advise(round, player, spare).values) == legal
            bold = [move for move in legal if move in (Move.HIT, Move.SPLIT)]
            round = round.play(player, chance.choice([*legal, *bold * 3]), spare)
