from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext, pgettext

from games import vocabulary
from games.presenters import ResultView, piles
from games.presenters.hands import HIDDEN
from games.rules import Card, Chips

register = template.Library()


@register.filter
def chips(amount: Chips | int) -> str:
    return f"{amount:,}"


@register.filter
def signed(amount: Chips) -> str:
    return f"{amount:+,}".replace("-", "−") if amount else "0"


@register.filter
def expected(chips: float) -> str:
    """An average profit, in as few characters as still tell two moves apart."""
    decimals = 0 if abs(chips) >= 100 else 1 if abs(chips) >= 10 else 2
    return f"{chips:+,.{decimals}f}".replace("-", "−") if round(chips, 2) else "0"


@register.filter
def trend(amount: Chips) -> str:
    return "up" if amount.halves > 0 else "down" if amount else "even"


@register.filter
def term(key: str) -> str:
    """The reader's word for an outcome, a move or a rule set."""
    return str(vocabulary.TERMS[key])


@register.filter
def keys(move: str) -> str:
    return vocabulary.KEYS[move]


@register.filter
def colour(denomination: int) -> str:
    return f"colour-{piles.colour_of(denomination)}"


@register.filter
def abbreviated(denomination: int) -> str:
    """Short enough for the face of a chip."""
    for unit, suffix in (10**9, "B"), (10**6, "M"), (10**3, "K"):
        if denomination >= unit:
            return f"{denomination // unit}{suffix}"
    return str(denomination)


@register.simple_tag
def pile(amount: Chips) -> SafeString:
    discs = format_html_join(
        "", '<i class="{}"></i>', ((colour(d),) for d in piles.pile_for(amount))
    )
    return format_html('<span class="pile">{}</span>', discs)


@register.filter
def unbroken_code(url: str) -> SafeString:
    """A table's link with its code in bold and on one line, to be read out."""
    site, marker, rest = url.partition("/t/")
    code, slash, tail = rest.partition("/")
    return format_html("{}<wbr><b>{}</b>{}", site + marker, code + slash, tail)


@register.filter
def dealer_record(result: ResultView) -> str:
    counts = [
        (result.wins, pgettext("dealer's record", "%(count)d won")),
        (result.pushes, pgettext("dealer's record", "%(count)d pushed")),
        (result.losses, pgettext("dealer's record", "%(count)d lost")),
    ]
    parts = (words % {"count": count} for count, words in counts if count)
    return " ".join(part.replace(" ", "\N{NO-BREAK SPACE}") for part in parts)


@register.simple_tag
def cards(codes: tuple[str, ...], *, on_felt: bool = False) -> SafeString:
    """A fan of cards. Only those on the felt have `data-card`, so programs count each once."""
    return format_html_join("", "{}", ((_card(code, on_felt),) for code in codes))


def _card(code: str, on_felt: bool) -> SafeString:
    if code == HIDDEN:
        kind, face, label = "back", "", gettext("face-down card")
    else:
        card = Card.parse(code)
        kind, face, label = card.suit.value, card.denomination.value, vocabulary.card_name(card)
    marker = format_html(' data-card="{}"', code) if on_felt else ""
    return format_html(
        '<span class="card {}"{} role="img" aria-label="{}">{}</span>', kind, marker, label, face
    )
