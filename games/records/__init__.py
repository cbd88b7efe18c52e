"""The round record: written from a settled round, and checked by playing it again."""

from .errors import Check, RecordError
from .json_text import decode, dumps, json_number, parse_records
from .reader import FORMAT
from .verifier import verify
from .writer import result_of

__all__ = [
    "FORMAT",
    "Check",
    "RecordError",
    "decode",
    "dumps",
    "json_number",
    "parse_records",
    "result_of",
    "verify",
]
