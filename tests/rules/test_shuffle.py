from collections import Counter
from itertools import permutations

import pytest

from games.rules import CASINO, CLASSIC, RULE_SETS, Deck, Shuffle, commit_to
from games.rules.shuffle import _pick_below

from .notation import refused
from .reference import read_cases


@pytest.mark.parametrize("vector", read_cases("shuffles.jsonl"))
def test_the_seeds_give_the_reference_commitment_and_cards(vector):
    seed = bytes.fromhex(vector["server_seed"])
    deck = RULE_SETS[vector["rules"]].shuffled_deck(Shuffle(seed, tuple(vector["client_seeds"])))
    assert commit_to(seed) == vector["commitment"]
    assert [str(card) for card in deck.cards[:20]] == vector["first_cards"]


@pytest.mark.parametrize(("rules", "packs"), [(CLASSIC, 1), (CASINO, 6)])
def test_a_shuffle_keeps_every_card(rules, packs):
    shuffled = rules.shuffled_deck(Shuffle(bytes(32)))
    assert Counter(shuffled.cards) == dict.fromkeys(Deck.setup_cards().cards, packs)


def test_every_client_seed_and_its_seat_change_the_order():
    seeds = [("a", "b"), ("b", "a"), ("ab", ""), ("", "ab"), ("a", "c")]
    assert len({CLASSIC.shuffled_deck(Shuffle(bytes(32), each)) for each in seeds}) == len(seeds)


def test_every_order_is_equally_likely():
    expected = 200
    orders = Counter(Shuffle(n.to_bytes(32)).arrange("abcd") for n in range(24 * expected))
    chi_squared = sum((orders[each] - expected) ** 2 / expected for each in permutations("abcd"))
    assert chi_squared < 49.7  # The 99.9th percentile with 23 degrees of freedom.


def test_a_word_that_would_favour_the_low_cards_is_skipped():
    # Too rare to find a seed for: 48 words in 2**32.
    limit = 2**32 - 48
    assert _pick_below(52, iter([limit - 1])) == 51
    assert _pick_below(52, iter([limit, 2**32 - 1, 7])) == 7


@pytest.mark.parametrize("seed", ["a,b", "a:0", "a b", "a\n", "한", "x" * 65])
def test_a_client_seed_has_up_to_64_plain_characters(seed):
    with refused("bad-client-seed"):
        Shuffle(bytes(32), (seed,))


def test_a_logged_shuffle_does_not_show_the_server_seed():
    assert "secret" not in repr(Shuffle(b"secret".ljust(32)))
