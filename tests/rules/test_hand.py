import pytest

from games.rules import Blackjack, Bust, CanHit, Card, CardHand, OneCard, Stay

from .notation import cards, hand, refused


def test_a_hand_is_an_interface_with_five_states():
    assert set(CardHand.__subclasses__()) == {OneCard, CanHit, Stay, Blackjack, Bust}
    with pytest.raises(TypeError, match="abstract"):
        CardHand(())


@pytest.mark.parametrize(
    ("held", "before", "drawn", "after"),
    [
        ("10", OneCard, "K", CanHit),
        ("A", OneCard, "A", CanHit),
        ("A", OneCard, "K", Blackjack),
        ("10", OneCard, "A", Blackjack),
        ("10 6", CanHit, "4", CanHit),
        ("A 9", CanHit, "5", CanHit),
        ("10 6", CanHit, "5", Stay),
        ("A 9", CanHit, "A", Stay),
        ("10 6", CanHit, "6", Bust),
    ],
)
def test_a_hit_moves_the_hand_to_its_next_state(held, before, drawn, after):
    assert hand(held) == before(cards(held))
    assert hand(held).hit(*cards(drawn)) == after(cards(f"{held} {drawn}"))


@pytest.mark.parametrize("held", ["2 2", "A 9", "10 5 5"])
def test_a_hand_that_can_hit_may_always_stay(held):
    assert hand(held).stay() == Stay(cards(held))


def test_one_card_cannot_stay():
    with refused("illegal-transition"):
        hand("K").stay()


@pytest.mark.parametrize("final", [hand("10 7").stay(), hand("A K"), hand("K Q 2")])
def test_stay_blackjack_and_bust_are_final(final):
    assert final.is_finished
    with refused("illegal-transition"):
        final.hit(Card.parse("2H"))
    with refused("illegal-transition"):
        final.stay()


@pytest.mark.parametrize(
    ("held", "score", "is_soft", "state"),
    [
        ("A", 11, True, OneCard),
        ("J Q", 20, False, CanHit),
        ("A 6", 17, True, CanHit),
        ("A 6 K", 17, False, CanHit),
        ("A A 9", 21, True, Stay),
        ("10 A", 21, True, Blackjack),
        ("A A 10", 12, False, CanHit),
        ("A A A 6", 19, True, CanHit),
        ("5 A A 5", 12, False, CanHit),
        ("5 5 5 6", 21, False, Stay),
        ("K 5 A 9", 25, False, Bust),
    ],
)
def test_an_ace_counts_11_unless_that_busts_the_hand(held, score, is_soft, state):
    assert (hand(held).score, hand(held).is_soft, type(hand(held))) == (score, is_soft, state)


def test_the_order_of_the_cards_does_not_change_the_score():
    assert Stay(cards("10 A A")).score == 12
