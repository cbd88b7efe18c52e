"""Expected values for the coach, the bots and the charts. Pure, like the rules it is built on."""

from .advice import Advice, advise, advise_on_hand, advise_on_insurance
from .chart import UP_CARDS, ChartRow, HandKind, strategy_chart
from .dealer import Finish, dealer_finishes
from .edge import house_edge
from .simulation import Tally, simulate

__all__ = [
    "UP_CARDS",
    "Advice",
    "ChartRow",
    "Finish",
    "HandKind",
    "Tally",
    "advise",
    "advise_on_hand",
    "advise_on_insurance",
    "dealer_finishes",
    "house_edge",
    "simulate",
    "strategy_chart",
]
