from typing import Any

from games.rules import Box, CardHand, Judgement, Play, Round

from .json_text import json_number


def result_of(round: Round) -> dict[str, Any]:
    """A settled round's `result` object. An unsettled round raises `RuleError`."""
    judgement = round.judgement
    return {
        "dealer": {
            "cards": _codes_of(judgement.dealer.hand),
            "score": judgement.dealer.calculate_score(),
            "profit": json_number(judgement.dealer_profit),
        },
        "players": [_player_result(box, judgement) for box in round.boxes],
    }


def _player_result(box: Box, judgement: Judgement) -> dict[str, Any]:
    return {
        "name": box.name,
        "profit": json_number(judgement.profit_of(box)),
        "hands": [_hand_result(play, judgement) for play in box.plays],
    }


def _hand_result(play: Play, judgement: Judgement) -> dict[str, Any]:
    return {
        "cards": _codes_of(play.hand),
        "stake": json_number(play.stake.amount),
        "score": play.player.calculate_score(),
        "outcome": judgement.judge_result(play).value,
    }


def _codes_of(hand: CardHand) -> list[str]:
    return [str(card) for card in hand.cards]
