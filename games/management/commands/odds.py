import json
import secrets
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from games import odds
from games.rules import CLASSIC, RULE_SETS, Card, Deck, Move, RuleError, RuleSet
from games.terminal import ending_politely

_CONFIDENCE = 0.95

# The same answer for programs and for people.
_Report = tuple[dict[str, Any], list[str]]


class Command(BaseCommand):
    help = "Print the house edge of a rule set, or what each move of one hand is worth."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--rules", choices=RULE_SETS, default=CLASSIC.name)
        parser.add_argument("--hand", help='the player\'s cards, such as "10H 6S"')
        parser.add_argument("--up", help="the dealer's up card, such as 10D")
        parser.add_argument("--simulate", metavar="N", help="measure the edge by playing N rounds")
        parser.add_argument("--seed", help="any text: the same seed plays the same rounds")
        parser.add_argument("--json", action="store_true", help="print one JSON object")

    def handle(self, *args: Any, **options: Any) -> None:
        with ending_politely():
            figures, lines = _report(RULE_SETS[options["rules"]], options)
            self.stdout.write(json.dumps(figures) if options["json"] else "\n".join(lines))


def _report(rules: RuleSet, options: dict[str, Any]) -> _Report:
    hand, up, rounds, seed = (options[name] for name in ("hand", "up", "simulate", "seed"))
    if rounds is not None:
        if hand is not None or up is not None:
            raise CommandError("--simulate plays whole rounds, so leave out --hand and --up.")
        return _simulation(rules, _read_rounds(str(rounds)), seed or secrets.token_hex(8))
    if seed is not None:
        raise CommandError("--seed is only for --simulate.")
    if hand is None and up is None:
        edge = _percent(odds.house_edge(rules))
        return {"house_edge_percent": edge}, [f"House edge of {rules.name}: {edge:.5f}%"]
    if hand is None or up is None:
        raise CommandError('--hand and --up go together, as in --hand "10H 6S" --up 10D.')
    up_cards = _read_cards(up)
    if len(up_cards) != 1:
        raise CommandError("--up takes one card, such as 10D.")
    return _hand(rules, _read_cards(hand), up_cards[0])


def _read_rounds(text: str) -> int:
    try:
        rounds = int(text.replace(",", "_"))
    except ValueError:
        rounds = 0
    if rounds < 1:
        raise CommandError(f"--simulate takes a whole number of rounds above 0, not {text!r}.")
    return rounds


def _read_cards(text: str) -> tuple[Card, ...]:
    try:
        return Deck.parse(text.upper().replace(",", " ")).cards
    except RuleError as error:
        raise CommandError(
            f"{error.subject!r} is not a card. Write A, 2-10, J, Q or K, then S, H, D or C: 10H."
        ) from None


def _hand(rules: RuleSet, cards: tuple[Card, ...], up_card: Card) -> _Report:
    try:
        advice = odds.advise_on_hand(rules, cards, up_card)
    except ValueError as error:
        raise CommandError(str(error)) from None
    figures: dict[str, Any] = {
        "ev": {move: round(value, 6) for move, value in advice.values.items()},
        "best": advice.best,
        "bust_chance": round(advice.bust_chance or 0.0, 6),
    }
    lines = [
        f"{' '.join(map(str, cards))} against {up_card}, {rules.name}: profit per chip bet",
        *(
            f"  {move:<10}{value:+.6f}{'  best' if move is advice.best else ''}"
            for move, value in advice.values.items()
        ),
        f"One more card busts {advice.bust_chance:.1%} of the time.",
    ]
    if rules.offers_insurance(up_card) and len(cards) == 2:
        insurance = odds.advise_on_insurance(rules, cards).values[Move.INSURE]
        figures["insurance_ev"] = round(insurance, 6)
        lines.append(f"Insurance, before the peek, is worth {insurance:+.6f}.")
    return figures, lines


def _simulation(rules: RuleSet, rounds: int, seed: str) -> _Report:
    tally = odds.Tally()
    played = odds.simulate(rules, rounds, seed.encode(errors="surrogateescape"))
    # With `disable=None`, tqdm draws only on a terminal.
    for settled in tqdm(played, total=rounds, unit=" rounds", leave=False, disable=None):
        tally.add(settled)
    edge, exact_edge = _percent(tally.house_edge), _percent(odds.house_edge(rules))
    bounds = [_percent(bound) for bound in tally.interval(_CONFIDENCE) or ()]
    seen, expected = tally.dealer_finishes, odds.dealer_finishes(rules)
    figures = {
        "rounds": rounds,
        "seed": seed,
        "house_edge_percent": edge,
        "confidence": _CONFIDENCE,
        "confidence_interval_percent": bounds or None,
        "calculated_house_edge_percent": exact_edge,
        "dealer_final_totals": {finish: round(share, 6) for finish, share in seen.items()},
    }
    interval = " to ".join(f"{bound:.3f}%" for bound in bounds) or "none from one round"
    return figures, [
        f"Rounds of {rules.name}: {rounds:,}, with the seed {seed!r}",
        f"House edge: {edge:.3f}% ({_CONFIDENCE:.0%} confidence interval: {interval})",
        f"Calculated: {exact_edge:.3f}%",
        "",
        f"{'Dealer ends on':<14}{'simulated':>11}{'calculated':>12}",
        *(f"{finish:<14}{seen[finish]:>11.3%}{expected[finish]:>12.3%}" for finish in seen),
    ]


def _percent(share: float) -> float:
    return round(share * 100, 5)
