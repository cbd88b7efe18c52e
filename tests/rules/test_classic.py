import pytest

from games.rules import CLASSIC, Bet, Chips, Dealer, Deck, Move, Outcome, Phase, Player, Round

from .notation import cards, deal, hands, moves, outcomes, play, profits, ranks, refused


def test_the_deal_goes_round_twice_with_the_dealer_last():
    dealer, players, rest = Dealer.allocate_cards(["a", "b"], Deck(cards("2 3 4 5 6 7 8")))
    assert [ranks(player.hand) for player in (*players, dealer)] == ["2 5", "3 6", "4 7"]
    assert rest == Deck(cards("8"))
    assert isinstance(dealer, Player)


def test_the_hole_card_stays_hidden_until_the_last_player_has_finished():
    round = play(deal("10 9", "10 8", dealer="7 K"), "stay")
    assert (ranks(round.dealer_shows), round.dealer_shows.score) == ("7", 7)
    with refused("round-unfinished"):
        _ = round.judgement
    assert ranks(play(round, "stay").dealer_shows) == "7 K"


def test_a_logged_round_shows_neither_the_hole_card_nor_the_deck():
    logged = repr(deal("10 9", dealer="7 K", draws="Q"))
    assert "NINE" in logged
    assert "KING" not in logged
    assert "QUEEN" not in logged


@pytest.mark.parametrize("dealer", ["A K", "K A"])
def test_a_dealer_blackjack_ends_the_round_at_once_and_pushes_only_a_blackjack(dealer):
    round = deal("A Q", "10 10", dealer=dealer)
    assert (round.phase, outcomes(round), profits(round)) == (Phase.SETTLED, "push lose", "0 -100")


def test_players_act_in_seat_order_and_a_blackjack_is_passed_over():
    round = deal("10 5", "A K", "9 9", dealer="10 7")
    assert round.waiting_for == (0,)
    assert play(round, "stay").waiting_for == (2,)


@pytest.mark.parametrize(
    ("drawn", "state", "turn"), [("5", "CanHit", 0), ("6", "Stay", 1), ("7", "Bust", 1)]
)
def test_a_turn_ends_by_itself_at_21_or_over(drawn, state, turn):
    round = play(deal("10 5", "9 9", dealer="10 7", draws=drawn), "hit")
    assert (hands(round), round.waiting_for) == (f"10 5 {drawn} {state}", (turn,))


@pytest.mark.parametrize("index", [1, 2, -1])
def test_nobody_moves_out_of_turn(index):
    with refused("not-your-turn"):
        deal("10 5", "9 9", dealer="10 7").play(index, Move.STAY)


def test_nobody_moves_in_a_settled_round():
    with refused("not-your-turn"):
        play(deal("10 5", dealer="10 7"), "stay").play(0, Move.HIT)


@pytest.mark.parametrize("move", ["double", "split", "surrender", "insure", "decline"])
def test_the_only_moves_are_hit_and_stay(move):
    round = deal("8 8", dealer="A 7")
    assert moves(round) == "hit stay"
    with refused("move-not-allowed"):
        play(round, move)


@pytest.mark.parametrize(
    ("dealer", "draws", "final"),
    [
        ("10 6", "A 2", "10 6 A"),
        ("10 7", "2", "10 7"),
        ("A 6", "2", "A 6"),
        ("2 2", "2 3 3 4 5 2", "2 2 2 3 3 4 5"),
        ("A 5", "K 9 2", "A 5 K 9"),
    ],
)
def test_the_dealer_draws_to_16_and_stays_on_every_17(dealer, draws, final):
    assert ranks(play(deal("10 9", dealer=dealer, draws=draws), "stay").dealer_shows) == final


def test_the_dealer_draws_even_when_every_player_has_bust():
    round = play(deal("10 9", dealer="10 2", draws="K 7"), "hit")
    assert ranks(round.dealer_shows) == "10 2 7"


@pytest.mark.parametrize(
    ("player", "made", "dealer", "draws", "outcome", "profit"),
    [
        ("10 9", "stay", "10 8", "", "win", "5"),
        ("10 8", "stay", "10 8", "", "push", "0"),
        ("10 7", "stay", "10 8", "", "lose", "-5"),
        ("2 2", "stay", "10 6", "K", "win", "5"),
        ("10 6", "hit", "10 6", "6 K", "lose", "-5"),
        ("10 6", "hit", "10 6", "K K", "lose", "-5"),
        ("A K", "", "10 8", "", "blackjack", "7.5"),
        ("A K", "", "10 6", "5", "blackjack", "7.5"),
        ("A K", "", "10 6", "K", "blackjack", "7.5"),
        ("5 5", "hit hit", "10 K", "5 6", "win", "5"),
        ("5 6", "hit", "10 6", "K 5", "push", "0"),
    ],
)
def test_a_bet_of_5_is_judged_and_paid_exactly(player, made, dealer, draws, outcome, profit):
    round = play(deal(player, dealer=dealer, draws=draws, bet=5), made)
    assert (outcomes(round), profits(round)) == (outcome, profit)


def test_the_judgement_finds_each_winner_and_the_dealers_record_and_profit():
    round = play(deal("A K", "10 8", "10 7", "10 2", dealer="10 8"), "stay stay stay")
    judgement, players = round.judgement, [box.plays[0].player for box in round.boxes]
    winners = [judgement.find_winner(player) for player in players]
    assert winners == [players[0], None, judgement.dealer, judgement.dealer]
    assert judgement.dealer_record == {Outcome.WIN: 2, Outcome.PUSH: 1, Outcome.LOSE: 1}
    assert judgement.dealer_profit == Chips.of(50)


@pytest.mark.parametrize(
    ("names", "violation"), [("", "no-name"), ("abcdefgh", "too-many-players")]
)
def test_a_round_has_one_to_seven_players(names, violation):
    with refused(violation):
        Round.deal(CLASSIC, Deck.setup_cards(), [Bet(name, Chips.of(1)) for name in names])


def test_seven_players_who_always_hit_cannot_use_up_a_deck_with_the_low_cards_on_top():
    deck = Deck(tuple(sorted(Deck.setup_cards().cards, key=lambda card: card.points)))
    round = Round.deal(CLASSIC, deck, [Bet(name, Chips.of(1)) for name in "abcdefg"])
    while round.waiting_for:
        round = play(round, "hit")
    assert round.phase is Phase.SETTLED
