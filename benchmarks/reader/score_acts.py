"""Precision and recall of the reader of dialogue acts on what it was not fitted on.

python benchmarks/reader/score_acts.py

It needs BADLINE_REFERENCE_DATA, and a clone of the repository for the cue words of the first release.
"""

import json
import os
import re
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

from badline.fitness.text.acts import Act, read_reply
from fit_acts import HERE, sgd_turn
from phrasings import Labelled, read_phrasings

FIRST_RELEASE = "1e3a5ee"

Reading = Callable[[str], set[Act]]


def learned(reply: str) -> set[Act]:
    return {act for _, acts in read_reply(reply) for act in acts}


def cue_words() -> Reading:
    """They had no reading of an offer, a success, a goodbye or a wait."""
    old: dict[str, Any] = {}
    exec(subprocess.check_output(["git", "show", f"{FIRST_RELEASE}:fitness/reply_reading.py"], cwd=HERE), old)
    as_act = {
        "asks": Act.ASKS,
        "confirms": Act.READS_BACK,
        "hands off": Act.HANDS_OFF,
        "lost": Act.NOT_UNDERSTOOD,
        "negative": Act.FAILED,
    }

    def read(reply: str) -> set[Act]:
        acts = {as_act[one] for one in (old["move_of"](reply), old["stance_of"](reply)) if one in as_act}
        return acts | ({Act.INVITES} if any(map(old["_is_open"], old["sentences"](reply))) else set())

    return read


def unpunctuated(reading: Reading) -> Reading:
    """The worst that a recogniser makes of a reply: one sentence, in lower case."""
    return lambda reply: reading(re.sub(r"[.,?!:;](?!\d)", "", reply.lower()))


def print_scores(title: str, examples: list[Labelled], readings: dict[str, Reading]) -> None:
    print(f"\n{f'{title} ({len(examples)})':40}" + "".join(f"{name:>16}" for name in readings))
    found = [[reading(one.text) for one in examples] for reading in readings.values()]
    for act in Act:
        rows = [at for at, one in enumerate(examples) if act not in one.unsure]
        if true := {at for at in rows if act in examples[at].acts}:
            read = [{at for at in rows if act in acts[at]} for acts in found]
            cells = (
                f"{len(one & true) / len(one):.0%} / {len(one & true) / len(true):.0%}" if one else "-" for one in read
            )
            print(f"{f'  {act} ({len(true)})':40}" + "".join(f"{cell:>16}" for cell in cells))


def main() -> None:
    folder = Path(os.environ["BADLINE_REFERENCE_DATA"], "sgd")
    train, dev = (
        [json.loads(line) for line in (folder / f"{split}.jsonl").read_text(encoding="utf-8").splitlines()]
        for split in ("train", "dev")
    )
    seen = {row["service"] for row in train}
    readings = {"learned": learned, "unpunctuated": unpunctuated(learned), "cue words": cue_words()}
    print_scores("Turns of unseen services", [sgd_turn(row) for row in dev if row["service"] not in seen], readings)
    print_scores("Held-out phrasings", read_phrasings(HERE / "acts_held_out.txt")[0], readings)


if __name__ == "__main__":
    main()
