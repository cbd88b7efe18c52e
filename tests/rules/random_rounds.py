"""Whole rounds under any rule set, with Hypothesis making every choice."""

from dataclasses import dataclass

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from games.rules import RULE_SETS, Bet, Chips, Deck, Move, Round, Shuffle

from .notation import NAMES

seeded = settings(
    derandomize=True, max_examples=100, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)

# Insurance, three splits, and four hands of at most 21 decisions each.
_MOST_MOVES_A_PLAYER = 1 + 3 + 4 * 21


@dataclass(frozen=True)
class Played:
    deck: Deck
    chips: list[Chips]
    moves: list[list[Move]]
    states: list[Round]

    @property
    def last(self):
        return self.states[-1]


@st.composite
def played_rounds(draw):
    rules = draw(st.sampled_from(list(RULE_SETS.values())))
    deck = rules.shuffled_deck(Shuffle(draw(st.binary(min_size=32, max_size=32))))
    if draw(st.booleans()):
        # Fair decks seldom give resplits and insurance, so half have these cards on top.
        deck = Deck(tuple(sorted(deck.cards, key=lambda card: card.points not in (1, 8))))
    amounts = draw(st.lists(st.integers(1, 1_000_000_000), min_size=1, max_size=len(NAMES)))
    bets = [Bet(name, Chips.of(amount)) for name, amount in zip(NAMES, amounts, strict=False)]
    chips = [bet.amount * draw(st.sampled_from([9, 3, 2, 1])) for bet in bets]
    played = Played(deck, chips, [[] for _ in bets], [Round.deal(rules, deck, bets)])
    while played.last.waiting_for and len(played.states) <= len(bets) * _MOST_MOVES_A_PLAYER:
        index = draw(st.sampled_from(played.last.waiting_for))
        spare = chips[index] - played.last.boxes[index].staked
        legal = played.last.legal_moves(index, spare)
        move = draw(st.sampled_from(sorted(legal, key=lambda move: move is not Move.SPLIT)))
        played.moves[index].append(move)
        played.states.append(played.last.play(index, move, spare))
    return played
