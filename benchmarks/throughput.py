"""badline beside the script that a user would write, and faster-whisper: python benchmarks/throughput.py

The dry speech is half of AN4's speakers and as many CLINC150 requests, synthesised. None of it was used for tuning.
Each is taken to a new tempo and pitch, in cafe noise, and decoded greedily with Whisper base on every core.
The contenders take turns on parts of it, after a warm-up. It needs the benchmarks extra and the reference data.
"""

import argparse
import csv
import importlib
import os
import random
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import librosa
import numpy as np
from badline.audio.defaults import DEFAULT_RECOGNISER
from badline.audio.recognisers.reference_whisper import load_reference_model
from badline.audio.recognisers.whisper_weights import converted_folder, published_folder
from badline.audio.sound import WORKING_RATE, Samples, read_sound
from badline.corpora.noise import RECORDINGS
from badline.fitness.text.values import contains_phrase
from badline.harness import Run, run
from measures import Race, dry_rows, empty_cache, machine, pooled_wer, reference_data, says_okay
from public_data import write_suite

TEMPO, SEMITONES, SNR_DB = 1.1, 1, 10
WARM_UP_CLIPS = 2
SPEECH_FFT = 512  # Sized for speech, as badline's own librosa engine is.
CORES = os.cpu_count() or 1
PLAIN, FASTER = "plain script: librosa, a mix, openai-whisper", "faster-whisper, recognition alone"

Rows = list[dict[str, str]]


def material(folder: Path) -> Rows:
    an4, clinc = (reference_data().resolve() / name for name in ("an4", "clinc150"))
    recordings, requests = (
        list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))
        for path in (an4 / "manifest.csv", clinc / "test.csv")
    )
    held_out = sorted({row["speaker"] for row in recordings})[1::2]
    people = [
        {"id": Path(row["file"]).stem, "audio": str(an4 / row["file"]), "text": row["text"], "digits": row["digits"]}
        for row in recordings
        if row["speaker"] in held_out
    ]
    chance = random.Random(0)
    voices = dry_rows(folder, [row["text"] for row in chance.sample(requests, len(people))])
    rows = people + [row | {"digits": ""} for row in voices]
    chance.shuffle(rows)
    return rows


def with_badline(asr: str, rows: Rows, out: Path) -> Run:
    """The whole job, from loading the model to writing the report. No call fails, so none is made twice."""
    suite = write_suite(out.with_suffix(".csv"), [{key: row[key] for key in ("id", "audio", "text")} for row in rows])
    conditions: dict[str, Any] = {"noise": "cafe", "snr": SNR_DB, "tempo": TEMPO, "pitch": SEMITONES}
    return run(suite, says_okay, out, asr=asr, workers=CORES, max_wer=1000, **conditions)


def plain_script(model: Any, noise: np.ndarray, dry: str, clip: Samples) -> str:
    """It makes its own mix, for the time that takes, but transcribes badline's, so that accuracies compare."""
    speech, _ = librosa.load(dry, sr=WORKING_RATE)
    speech = librosa.effects.time_stretch(speech, rate=TEMPO, n_fft=SPEECH_FFT)
    speech = librosa.effects.pitch_shift(speech, sr=WORKING_RATE, n_steps=SEMITONES, n_fft=SPEECH_FFT)
    under = np.resize(noise, len(speech))
    speech += under * np.sqrt(np.mean(speech**2) / np.mean(under**2) / 10 ** (SNR_DB / 10))
    return model.transcribe(clip, language="en", temperature=0, fp16=False)["text"]


def load_faster_whisper(folder: Path) -> Any:
    """On badline's own 8-bit weights, and like badline with one clip a core."""
    folder.mkdir()
    for file in (*converted_folder("base").iterdir(), published_folder("base") / "tokenizer.json"):
        (folder / file.name).symlink_to(file.resolve())
    library = importlib.import_module("faster_whisper")
    return library.WhisperModel(str(folder), device="cpu", compute_type="int8", cpu_threads=1, num_workers=CORES)


def faster_whisper(model: Any, clip: Samples) -> str:
    segments, _ = model.transcribe(clip, language="en", beam_size=1, temperature=0, without_timestamps=True)
    return "".join(segment.text for segment in segments)


def accuracy(rows: Rows, heard: dict[str, str]) -> str:
    def wer(part: Rows) -> float:
        return pooled_wer((row["text"], heard[row["id"]]) for row in part)

    voices = [row for row in rows if row["id"].startswith("dry-")]
    people = [row for row in rows if row not in voices]
    right = [contains_phrase(heard[row["id"]], row["digits"]) for row in rows if row["digits"]]
    return (
        f"WER {wer(rows):4.1f}% (people {wer(people):4.1f}, synthetic {wer(voices):4.1f}); "
        f"digit strings {sum(right)} of {len(right)}, {100 * sum(right) / len(right):.1f}%"
    )


def main(recognisers: list[str], clips: int | None, rounds: int) -> None:
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(CORES) as pool:
        folder = Path(scratch)
        rows = material(folder)[:clips]
        reference, faster = load_reference_model("base"), load_faster_whisper(folder / "faster-whisper")
        noise, _ = librosa.load(RECORDINGS / "cafe.ogg", sr=WORKING_RATE)
        heard: dict[str, dict[str, str]] = defaultdict(dict)

        def lap(race: Race, part: Rows) -> None:
            files: dict[str, Path] = {}
            for asr in recognisers:
                with empty_cache(), race.timing(f"badline run --asr {asr}"):
                    finished = with_badline(asr, part, Path(tempfile.mkdtemp(dir=folder)))
                heard[f"badline run --asr {asr}"] |= {result.case: result.heard or "" for result in finished.results}
                files = {result.case: finished.folder / str(result.audio_filepath) for result in finished.results}
            sounds = {case: read_sound(file).resampled(WORKING_RATE).samples for case, file in files.items()}
            with race.timing(FASTER):
                texts = pool.map(lambda clip: faster_whisper(faster, clip), sounds.values())
                heard[FASTER].update(zip(sounds, texts, strict=True))
            with race.timing(PLAIN):
                for row in part:
                    heard[PLAIN][row["id"]] = plain_script(reference, noise, row["audio"], sounds[row["id"]])

        lap(Race(), rows[:WARM_UP_CLIPS])
        race = Race()
        for number in range(rounds):
            lap(race, rows[number::rounds])
    print(f"{len(rows)} clips in {rounds} rounds; {machine()}")
    for name, texts in heard.items():
        print(race.line(name, next(iter(heard))), accuracy(rows, texts), sep="   ")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--asr", nargs="+", default=[DEFAULT_RECOGNISER], help="ratios are to the first")
    parser.add_argument("--clips", type=int, help="fewer than all, for a trial")
    parser.add_argument("--rounds", type=int, default=3, help="badline loads its model and writes a report in each")
    arguments = parser.parse_args()
    main(arguments.asr, arguments.clips, arguments.rounds)
