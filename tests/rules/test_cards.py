import pytest

from games.rules import CASINO, CLASSIC, Card, Deck, Denomination, Suit

from .notation import cards, refused


def test_a_deck_is_set_up_with_52_different_cards_in_suit_order():
    deck = Deck.setup_cards()
    assert len(deck) == len(set(deck.cards)) == 52
    assert deck.cards[:13] == cards("A 2 3 4 5 6 7 8 9 10 J Q K")
    assert deck.cards[::13] == cards("AS AH AD AC")


def test_cards_come_off_the_top_and_leave_the_old_deck_as_it_was():
    deck = Deck.parse("2H 7C")
    assert deck.pop_card() == (Card(Suit.HEART, Denomination.TWO), Deck.parse("7C"))
    assert len(deck) == 2


def test_an_empty_deck_has_no_card_to_pop():
    with refused("deck-empty"):
        Deck(()).pop_card()


def test_every_card_is_read_back_from_its_code():
    pack = Deck.setup_cards()
    assert Deck.parse(" ".join(map(str, pack.cards))) == pack


@pytest.mark.parametrize("code", ["", "H", "10", "1H", "11H", "TH", "2X", "2h", "H2", "２H"])
def test_anything_else_is_not_a_card(code):
    with refused("unknown-card"):
        Card.parse(code)


def test_a_stacked_deck_may_hold_a_card_as_often_as_the_packs_do():
    assert CLASSIC.surplus_cards(Deck.parse("AS AH")) == []
    assert CLASSIC.surplus_cards(Deck.parse("AS AH AS")) == [Card.parse("AS")]
    assert CASINO.surplus_cards(Deck.parse("AS " * 6)) == []
    assert CASINO.surplus_cards(Deck.parse("AS " * 7)) == [Card.parse("AS")]
