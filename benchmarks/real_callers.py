"""Do synthetic callers predict real ones? python benchmarks/real_callers.py [RECOGNISER]

AN4's digit strings and commands go to demo-bank as people recorded them, and as our voices say them, in the same noise.
Half of the speakers choose the voices, and the other half give the result.
"""

import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import product
from pathlib import Path
from statistics import fmean
from typing import Any

from badline.audio.defaults import DEFAULT_RECOGNISER
from badline.audio.voices import DEFAULT_VOICES
from badline.fitness.statistics import pass_rate
from badline.harness import run
from badline.harness.records.results import Result
from public_data import an4_rows, write_suite
from scipy.stats import spearmanr

VOICES = [f"piper:en_US-{name}-medium" for name in ("ljspeech", "john", "kristin", "norman", "bryce")]
NOISES, SNRS = ("cafe", "street", "train", "office"), (10, 5, 0)
CHOOSING_SNRS = (10, 5)
ASR = sys.argv[1] if len(sys.argv) > 1 else DEFAULT_RECOGNISER

Rows = Sequence[dict[str, str]]
Key = tuple[str, str | None, float | None]
Calls = dict[Key, Result]
"""By case, noise and SNR. A case's id decides where in the noise it falls, so it is the same for every speaker."""


def calls(rows: Rows, voice: str | None, **options: Any) -> Calls:
    """With no voice, the person's own recording."""
    said = [row | {"audio": ""} if voice else row for row in rows]
    options["voice"] = voice
    with tempfile.TemporaryDirectory() as scratch:
        suite = write_suite(Path(scratch, "suite.csv"), said)
        results = run(suite, "demo-bank", Path(scratch, "run"), asr=ASR, **options).results
        return {(one.case, one.recipe.noise, one.recipe.snr_db): one for one in results if one.judged and one.recipe}


def passing(results: Iterable[Result]) -> float:
    return 100 * fmean(result.outcome == "pass" for result in results)


def share(pairs: Iterable[tuple[str, bool]]) -> str:
    rate = pass_rate(pairs)
    return f"{rate.passed} of {rate.calls} ({rate.rate or 0:.1%}; {rate.low:.0%} to {rate.high:.0%})"


def chosen_voices(rows: Rows) -> list[str]:
    """Those whose verdicts differ least often from the person's."""
    people, differing = calls(rows, None, snr=CHOOSING_SNRS), {}
    print(f"Choosing on {len(rows)} utterances. People pass {passing(people.values()):.1f}% of {len(people)} calls.")
    for voice in VOICES:
        ours = calls(rows, voice, snr=CHOOSING_SNRS)
        differing[voice] = sum(ours[key].passed != people[key].passed for key in people)
        print(f"  {voice}: passes {passing(ours.values()):.1f}%, and differs in {differing[voice]} calls", flush=True)
    # A tie goes to a voice that is a default already.
    return sorted(VOICES, key=lambda voice: (differing[voice], voice not in DEFAULT_VOICES))[: len(DEFAULT_VOICES)]


def with_another_seed(rows: Rows, failures: Calls) -> Calls:
    groups: dict[tuple[str, str | None, float | None], set[str]] = defaultdict(set)
    for (case, noise, snr), result in failures.items():
        assert result.recipe
        groups[result.recipe.voice, noise, snr].add(case)
    again: Calls = {}
    for (voice, noise, snr), cases in groups.items():
        again |= calls([row for row in rows if row["id"] in cases], voice, noise=noise, snr=snr, seed=1)
    return again


def compare(rows: Rows, voices: Sequence[str]) -> None:
    people, ours = calls(rows, None, noise=NOISES, snr=SNRS), {}
    for at, voice in enumerate(voices):
        ours |= calls(rows[at :: len(voices)], voice, noise=NOISES, snr=SNRS)
    print(f"\nOn {len(rows)} other utterances, with {', '.join(voices)} and {ASR}:")
    for name, own in (("People", people), ("Voices", ours)):
        print(f"{name} pass {share((key[0], one.outcome == 'pass') for key, one in own.items())}")
    rates = {
        (snr, noise): [passing(one for key, one in own.items() if key[1:] == (noise, snr)) for own in (people, ours)]
        for snr, noise in product(SNRS, NOISES)
    }
    for (snr, noise), (human, synthetic) in rates.items():
        print(f"  {noise} at {snr} dB: people {human:.1f}%, voices {synthetic:.1f}%")
    for snrs in (SNRS, *((snr,) for snr in SNRS)):
        correlation, _ = spearmanr([pair for (snr, _), pair in rates.items() if snr in snrs])
        print(f"Rank correlation at {', '.join(map(str, snrs))} dB: {correlation:.2f}", flush=True)
    failures = {key: one for key, one in ours.items() if one.fair and one.cause == "conditions"}
    for name, other in (("the person's recording", people), ("another noise seed", with_another_seed(rows, failures))):
        gone = share((key[0], other[key].outcome == "pass") for key in failures)
        print(f"Fair failures with cause conditions that {name} does not reproduce: {gone}")


def main() -> None:
    rows = an4_rows()
    speakers = sorted({row["speaker"] for row in rows})
    choosing, judging = ([row for row in rows if row["speaker"] in speakers[half::2]] for half in (0, 1))
    compare(judging, chosen_voices(choosing))


if __name__ == "__main__":
    main()
