"""The size of the report, and how quickly it responds in headless Chromium, on a large generated run.

python benchmarks/report_size.py [--cases 1000]
"""

import argparse
import shutil
import statistics
import tempfile
import time
from datetime import UTC, datetime
from itertools import product
from pathlib import Path

import numpy as np
from badline.audio.recipe import Recipe
from badline.audio.sound import Sound
from badline.corpora.case import Case, Expectation, Turn
from badline.corpora.clips import ClipRecord, sha256
from badline.harness.config.settings import Settings
from badline.harness.records.results import Result, TurnResult
from badline.harness.records.run_folder import Run
from badline.harness.records.summary import RunFacts, summarise
from badline.harness.report import write_report
from playwright.sync_api import sync_playwright

RATE = 8_000
SECONDS = 3
NOISES = ("cafe", "street")
FAILURE_CHANCE_BY_SNR = {20: 0.05, 15: 0.1, 10: 0.2, 5: 0.4, 0: 0.75}
INTENTS = ("balance", "transfer", "pay_bill", "block_card", "opening_hours", "statement")
QUIET_BROWSER = ["--disable-background-networking", "--disable-component-update", "--no-pings", "--mute-audio"]

# From an input event until the frame after it has been painted, in milliseconds.
TIME_EVENT = """async ([id, value]) => {
    const start = performance.now();
    if (id) {
        document.getElementById(id).value = value;
        document.getElementById(id).dispatchEvent(new Event("input", { bubbles: true }));
    } else document.body.dispatchEvent(new KeyboardEvent("keydown", { key: value, bubbles: true }));
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() - start;
}"""
ACTIONS = {
    "change a filter": [("filter-outcome", value) for value in ("all", "wrong", "pass", "reprompt", "")],
    "type in the search": [("search", value) for value in ("t", "tr", "tra", "tran", "")],
    "step to the next fault": [(None, "n")] * 25,
}


def store_noise(folder: Path, random: np.random.Generator) -> tuple[str, str]:
    """White noise, which FLAC can hardly shrink."""
    content = Sound(random.normal(0, 0.05, RATE * SECONDS).astype(np.float32), RATE).wav_bytes()
    relative = f"audio/{sha256(content)[:16]}.wav"
    (folder / relative).write_bytes(content)
    return relative, sha256(content)


def generate_results(case: Case, folder: Path, random: np.random.Generator) -> list[Result]:
    clean, clean_hash = store_noise(folder, random)
    results = []
    for noise, (snr_db, chance) in product(NOISES, FAILURE_CHANCE_BY_SNR.items()):
        outcome = "pass" if random.random() > chance else "wrong" if random.random() < 0.3 else "reprompt"
        intent = {"pass": case.expected_intent, "wrong": "close_account", "reprompt": None}[outcome]
        heard = case.text if outcome == "pass" else case.text.replace("account", f"count {random.integers(100)}")
        noisy, noisy_hash = store_noise(folder, random)
        clip = ClipRecord(
            audio_filepath=noisy, sha256=noisy_hash, duration=SECONDS, clean_filepath=clean, clean_sha256=clean_hash
        )
        turn = TurnResult(line="turn1", text=case.text, heard=heard, intent=intent, reply="Is there anything else?")
        name = f"{case.id}-{noise}-{snr_db}"
        recipe = Recipe(voice="piper:en_US-john-medium", noise=noise, snr_db=snr_db)
        fields = {"id": name, "clip": name, "case": case.id, "text": case.text, "outcome": outcome, "recipe": recipe}
        results.append(Result.model_validate(fields | {"turns": [turn], "clips": {"turn1": clip}}))
    return results


def generate_run(folder: Path, case_count: int) -> Run:
    (folder / "audio").mkdir(parents=True)
    random = np.random.default_rng(0)
    cases = {}
    for number in range(case_count):
        intent = INTENTS[number % len(INTENTS)]
        turn = Turn(text=f"I need help with {intent} on the account ending {number}", expect=Expectation(intent=intent))
        cases[f"case-{number}"] = Case(id=f"case-{number}", turns=(turn,))
    results = [result for case in cases.values() for result in generate_results(case, folder, random)]
    facts = RunFacts("generated", "none", None, datetime.now(UTC), 0, [], None)
    return Run(folder, summarise(results, Settings(workers=1), facts), results, cases)


def time_in_browser(report: Path) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET_BROWSER)
        page = browser.new_page()
        page.goto(report.as_uri())
        ready_ms = page.wait_for_function("() => document.body.dataset.ready && performance.now()").json_value()
        print(page.inner_text("#audio-note"))
        print(f"open: {ready_ms / 1000:.1f} s")
        for name, events in ACTIONS.items():
            times = [page.evaluate(TIME_EVENT, event) for event in events]
            print(f"{name}: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=1000, help="each gives 10 results")
    case_count = parser.parse_args().cases
    with tempfile.TemporaryDirectory() as scratch:
        run = generate_run(Path(scratch), case_count)
        start = time.perf_counter()
        report = write_report(run)
        print(f"{len(run.results):,} results, {len(run.failures):,} failures")
        print(f"write: {time.perf_counter() - start:.1f} s, {report.stat().st_size / 1e6:.1f} MB")
        time_in_browser(report)


if __name__ == "__main__":
    main()
