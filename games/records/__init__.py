"""The round record: written from a settled round, and checked by playing it again."""

from .errors import Check, RecordError
from .json_text import dumps, parse_records
from .reader import FORMAT
from .verifier import verify
from .writer import result_of

__all__ = [
    "FORMAT",
    "Check",
    "RecordError",
    "dumps",
    "parse_records",
    "result_of",
    "verify",
]
