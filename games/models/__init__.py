from .chat import ChatLine
from .round import Hand, Round
from .table import Participant, Seat, Table

__all__ = ["ChatLine", "Hand", "Participant", "Round", "Seat", "Table"]
