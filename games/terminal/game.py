from games.rules import CLASSIC, Deck, Move, Round

from .input_view import InputView
from .output_view import OutputView


def play_round(deck: Deck, input_view: InputView, output_view: OutputView) -> None:
    bets = [input_view.ask_bet(name) for name in input_view.player_names]
    round = Round.deal(CLASSIC, deck, bets)
    output_view.show_deal(round)
    while round.waiting_for:
        [index] = round.waiting_for
        if input_view.ask_add_card(round.boxes[index].name):
            round = round.play(index, Move.HIT)
            output_view.show_draw(round.boxes[index].plays[0].player)
        else:
            round = round.play(index, Move.STAY)
    output_view.show_dealer_turn(round.dealer_shows)
    output_view.show_judgement(round.judgement)
