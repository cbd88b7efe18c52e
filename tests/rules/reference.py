import json
from decimal import Decimal
from pathlib import Path

CASES = Path(__file__).parent / "cases"


def read_cases(file_name):
    lines = (CASES / file_name).read_text(encoding="utf-8").splitlines()
    return [json.loads(line, parse_float=Decimal) for line in lines]
