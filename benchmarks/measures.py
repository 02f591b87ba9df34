"""What the benchmarks share."""

import os
import platform
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from badline.audio.recognisers.whisper_weights import converted_folder
from badline.audio.support.cache import cache_folder
from badline.audio.support.downloads import hub_cache
from badline.audio.voices import DEFAULT_VOICES, Voices
from badline.fitness.text.wer import word_errors


def pooled_wer(pairs: Iterable[tuple[str, str | None]]) -> float:
    """In per cent, over all the words of all the (said, heard) pairs."""
    counts = [word_errors(said, heard or "") for said, heard in pairs]
    return 100 * sum(errors for errors, _ in counts) / sum(words for _, words in counts)


@contextmanager
def empty_cache() -> Iterator[None]:
    """A cache of the default size that holds the default models and nothing else, here and in child processes."""
    converted_folder("base")
    for name in DEFAULT_VOICES:
        Voices().open(name)
    with tempfile.TemporaryDirectory() as scratch:
        for name, models in {"models": hub_cache(), "whisper": cache_folder("whisper")}.items():
            Path(scratch, name).symlink_to(models.resolve(), target_is_directory=True)
        with patch.dict(os.environ, BADLINE_CACHE=scratch, BADLINE_CACHE_MB=""):
            yield


class Race:
    """Wall-clock time, summed over each contender's turns, so that a change in the machine's load hits all alike."""

    def __init__(self) -> None:
        self.seconds: dict[str, float] = defaultdict(float)

    @contextmanager
    def timing(self, name: str) -> Iterator[None]:
        started = time.perf_counter()
        yield
        self.seconds[name] += time.perf_counter() - started

    def line(self, name: str, ours: str) -> str:
        return f"{name:<48}{self.seconds[name]:7.1f} s {self.seconds[name] / self.seconds[ours]:5.1f}x"


def dry_rows(folder: Path, texts: Iterable[str]) -> list[dict[str, str]]:
    """A suite's rows, with each text spoken by the next default voice into a WAV file."""
    voices, rows = Voices(), []
    for number, text in enumerate(texts):
        path = folder / f"dry-{number}.wav"
        path.write_bytes(voices.speak(DEFAULT_VOICES[number % len(DEFAULT_VOICES)], text).wav_bytes())
        rows.append({"id": path.stem, "audio": str(path), "text": text})
    return rows


def reference_data() -> Path:
    folder = os.environ.get("BADLINE_REFERENCE_DATA")
    if not folder:
        sys.exit("Set BADLINE_REFERENCE_DATA to the folder of public data that docs/development.md describes.")
    return Path(folder)


def machine() -> str:
    return f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}"


def says_okay(heard: str) -> str:
    """An agent that costs nothing, for measuring the rest."""
    return "Okay."
