"""Other programs import these names, so one may be added but never taken away."""

from cProfile import Profile
from importlib import import_module

import pytest

from games.rules import CLASSIC, Bet, Chips, Dealer, Deck, Move, Player, Round, Shuffle

PROMISED = {
    "games.rules": """
        CASINO CASINO_H17 CLASSIC MAX_BET MAX_NAME_LENGTH MAX_PLAYERS RULE_SETS SEED_BYTES Bet
        Blackjack Box Bust CanHit Card CardHand Chips Dealer Deck Denomination Insurance Judgement
        Move OneCard Outcome Phase Play Player Round RuleError RuleSet Shuffle Stake Stay Suit Terms
        Violation check_client_seed check_names commit_to name_key parse_bet parse_names""",
    "games.odds": """
        UP_CARDS Advice ChartRow Finish HandKind Tally advise advise_on_hand advise_on_insurance
        dealer_finishes house_edge simulate strategy_chart""",
    "games.records": "FORMAT Check RecordError dumps parse_records result_of verify",
    "fleet.cars": "K5 Avante Car RatedCar Rating Sonata car_for",
    "fleet.company": "RentCompany",
}


@pytest.mark.parametrize("name", PROMISED)
def test_a_module_exports_exactly_what_was_promised(name):
    module = import_module(name)
    assert set(module.__all__) == set(PROMISED[name].split())
    assert set(module.__all__) <= set(vars(module))


def test_the_dealer_is_a_player_and_shares_its_code():
    assert issubclass(Dealer, Player)
    assert not {"hit", "stay", "calculate_score"} & set(vars(Dealer))


def test_a_round_goes_through_each_named_operation():
    with Profile() as profile:
        CLASSIC.shuffled_deck(Shuffle(bytes(32), ()))
        dealt = Round.deal(CLASSIC, Deck.parse("KH 3D 9S 9C 8D"), [Bet("pobi", Chips.of(5))])
        assert dealt.play(0, Move.STAY).judgement.dealer_profit == Chips.of(5)
    called = {getattr(entry.code, "co_qualname", "") for entry in profile.getstats()}
    assert called >= {
        *("Deck.setup_cards", "Deck.shuffle", "Deck.pop_card", "Player.calculate_score"),
        *("Dealer.allocate_cards", "Dealer.add_one_more_card"),
        *("Judgement.find_winner", "Judgement.judge_result"),
    }
