"""`evolve` against random sampling, on real Whisper: python benchmarks/search.py DIR

Each search gets 600 calls to demo-bank on 40 CLINC150 banking prompts that it passes as text. Finished searches in DIR
are reused. The search was tuned with `--split train`, so report `--split test`, which is the default.
"""

import argparse
import random
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

from badline.audio.voices import DEFAULT_VOICES
from badline.harness import Run, evolve, load_run, run
from badline.harness.records.results import Result
from badline.harness.records.run_folder import SUMMARY_FILE
from badline.harness.records.search import Fault
from public_data import banking_rows, write_suite

AGENT = "demo-bank"
PROMPTS = 40
SAMPLING: dict[str, Any] = {"strategy": "random", "shrink_share": 0}
SEARCHES: dict[str, dict[str, Any]] = {
    "evolve": {},
    "evolve-only": {"shrink_share": 0},  # Like the baselines, it spends nothing on checking faults.
    "random": SAMPLING,
    "random-0-6": {**SAMPLING, "snr": "0:6"},
    "random-10-16": {**SAMPLING, "snr": "10:16"},
}


def passing_prompts(split: str, path: Path) -> Path:
    rows = random.Random(1).sample(banking_rows(split), 2 * PROMPTS)
    with tempfile.TemporaryDirectory() as out:
        results = run(write_suite(path, rows), AGENT, out, text_only=True).results
    passed = {result.text for result in results if result.outcome == "pass"}
    return write_suite(path, [row for row in rows if row["text"] in passed][:PROMPTS])


def shown_when_clean(suite: Path, out: Path, asr: str) -> set[tuple[str, str, str]]:
    """The case, voice and fault of every wrong outcome with no effect at all. No budget pays for these calls."""
    finished = (
        load_run(out)
        if (out / SUMMARY_FILE).exists()
        else run(suite, AGENT, out, snr="clean", voice=DEFAULT_VOICES, asr=asr)
    )
    return {
        (one.case, one.recipe.voice, one.fault) for one in finished.results if one.recipe and one.outcome == "wrong"
    }


def faults(finished: Run, when_clean: set[tuple[str, str, str]]) -> dict[tuple[str, str], list[Result]]:
    """Each distinct case and wrong intent, tool or slot name, with the fair clips that show it."""
    found = defaultdict(list)
    for result in finished.failures:
        voice = result.recipe.voice if result.recipe else ""
        if result.outcome == "wrong" and result.fair and (result.case, voice, result.fault) not in when_clean:
            found[result.case, result.fault].append(result)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--split", default="test", choices=["test", "train"])
    parser.add_argument("--seeds", default=[1, 2, 3, 4, 5], type=int, nargs="+")
    parser.add_argument("--searches", default=list(SEARCHES), choices=list(SEARCHES), nargs="+")
    parser.add_argument("--budget", default=600, type=int)
    parser.add_argument("--asr", default="whisper:base")
    asked = parser.parse_args()
    suite = asked.folder / "suite.csv"
    if not suite.exists():
        passing_prompts(asked.split, suite)
    when_clean = shown_when_clean(suite, asked.folder / "clean", asked.asr)

    print("search        all (by seed)              mild (by seed)             distinct over seeds")
    for name in asked.searches:
        searches = []
        for seed in asked.seeds:
            out, options = asked.folder / f"{name}-{seed}", SEARCHES[name] | {"budget": asked.budget, "asr": asked.asr}
            done = (out / SUMMARY_FILE).exists() and load_run(out).summary.verdict != "error"
            searches.append(
                load_run(out) if done else evolve(suite, AGENT, out, **options | {"seed": seed, "resume": True})
            )
        every = [faults(finished, when_clean) for finished in searches]
        mild = [{fault for fault, clips in found.items() if any(clip.mild for clip in clips)} for found in every]
        columns = (f"{sum(map(len, kind)):<4}{[len(one) for one in kind]!s:<23}" for kind in (every, mild))
        print(f"{name:<14}{''.join(columns)}{len(set().union(*every))}, {len(set().union(*mild))} mild", flush=True)
        print_checks(
            [
                fault
                for one, found in zip(searches, every, strict=True)
                if one.search
                for fault in one.search.faults
                if (fault.case, fault.fault) in found
            ]
        )


def print_checks(found: list[Fault]) -> None:
    for check in ("shrunk", "repeats", "holds_in_second_voice", "holds_at_full_window"):
        made = [held for fault in found if (held := getattr(fault, check)) is not None]
        if any(made):
            print(f"    {check}: {sum(made)} of {len(made)}")


if __name__ == "__main__":
    main()
