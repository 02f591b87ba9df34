"""What a second of audio costs to recognise, in whole calls and in one-turn calls: python benchmarks/recognition.py

Each kind of call is made to demo-bank in cafe noise, to collect what its callers say. Those calls
are then played to the recogniser again, turn after turn, so that no voice or agent is in the time.
"""

import csv
import os
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from badline.audio.defaults import DEFAULT_RECOGNISER
from badline.audio.recognisers import Recogniser, open_recogniser
from badline.audio.sound import Sound, read_sound
from badline.harness import run
from measures import machine
from public_data import write_suite

ROOT = Path(__file__).parents[1]
CORES = os.cpu_count() or 1
CALLS_AT_ONCE = (CORES, 8 * CORES)
ONE_TURN = "one-turn calls"

Calls = list[list[Sound]]


def suites() -> dict[str, list[dict[str, str]]]:
    prompts, calls = (
        list(csv.DictReader((ROOT / path).read_text(encoding="utf-8").splitlines()))
        for path in ("corpora/prompts/ivr.csv", "samples/menu-or-bank/calls.csv")
    )
    terse = [row for row in calls if row["habit"] == "terse"]
    return {ONE_TURN: prompts[::4], "whole calls": calls, "the terse ones": terse}


def spoken(rows: list[dict[str, str]], out: Path) -> Calls:
    suite = write_suite(out.with_suffix(".csv"), rows)
    finished = run(suite, "demo-bank", out, noise="cafe", snr=15, concurrency=CALLS_AT_ONCE[-1])
    return [
        [read_sound(out / turn.audio_filepath) for turn in result.turns if turn.audio_filepath]
        for result in sorted(finished.results, key=lambda result: result.id)
        if not result.control
    ]


def transcripts(recogniser: Recogniser, calls: Calls, at_once: int) -> list[list[str]]:
    with ThreadPoolExecutor(at_once) as pool:
        return list(pool.map(lambda turns: [recogniser.transcribe(turn) for turn in turns], calls))


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        kinds = {name: spoken(rows, Path(scratch, str(place))) for place, (name, rows) in enumerate(suites().items())}
    recogniser = open_recogniser(DEFAULT_RECOGNISER, CORES)
    recogniser.transcribe(kinds[ONE_TURN][0][0])
    heard: dict[str, list[list[str]]] = {}
    for at_once in CALLS_AT_ONCE:
        costs: dict[str, tuple[float, float]] = {}
        for name, calls in kinds.items():
            seconds = [turn.seconds for turns in calls for turn in turns]
            cpu, wall = time.process_time(), time.perf_counter()
            texts = transcripts(recogniser, calls, at_once)
            cpu, wall = (time.process_time() - cpu) / sum(seconds), (time.perf_counter() - wall) / sum(seconds)
            one_cpu, one_wall = costs.setdefault(ONE_TURN, (cpu, wall))
            print(
                f"{at_once:2} at once, {name:<20}{len(seconds):4} turns of {sum(seconds) / len(seconds):.1f} s   "
                f"CPU {cpu:.3f} s, {cpu / one_cpu:.2f}x   wall {wall:.3f} s, {wall / one_wall:.2f}x   "
                f"same transcripts: {heard.setdefault(name, texts) == texts}"
            )
    print(f"{machine()}; load {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main()
