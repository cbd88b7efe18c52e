"""Each card reaches each position equally often. The seeds are fixed, so the verdict is too."""

import random
from collections import Counter
from itertools import product
from statistics import NormalDist

from games.rules import CLASSIC, Deck, Shuffle

CARDS = Deck.setup_cards().cards
EXPECTED = 200


def departure_from_even(shuffle):
    """The chi-squared of the card-by-position table, and its worst cell, in standard deviations."""
    chance, size = random.Random(52), len(CARDS)
    counts = Counter()
    for _ in range(size * EXPECTED):
        counts.update(enumerate(shuffle(chance)))
    variance = EXPECTED * (1 - 1 / size)
    cells = [(counts[cell] - EXPECTED) ** 2 / variance for cell in product(range(size), CARDS)]
    # Rows and columns both have fixed sums, which leaves 51 * 51 degrees of freedom.
    freedom = (size - 1) ** 2
    chi_squared = sum(cells) * freedom / size**2
    return (chi_squared - freedom) / (2 * freedom) ** 0.5, max(cells) ** 0.5


def looks_even(shuffle):
    """A fair shuffle fails each half for about one choice of seeds in a thousand."""
    overall, worst_cell = departure_from_even(shuffle)
    limit = NormalDist().inv_cdf
    return abs(overall) < limit(1 - 0.0005) and worst_cell < limit(1 - 0.0005 / len(CARDS) ** 2)


def test_each_card_reaches_each_position_equally_often():
    assert looks_even(lambda chance: CLASSIC.shuffled_deck(Shuffle(chance.randbytes(32))).cards)


def test_the_usual_mistake_of_swapping_with_any_card_is_noticed():
    def swap_with_any(chance):
        cards = list(CARDS)
        for place, other in enumerate(chance.choices(range(len(cards)), k=len(cards))):
            cards[place], cards[other] = cards[other], cards[place]
        return cards

    assert not looks_even(swap_with_any)
