from collections.abc import Mapping
from typing import NamedTuple

from games import rules
from games.deal import Deal
from games.shelf import Shelf

from .hands import BoxView, DealerView, ResultView, present_boxes, present_dealer, present_result
from .receipt import present_receipt


class FeltView(NamedTuple):
    dealer: DealerView
    boxes: Mapping[int, BoxView]  # By participant.
    result: ResultView | None = None
    receipt: str = ""


# By table. The cards lie unchanged through a whole round of betting.
_latest = Shelf[int, tuple[rules.Round, FeltView]](capacity=500)


def present_felt(deal: Deal | None) -> FeltView:
    if deal is None:
        return FeltView(DealerView(), {})
    known = _latest.get(deal.row.table_id)
    if known is None or known[0] is not deal.state:
        known = deal.state, _present(deal)
        _latest.put(deal.row.table_id, known)
    return known[1]


def _present(deal: Deal) -> FeltView:
    holders = [entry.participant_id for entry in deal.entries]
    if deal.row.settled_at is None:
        boxes = dict(zip(holders, present_boxes(deal.state), strict=True))
        return FeltView(present_dealer(deal.state), boxes)
    result = present_result(deal.row.number, deal.state)
    boxes = dict(zip(holders, result.boxes, strict=True))
    return FeltView(result.dealer, boxes, result, present_receipt(deal))
