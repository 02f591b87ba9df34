"""`badline generate` beside audiomentations: python benchmarks/generation.py [--prompts N] [--cores N]

Both start from the same dry WAV files, cross the same tempos, pitches, noises and SNRs, and write 16-bit WAVs, on the
same number of cores. badline's cache starts empty, and it also applies the phone line, measures each clip and writes a
manifest. They take turns, after a warm-up. It needs the benchmarks extra.
"""

import argparse
import importlib
import os
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import product
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import soundfile
from badline.audio.sound import WORKING_RATE, Sound
from badline.corpora.noise import NoiseLibrary
from badline.corpora.readers import read_suite
from badline.harness import generate
from badline.harness.calls.plan import locate_suite
from measures import Race, dry_rows, empty_cache, machine
from public_data import write_suite

TEMPOS, SEMITONES, NOISES, SNRS_DB = (0.85, 1, 1.2), (-2, 0, 2), ("cafe", "street"), (20, 10, 5)
CLIPS_A_PROMPT = len(TEMPOS) * len(SEMITONES) * len(NOISES) * len(SNRS_DB)
ROUNDS = 4

Rows = list[dict[str, str]]


@cache
def transforms(noises: tuple[Path, ...]) -> tuple[list[Any], list[Any]]:
    """A neutral tempo or pitch is skipped, as badline skips it."""
    library = importlib.import_module("audiomentations")
    manners = [
        library.Compose(
            [
                library.TimeStretch(tempo, tempo, leave_length_unchanged=False, p=float(tempo != 1)),
                library.PitchShift(semitones, semitones, p=float(semitones != 0)),
            ]
        )
        for tempo, semitones in product(TEMPOS, SEMITONES)
    ]
    return manners, [library.AddBackgroundNoise(noise, snr, snr, p=1) for noise, snr in product(noises, SNRS_DB)]


def augment(noises: tuple[Path, ...], out: Path, reuse: bool, path: str) -> None:
    """With `reuse`, each stretched clip serves every noise and SNR. Without, each clip runs the whole chain."""
    dry, rate = soundfile.read(path, dtype="float32")
    manners, mixes = transforms(noises)
    for manner_number, manner in enumerate(manners):
        changed = None
        for mix_number, mix in enumerate(mixes):
            if changed is None or not reuse:
                changed = manner(dry, rate)
            name = f"{Path(path).stem}-{manner_number}-{mix_number}.wav"
            soundfile.write(out / name, mix(changed, rate), rate, subtype="PCM_16")


def main(prompts: int, cores: int) -> None:
    cases = read_suite(locate_suite(Path("bundled:ivr")))
    # Processes, since audiomentations' threads would wait on each other.
    with tempfile.TemporaryDirectory() as scratch, ProcessPoolExecutor(cores, get_context("spawn")) as pool:
        folder = Path(scratch)
        rows = dry_rows(folder, [cases[number * len(cases) // prompts].text for number in range(prompts)])
        # As WAVs at the speech's rate, which spares audiomentations decoding and resampling for every clip.
        noises = tuple(folder / f"{name}.wav" for name in NOISES)
        for path in noises:
            path.write_bytes(Sound(NoiseLibrary().loop(path.stem, 0), WORKING_RATE).wav_bytes())

        def with_audiomentations(reuse: bool, part: Rows, out: Path) -> None:
            list(pool.map(partial(augment, noises, out, reuse), [row["audio"] for row in part]))

        def with_badline(part: Rows, out: Path) -> None:
            suite = write_suite(out.with_suffix(".csv"), part)
            noise = [str(path) for path in noises]
            generate(suite, out, tempo=TEMPOS, pitch=SEMITONES, noise=noise, snr=SNRS_DB, workers=cores)

        contenders: dict[str, Callable[[Rows, Path], None]] = {
            "badline": with_badline,
            "audiomentations": partial(with_audiomentations, False),
            "audiomentations, stretching once for all noises": partial(with_audiomentations, True),
        }

        def lap(race: Race, part: Rows) -> None:
            for name, make in contenders.items():
                out = Path(tempfile.mkdtemp(dir=folder))
                with empty_cache(), race.timing(name):
                    make(part, out)
                assert len([*out.glob("*.wav"), *out.glob("audio/*.wav")]) == len(part) * CLIPS_A_PROMPT

        lap(Race(), rows[: 2 * cores])
        race = Race()
        for number in range(ROUNDS):
            lap(race, rows[number::ROUNDS])
    print(f"{prompts} prompts, {prompts * CLIPS_A_PROMPT} clips, on {cores} of {machine()}")
    for name in contenders:
        print(race.line(name, "badline"))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--prompts", type=int, default=48, help=f"{ROUNDS} times the cores, or a multiple, is fairest")
    parser.add_argument("--cores", type=int, default=os.cpu_count())
    arguments = parser.parse_args()
    main(arguments.prompts, arguments.cores)
