"""Whether Spanish survives a voice, a phone line and Whisper: python benchmarks/spanish_speech.py

Each prompt is said once, with no noise, by the default voice that it draws. The rules were corrected after
the first set was heard, and the second set was written after that.
"""

import csv
import tempfile
from collections import Counter, defaultdict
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
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    with tempfile.TemporaryDirectory() as folder:
        for result in run(PROMPTS, says_okay, Path(folder, "run"), snr="clean", max_wer=1000).results:
            (turn,) = result.turns
            row, heard = rows[turn.text], turn.heard or ""
            locale = locale_for(*read_language(row["language"]) or (None, None))
            wrong, said = word_errors(turn.text, heard, locale)
            is_heard = contains_phrase(heard, row["value"], locale)
            totals[row["set"]].update(errors=wrong, words=said, values=is_heard, prompts=1)
            if wrong or not is_heard:
                print(f"{wrong} wrong, value {'heard' if is_heard else 'lost'}: {turn.text} -> {heard}")
    for name, total in totals.items():
        print(f"{name}: WER {total['errors'] / total['words']:.1%} of {total['words']} words,", end=" ")
        print(f"and {total['values']} of {total['prompts']} values heard.")


if __name__ == "__main__":
    main()
