"""How well cue words tell a report that something was done from an agent's other turns.

Usage: python benchmarks/claims.py SGD_TURNS.jsonl, with the `agent` text and the `acts` of one turn a line.
"""

import json
import sys
from collections import Counter
from pathlib import Path

from badline.fitness.text.claims import claims_in


def main(path: Path) -> None:
    turns, claimed = Counter[str](), Counter[str]()
    for row in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        acts = {act["act"] for act in row["acts"]}
        kinds = [act for act in ("NOTIFY_SUCCESS", "NOTIFY_FAILURE", "CONFIRM") if act in acts]
        if "NOTIFY_SUCCESS" not in acts:
            kinds.append("every turn without NOTIFY_SUCCESS")
        turns.update(kinds)
        claimed.update(kinds if claims_in(row["agent"]) else ())
    for kind, count in sorted(turns.items()):
        print(f"{kind}: {claimed[kind]} of {count} taken for a claim ({claimed[kind] / count:.1%})")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
