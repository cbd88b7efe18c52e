"""Other programs import these names, so one may be added but never taken away."""

from importlib import import_module

import pytest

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
