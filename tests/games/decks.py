"""Stacked decks, in the order of the deal: each player, the up card, each player, the hole card."""

# pobi 2 8 (then A), jason 7 K, dealer 3 9 (then 8, or A 8 if pobi stays).
EXAMPLE = "2H 7C 3D 8S KS 9C AC 8D 5S 6S"
# Three players with 19, 18 and 17, against 18.
THREE = "10H 10S 10D 10C 9H 8S 7D 8C 2H 2S"

# One player, who stays.
WINS = "10H 10D KH 9C"
LOSES = "10H 10D 8H 9C"
PUSHES = "10H 10D 9H 9C"
BLACKJACK = "AH 10D KH 9C"
