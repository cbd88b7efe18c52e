from typing import Any

from .errors import Check, RecordError
from .field import Field, quote
from .proof import check_proof
from .reader import read
from .replay import replay
from .writer import result_of


def verify(record: object) -> dict[str, Any]:
    """Play a parsed record again and return its result, or raise `RecordError`."""
    recorded = read(record)
    if recorded.proof:
        check_proof(recorded, recorded.proof)
    result = result_of(replay(recorded))
    if recorded.claimed_result:
        try:
            _compare(recorded.claimed_result, result)
        except RecordError as error:
            # A claim of the wrong shape is a wrong result too.
            raise RecordError(Check.RESULT, error.cause) from None
    return result


def _compare(claimed: Field, actual: object) -> None:
    """Walk the actual result, so that keys which only the claim has are ignored."""
    if isinstance(actual, dict):
        for key, member in actual.items():
            _compare(claimed[key], member)
    elif isinstance(actual, list):
        elements = claimed.elements()
        if len(elements) != len(actual):
            cause = f"the length of {claimed.path} is {len(elements)}"
            raise RecordError(Check.RESULT, f"{cause}, but the replay gives {len(actual)}")
        for element, item in zip(elements, actual, strict=True):
            _compare(element, item)
    elif (claimed.text() if isinstance(actual, str) else claimed.number()) != actual:
        cause = f"{claimed.path} is {claimed}, but the replay gives {quote(actual)}"
        raise RecordError(Check.RESULT, cause)
