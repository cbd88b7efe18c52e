"""Positions in a few characters. A card without a suit is a spade.

deal("10 6", "A K", dealer="9 7", draws="5")   two players, the dealer, then the cards to come
play(round, "hit stay")                        moves, each by whoever is waited for
"""

from contextlib import contextmanager

import pytest

from games.rules import CLASSIC, Bet, Card, Chips, Deck, Move, OneCard, Round, RuleError

NAMES = ("pobi", "jason", "p3", "p4", "p5", "p6", "p7")


def cards(text):
    return tuple(Card.parse(code if code[-1] in "SHDC" else code + "S") for code in text.split())


def hand(text):
    first, *rest = cards(text)
    state = OneCard((first,))
    for card in rest:
        state = state.hit(card)
    return state


def deal(*players, dealer, draws="", rules=CLASSIC, bet=100):
    firsts, seconds = zip(*map(cards, (*players, dealer)), strict=True)
    bets = [Bet(name, Chips.of(bet)) for name in NAMES[: len(players)]]
    return Round.deal(rules, Deck(firsts + seconds + cards(draws)), bets)


def play(round, moves):
    for move in moves.split():
        round = round.play(round.waiting_for[0], Move(move))
    return round


def ranks(state):
    return " ".join(card.denomination for card in state.cards)


def hands(round):
    """The first player's hands, like `8 3 K Stay | 8 OneCard`."""
    return " | ".join(f"{ranks(each.hand)} {each.hand.state}" for each in round.boxes[0].plays)


def moves(round, spare=None):
    """What the first player may do."""
    return " ".join(round.legal_moves(0, None if spare is None else Chips.of(spare)))


def outcomes(round):
    plays = (each for box in round.boxes for each in box.plays)
    return " ".join(map(round.judgement.judge_result, plays))


def profits(round):
    return " ".join(str(round.judgement.profit_of(box)) for box in round.boxes)


@contextmanager
def refused(violation):
    with pytest.raises(RuleError) as caught:
        yield
    assert caught.value.violation == violation
