"""Whether faulty audio on a phone line is told from speech: python benchmarks/playback.py [fit]

The check's limits were chosen on the half that `fit` names. The other half has other voices, speakers and sentences.
"""

import csv
import json
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from badline.audio.g711 import decode_mu_law, encode_mu_law
from badline.audio.line import phone_line
from badline.audio.mixing import at_speech_level, excerpt
from badline.audio.recognisers import CAREFUL_RECOGNISER, open_recogniser
from badline.audio.sound import WORKING_RATE, Sound, read_sound
from badline.audio.voices import Voices
from badline.corpora.noise import NoiseLibrary
from badline.fitness.playback import playback_fault
from measures import reference_data

RATE = 8000
VOICES = (
    ("piper:en_US-john-medium", "piper:en_US-kristin-medium", "pyttsx3"),
    ("piper:en_US-bryce-medium", "piper:en_US-ljspeech-medium", "piper:en_GB-cori-high", "pyttsx3:gmw/en-gb-x-rp"),
)
SENTENCES_A_VOICE, CLIPS_A_CORPUS = 10, 30
NOISES = ("cafe", "street", "train", "office", "music", "rain")
SPEEDS = (8 / 24, 8 / 16, 16 / 24, 24 / 16, 16 / 8, 24 / 8)

Spoken = tuple[str, str, Sound]
"""Its source, its text and its sound."""


def speech(half: int) -> Iterator[Spoken]:
    data, voices, random = reference_data(), Voices(), np.random.default_rng(half)
    turns = (json.loads(line)["agent"] for line in (data / "sgd/dev.jsonl").read_text().splitlines()[half::2])
    sentences = [text for text in turns if len(text) < 90]
    for voice in VOICES[half]:
        for text in map(str, random.choice(sentences, SENTENCES_A_VOICE)):
            yield "piper" if voice.startswith("piper") else "espeak", text, voices.speak(voice, text)
    for manifest in (data / "an4/manifest.csv", data / "coffee-orders/orders.csv"):
        rows = list(csv.DictReader(manifest.read_text().splitlines()))
        speakers = sorted({row.get("speaker") or row["id"] for row in rows})[half::2]
        rows = [row for row in rows if (row.get("speaker") or row["id"]) in speakers]
        for index in random.permutation(len(rows))[:CLIPS_A_CORPUS]:
            path = Path(manifest.parent, rows[index].get("file") or rows[index]["audio"])
            yield manifest.parent.name, rows[index]["text"], read_sound(path)


def on_the_line(samples: np.ndarray) -> Sound:
    return Sound.from_pcm16(decode_mu_law(encode_mu_law(Sound(samples.astype(np.float32), RATE).pcm16())), RATE)


def trials(half: int) -> Iterator[tuple[str, str, Sound]]:
    """What is played, the text that is reported, and the sound. Each clip is played well twice, and badly twice."""
    clips, noises, random = list(speech(half)), NoiseLibrary(), np.random.default_rng(half)
    for number, (source, text, sound) in enumerate(clips):
        wide = at_speech_level(sound.resampled(WORKING_RATE)).samples
        narrow = Sound(wide, WORKING_RATE).resampled(RATE)
        yield f"speech, {source}", text, on_the_line(narrow.samples)
        noise = excerpt(noises.loop(NOISES[number % len(NOISES)], 0), len(wide), random.random())
        noisy = wide + noise / noise.std() * 10 ** ((-26 - 15) / 20)
        yield f"speech at 15 dB, {source}", text, on_the_line(phone_line("pstn").band_filter(noisy).samples)
        speed = SPEEDS[number % len(SPEEDS)]
        yield f"speed {speed:.2f}", text, on_the_line(Sound(wide, round(WORKING_RATE * speed)).resampled(RATE).samples)
        pcm, times = narrow.pcm16(), np.arange(len(narrow.samples)) / RATE
        others = [other for _, other, _ in clips[number + 1 :] + clips[:number] if other != text]
        faults = [
            ("static", text, random.normal(0, 0.1, len(pcm))),
            ("static, PCM sent as mu-law", text, decode_mu_law(pcm.view(np.uint8)) / 32768),
            ("static, bytes swapped", text, pcm.byteswap() / 32768),
            ("tone", text, 0.2 * np.sin(2 * np.pi * random.uniform(200, 1500) * times) * (times % 0.5 < 0.35)),
            ("other words", others[random.integers(len(others))], narrow.samples),
            ("other words, of the same kind", others[0], narrow.samples),
        ]
        fault, reported, samples = faults[number // len(SPEEDS) % len(faults) - number % 2]
        yield fault, reported, on_the_line(samples)


if __name__ == "__main__":
    recogniser = open_recogniser(CAREFUL_RECOGNISER, 1)
    found: dict[str, Counter[str]] = defaultdict(Counter)
    for played, text, sound in trials(0 if "fit" in sys.argv else 1):
        verdict = playback_fault(sound, text, recogniser.transcribe(sound), recogniser.transcribe)
        found[played][verdict.fault if verdict else "no fault"] += 1
    for played, faults in sorted(found.items()):
        print(f"{played:<36}{faults.total():>4}  {dict(faults.most_common())}")
