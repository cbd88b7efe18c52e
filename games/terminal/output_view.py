from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import pgettext, pgettext_lazy

from games.rules import Blackjack, Bust, Card, CardHand, Judgement, Outcome, Player, Round, Suit

from .console import Console

_CARD_NAMES = {
    Suit.SPADE: pgettext_lazy("terminal", "%(rank)s of spades"),
    Suit.HEART: pgettext_lazy("terminal", "%(rank)s of hearts"),
    Suit.DIAMOND: pgettext_lazy("terminal", "%(rank)s of diamonds"),
    Suit.CLOVER: pgettext_lazy("terminal", "%(rank)s of clubs"),
}
_DEALER = pgettext_lazy("terminal", "Dealer")
_TALLIES = {
    Outcome.WIN: pgettext_lazy("terminal", "%(count)d won"),
    Outcome.PUSH: pgettext_lazy("terminal", "%(count)d pushed"),
    Outcome.LOSE: pgettext_lazy("terminal", "%(count)d lost"),
}
_VERDICTS = {
    Outcome.BLACKJACK: pgettext_lazy("terminal", "win"),
    Outcome.WIN: pgettext_lazy("terminal", "win"),
    Outcome.PUSH: pgettext_lazy("terminal", "push"),
    Outcome.LOSE: pgettext_lazy("terminal", "lose"),
}


@dataclass(frozen=True, slots=True)
class OutputView:
    """What the players see of a classic round, where each box is one hand."""

    console: Console

    def show_deal(self, round: Round) -> None:
        players = [box.plays[0].player for box in round.boxes]
        up_card = round.dealer_shows.cards[0]
        self._paragraph(
            _("The dealer shows %(card)s.") % {"card": _name_of(up_card)},
            *(_cards_line(player.name, player.hand) for player in players),
            *(
                _("Blackjack for %(name)s!") % {"name": player.name}
                for player in players
                if isinstance(player.hand, Blackjack)
            ),
        )

    def show_draw(self, player: Player) -> None:
        self.console.write_line(_cards_line(player.name, player.hand))
        facts = {"name": player.name, "score": player.calculate_score()}
        if isinstance(player.hand, Bust):
            self.console.write_line(_("%(name)s busts with %(score)d.") % facts)
        elif player.hand.is_finished:
            self.console.write_line(_("%(name)s reaches %(score)d and stays.") % facts)

    def show_dealer_turn(self, hand: CardHand) -> None:
        lines = [
            _("The dealer draws %(card)s.") % {"card": _name_of(card)} for card in hand.cards[2:]
        ]
        if isinstance(hand, Blackjack):
            lines.append(_("The dealer has blackjack, so the round ends at once."))
        elif isinstance(hand, Bust):
            lines.append(_("The dealer busts with %(score)d.") % {"score": hand.score})
        else:
            lines.append(_("The dealer stays on %(score)d.") % {"score": hand.score})
        self._paragraph(*lines)

    def show_judgement(self, judgement: Judgement) -> None:
        plays = [box.plays[0] for box in judgement.boxes]
        self._paragraph(
            _score_line(str(_DEALER), judgement.dealer),
            *(_score_line(play.player.name, play.player) for play in plays),
        )
        self._paragraph(
            "## " + pgettext("terminal", "Outcomes"),
            f"{_DEALER}: {_dealer_record(judgement)}",
            *(f"{play.player.name}: {_VERDICTS[judgement.judge_result(play)]}" for play in plays),
        )
        self._paragraph(
            "## " + pgettext("terminal", "Profits"),
            f"{_DEALER}: {judgement.dealer_profit}",
            *(f"{box.name}: {judgement.profit_of(box)}" for box in judgement.boxes),
        )

    def _paragraph(self, *lines: str) -> None:
        for line in ("", *lines):
            self.console.write_line(line)


def _name_of(card: Card) -> str:
    return _CARD_NAMES[card.suit] % {"rank": card.denomination}


def _cards_line(name: str, hand: CardHand) -> str:
    cards = ", ".join(map(_name_of, hand.cards))
    return _("%(name)s holds: %(cards)s") % {"name": name, "cards": cards}


def _score_line(name: str, player: Player) -> str:
    facts = {"hand": _cards_line(name, player.hand), "score": player.calculate_score()}
    return _("%(hand)s - score: %(score)d") % facts


def _dealer_record(judgement: Judgement) -> str:
    record = judgement.dealer_record
    return " ".join(
        tally % {"count": record[outcome]} for outcome, tally in _TALLIES.items() if record[outcome]
    )
