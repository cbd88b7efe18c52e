import json
from pathlib import Path

PUBLISHED = json.loads((Path(__file__).parent / "cases/published.json").read_text("utf-8"))
EDGES = {case["rules"]: case["edge"] for case in PUBLISHED["house_edge_percent"]}
