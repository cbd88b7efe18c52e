"""docs/architecture.md points only at what exists."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PAGE = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
RULE_COUNTS = {"C": 16, "K": 8, "P": 4, "F": 5}


def test_every_file_and_folder_that_it_names_exists():
    paths = re.findall(r"`(\w+/[\w/.]*)(?:::\w+)?`", PAGE)
    assert "games/tables.py" in paths
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_every_rule_has_a_row_that_names_a_real_test():
    rows = re.findall(r"^\| ([A-Z]\d+) \|.*`(tests/\S+)::(\w+)` \|$", PAGE, re.MULTILINE)
    rules = [f"{kind}{n}" for kind, count in RULE_COUNTS.items() for n in range(1, count + 1)]
    assert [rule for rule, _, _ in rows] == rules
    for _, path, test in rows:
        assert f"def {test}(" in (ROOT / path).read_text(encoding="utf-8")
