"""The odds the slow and obvious way, sharing no code with `games.odds`.

It tries every hole card, and follows the dealer card by card.
"""

from functools import cache


def score(hand):
    return sum(hand) + 10 if 1 in hand and sum(hand) <= 11 else sum(hand)


def draws(deck):
    for index, count in enumerate(deck):
        if count:
            yield index + 1, count / sum(deck), (*deck[:index], count - 1, *deck[index + 1 :])


class Reference:
    def __init__(self, rules, hand, up, also_out=()):
        out = (*hand, up, *also_out)
        deck = tuple(
            rules.packs * (16 if card == 10 else 4) - out.count(card) for card in range(1, 11)
        )
        self.hand = hand
        self.hits_soft_17 = rules.name == "casino-h17"
        # What may be true, and how likely each is. The player cannot tell them apart.
        self.worlds = [
            (chance, (up, hole), rest)
            for hole, chance, rest in draws(deck)
            if score((up, hole)) != 21
        ]
        self.total = sum(chance for chance, _, _ in self.worlds)
        self.showdown = cache(self.showdown)

    def values(self):
        stay = self.stay(self.hand, self.worlds)
        hit = self.draw(self.hand, self.worlds, self.best)
        double = 2 * self.draw(self.hand, self.worlds, self.stay)
        return {"stay": stay / self.total, "hit": hit / self.total, "double": double / self.total}

    def one_more_card(self, then):
        return self.draw(self.hand, self.worlds, then) / self.total

    def busts(self, hand, worlds):
        return sum(chance for chance, _, _ in worlds) if score(hand) > 21 else 0

    def stay(self, hand, worlds):
        return sum(chance * self.showdown(score(hand), *world) for chance, *world in worlds)

    def best(self, hand, worlds):
        stay = self.stay(hand, worlds)
        return stay if score(hand) >= 21 else max(stay, self.draw(hand, worlds, self.best))

    def draw(self, hand, worlds, then):
        by_card = {}
        for chance, dealer, deck in worlds:
            for card, share, rest in draws(deck):
                by_card.setdefault(card, []).append((chance * share, dealer, rest))
        return sum(then((*hand, card), after) for card, after in by_card.items())

    def showdown(self, player, dealer, deck):
        if player > 21:
            return -1
        total = score(dealer)
        if total < 17 or (self.hits_soft_17 and total == 17 and sum(dealer) == 7):
            return sum(
                chance * self.showdown(player, tuple(sorted((*dealer, card))), rest)
                for card, chance, rest in draws(deck)
            )
        return 1 if total > 21 else (player > total) - (player < total)
