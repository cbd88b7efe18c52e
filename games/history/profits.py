"""Players' profits at evenly spaced rounds, for a cost that does not grow with the history."""

from collections.abc import Sequence

from django.db.models import OuterRef, Subquery

from games.models import Hand, Table
from games.rules import Chips

from .rounds import settled

MAX_SAMPLES = 60


def sampled_rounds(total: int) -> list[int]:
    """Every round of a short history. The last is always among them."""
    samples = min(total, MAX_SAMPLES)
    return [total * nth // samples for nth in range(1, samples + 1)]


def profits_after(
    table: Table, numbers: Sequence[int], player_ids: Sequence[int]
) -> list[list[Chips | None]]:
    """For each player, their profit after each of those rounds; `None` before their first."""
    # A table's rounds are made one after another, so their ids are in order too.
    so_far = Hand.objects.filter(round_id__lte=OuterRef("pk")).order_by("-round_id", "-position")
    columns = [
        Subquery(so_far.filter(participant_id=player_id).values("running_profit")[:1])
        for player_id in player_ids
    ]
    rows = settled(table).filter(number__in=numbers).order_by("number").values_list(*columns)
    return [list(column) for column in zip(*rows, strict=True)]
