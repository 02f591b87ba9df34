"""wav2vec 2.0 beside Whisper on people's recordings: the word error rate, and the processor time of each.

python benchmarks/second_recogniser.py TABLE.csv [CLIPS]

The table has the columns `text` and either `audio` or `file`. Each recording goes down a clean phone line.
"""

import csv
import random
import sys
import time
from pathlib import Path

from badline.audio.recipe import RECORDED_VOICE, Recipe
from badline.audio.recognisers import open_recogniser
from badline.corpora.case import Line
from badline.fitness.text.wer import word_errors
from badline.harness.calls.clip_renderer import ClipRenderer

RECOGNISERS = ("whisper:base", "whisper:base@30", "wav2vec2")


def main(table: Path, clips: int) -> None:
    rows = random.Random(0).sample(list(csv.DictReader(table.read_text(encoding="utf-8").splitlines())), clips)
    renderer, recipe = ClipRenderer(), Recipe(voice=RECORDED_VOICE)
    lines = [Line(text=row["text"], audio=str(table.parent / (row.get("audio") or row["file"]))) for row in rows]
    sounds = [renderer.clip("", "turn1", line, recipe).sound for line in lines]
    for spec in RECOGNISERS:
        recogniser = open_recogniser(spec)
        recogniser.transcribe(sounds[0])
        started = time.process_time()
        heard = [recogniser.transcribe(sound) for sound in sounds]
        seconds = (time.process_time() - started) / clips
        errors, words = map(sum, zip(*map(word_errors, (line.text for line in lines), heard), strict=True))
        print(f"{recogniser.name:32} WER {errors / words:.1%} ({errors} of {words}), {seconds:.2f} s a clip")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 30)
