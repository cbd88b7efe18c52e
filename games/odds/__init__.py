"""Expected values for the coach, the bots and the charts. Pure, like the rules it is built on."""

from .advice import Advice, advise, advise_on_hand, advise_on_insurance
from .dealer import Finish, dealer_finishes
from .edge import house_edge

__all__ = [
    "Advice",
    "Finish",
    "advise",
    "advise_on_hand",
    "advise_on_insurance",
    "dealer_finishes",
    "house_edge",
]
