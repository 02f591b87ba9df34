"""Whether Spanish survives a voice, a phone line and Whisper: python benchmarks/spanish.py

Each prompt is said once, with no noise, by the default voice that it draws.
"""

import csv
import tempfile
from pathlib import Path

from badline.audio.language.languages import locale_for
from badline.audio.language.naming import read_language
from badline.fitness.text.phrases import contains_phrase
from badline.fitness.text.wer import word_errors
from badline.harness import run
from measures import says_okay

PROMPTS = Path(__file__).with_suffix(".csv")


def main() -> None:
    with PROMPTS.open(encoding="utf-8") as file:
        rows = {row["text"]: row for row in csv.DictReader(file)}
    errors = words = values = 0
    with tempfile.TemporaryDirectory() as folder:
        for result in run(PROMPTS, says_okay, Path(folder, "run"), snr="clean", max_wer=1000).results:
            (turn,) = result.turns
            row, heard = rows[turn.text], turn.heard or ""
            locale = locale_for(*read_language(row["language"]) or (None, None))
            wrong, said = word_errors(turn.text, heard, locale)
            is_heard = contains_phrase(heard, row["value"], locale)
            errors, words, values = errors + wrong, words + said, values + is_heard
            if wrong or not is_heard:
                print(f"{wrong} wrong, value {'heard' if is_heard else 'lost'}: {turn.text} -> {heard}")
    print(f"WER {errors / words:.1%} ({errors} of {words} words). Values heard: {values} of {len(rows)}.")


if __name__ == "__main__":
    main()
