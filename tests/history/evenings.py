"""Many rounds in little time: the real services, with no forms in between."""

from games.odds import advise
from games.rules import Chips
from games.services import betting, dealing, flow, store


def best_move(deal, player):
    return advise(deal.state, player, deal.spare_chips(player)).best


def play_rounds(code, count, *, choose=best_move, bet=100):
    """Every person seated bets on every round."""
    for _ in range(count):
        with store.editing(code) as game:
            for seat in game.people:
                if not betting.objection_to_rebuy(game, seat):
                    betting.rebuy(game, seat)
                amount = min(Chips.of(bet), Chips.of(seat.participant.chips.whole))
                betting.bet(game, seat, amount=amount, client_seed=f"seed-{seat.pk}")
            flow.advance(game)
            while deal := game.live:
                player = deal.state.waiting_for[0]
                dealing.play(game, deal, player, choose(deal, player))
                flow.advance(game)


def words(element):
    return " ".join(element.text.split())
