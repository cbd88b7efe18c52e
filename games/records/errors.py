from enum import StrEnum


class Check(StrEnum):
    """What a record must pass, in the order that it is tried."""

    FORMAT = "format"
    COMMITMENT = "commitment"
    DECK_ORDER = "deck order"
    RULES = "rules"
    RESULT = "result"


class RecordError(Exception):
    """The check that a record failed, and the field that failed it."""

    def __init__(self, check: Check, cause: str) -> None:
        super().__init__(check, cause)
        self.check = check
        self.cause = cause

    def __str__(self) -> str:
        return f"the {self.check} check failed: {self.cause}"
