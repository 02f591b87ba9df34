"""Values as people wrote them, against their canonical forms: python benchmarks/values.py [train|dev]

The pairs are from the Schema-Guided Dialogue data. Each is tried again with one digit of the canonical form changed.
"""

import json
import random
import re
import sys
from collections import Counter
from collections.abc import Iterator

from badline.fitness.text.values import contains_phrase, same_value
from measures import reference_data

RELATIVE = re.compile(r"today|tomorrow|next|this|monday|tuesday|wednesday|thursday|friday|saturday|sunday", re.I)
AMOUNT_SLOT = re.compile(r"price|fare|rent$|amount|balance")
COLUMNS = ("pairs", "agree", "found in the turn", "agree when changed", "found when changed")


def kind_of(slot: str, written: str, canonical: str) -> str | None:
    if re.fullmatch(r"\d{4}-\d\d-\d\d", canonical):
        return None if RELATIVE.search(written) else "dates"
    if re.fullmatch(r"\d\d:\d\d", canonical):
        return "times"
    return "amounts" if AMOUNT_SLOT.search(slot) and re.fullmatch(r"[\d.]+", canonical) else None


def pairs(split: str) -> Iterator[tuple[str, str, str, str]]:
    """The kind, the written form, the canonical one, and the agent's whole turn."""
    for line in (reference_data() / "sgd" / f"{split}.jsonl").read_text(encoding="utf-8").splitlines():
        turn = json.loads(line)
        for act in turn["acts"]:
            for written, canonical in zip(act["values"], act["canonical"], strict=True):
                if kind := kind_of(act["slot"], written, canonical):
                    yield kind, written, canonical, turn["agent"]


def one_digit_changed(kind: str, canonical: str, draw: random.Random) -> str:
    """A date's year is left alone, since the written forms give none."""
    first = len("2019-") if kind == "dates" else 0
    at = draw.choice([at for at in range(first, len(canonical)) if canonical[at].isdecimal()])
    return canonical[:at] + draw.choice("0123456789".replace(canonical[at], "")) + canonical[at + 1 :]


def main(split: str = "dev") -> None:
    counts, draw = {kind: Counter[str]() for kind in ("dates", "times", "amounts")}, random.Random(0)
    for kind, written, canonical, turn in pairs(split):
        changed = one_digit_changed(kind, canonical, draw)
        agrees = same_value(canonical, written) and same_value(written, canonical)
        agrees_wrongly = same_value(changed, written) or same_value(written, changed)
        results = True, agrees, contains_phrase(turn, canonical), agrees_wrongly, contains_phrase(turn, changed)
        counts[kind].update(column for column, holds in zip(COLUMNS, results, strict=True) if holds)
        if results != (True, True, True, False, False):
            print(f"{written} | {canonical} | {changed} | {turn}", file=sys.stderr)
    for kind, count in counts.items():
        print(f"{kind}: " + ", ".join(f"{count[column]} {column}" for column in COLUMNS))


if __name__ == "__main__":
    main(*sys.argv[1:])
