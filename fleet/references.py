"""A booking's two names: the number that anyone may see, and the secret in its private link."""

import secrets

# No look-alikes, for reading out on the phone. No vowels, so no words, months or exponents.
_LETTERS = "BCDFGHJKMNPQRSTVWXZ"
_SYMBOLS = _LETTERS + "23456789"


def new_reference() -> str:
    """Such as K7M4Q-XZ9P2. It starts with a letter, so a spreadsheet leaves it as text."""
    symbols = secrets.choice(_LETTERS) + "".join(secrets.choice(_SYMBOLS) for _ in range(9))
    return f"{symbols[:5]}-{symbols[5:]}"


def new_secret() -> str:
    return secrets.token_urlsafe(24)
