"""`evolve` against random sampling, on real Whisper: python benchmarks/search.py DIR

Each search has the default budget, on CLINC150 prompts that its agent passes as text. Finished searches in DIR are
reused. The search was tuned on `--agents bank`, so report the other two, which are the default.
"""

import argparse
import csv
import random
import tempfile
import time
from pathlib import Path
from typing import Any

from badline.audio.voices import DEFAULT_VOICES
from badline.harness import Run, evolve, load_run, run
from badline.harness.records.run_folder import SUMMARY_FILE
from measures import reference_data
from public_data import write_suite

OWN_AGENTS = Path(__file__).with_name("search_agents.py")
AGENTS = {
    "travel": (f"{OWN_AGENTS}:travel", "travel", "test"),
    "car": (f"{OWN_AGENTS}:car", "auto_and_commute", "test"),
    "bank": ("demo-bank", "banking", "train"),
}
"""The agent, and the domain and the split of its prompts."""
PROMPTS = 30
SAMPLING: dict[str, Any] = {"shrink_share": 0, "snr": "10:16"}
SEARCHES: dict[str, dict[str, Any]] = {
    "evolve": {},
    "random": {**SAMPLING, "strategy": "random"},
    "distinct": {**SAMPLING, "strategy": "distinct"},
}

Fault = tuple[str, str]


def passing_prompts(name: str, path: Path) -> Path:
    agent, domain, split = AGENTS[name]
    if path.exists():
        return path
    with (reference_data() / "clinc150" / f"{split}.csv").open(encoding="utf-8", newline="") as file:
        rows = [
            {"text": row["text"], "intent": row["intent"]} for row in csv.DictReader(file) if row["domain"] == domain
        ]
    rows = random.Random(1).sample(rows, 2 * PROMPTS)
    with tempfile.TemporaryDirectory() as out:
        results = run(write_suite(Path(out, "all.csv"), rows), agent, Path(out, "run"), text_only=True).results
    passed = {result.text for result in results if result.outcome == "pass"}
    return write_suite(path, [row for row in rows if row["text"] in passed][:PROMPTS])


def wrong_when_clean(suite: Path, agent: str, out: Path) -> set[Fault]:
    """With no effect at all, in any default voice. No budget pays for these calls."""
    if not (out / SUMMARY_FILE).exists():
        run(suite, agent, out, snr="clean", voice=DEFAULT_VOICES, finer_causes=False)
    return {(one.case, one.fault) for one in load_run(out).failures if one.outcome == "wrong"}


def searched(suite: Path, agent: str, out: Path, **options: Any) -> tuple[Run, float]:
    """With its CPU seconds, which leave out the agent's own."""
    seconds = out.with_suffix(".seconds")
    if not seconds.exists():
        started = time.process_time()
        evolve(suite, agent, out, overwrite=True, **options)
        seconds.write_text(str(time.process_time() - started), encoding="ascii")
    return load_run(out), float(seconds.read_text(encoding="ascii"))


def mild_wrong_actions(finished: Run, when_clean: set[Fault]) -> set[Fault]:
    return {(one.case, one.fault) for one in finished.failures if one.outcome == "wrong" and one.mild} - when_clean


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--agents", default=["travel", "car"], choices=list(AGENTS), nargs="+")
    parser.add_argument("--seeds", default=[1, 2, 3, 4, 5], type=int, nargs="+")
    parser.add_argument("--searches", default=list(SEARCHES), choices=list(SEARCHES), nargs="+")
    asked = parser.parse_args()
    for name in asked.agents:
        agent, folder = AGENTS[name][0], asked.folder / name
        suite = passing_prompts(name, folder / "suite.csv")
        when_clean = wrong_when_clean(suite, agent, folder / "clean")
        for search in asked.searches:
            runs = [
                searched(suite, agent, folder / f"{search}-{seed}", **SEARCHES[search], seed=seed)
                for seed in asked.seeds
            ]
            found = [len(mild_wrong_actions(finished, when_clean)) for finished, _ in runs]
            calls, seconds = sum(len(finished.results) for finished, _ in runs), sum(own for _, own in runs)
            print(f"{name}, {search}: {sum(found)} {found} in {calls} calls and {seconds:.0f} CPU s", flush=True)


if __name__ == "__main__":
    main()
