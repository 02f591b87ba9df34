"""Whether a written value survives a voice, a phone line and Whisper: python benchmarks/spoken_values.py"""

import csv
import runpy
import subprocess
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from unittest.mock import patch

from badline.audio.voices.spoken import spoken_form
from badline.fitness.text.phrases import contains_phrase
from badline.harness import run
from measures import empty_cache, says_okay

PROMPTS = Path(__file__).with_suffix(".csv")
RELEASE = "1e3a5ee"


def released_form(folder: Path) -> Callable[[str, str | None], str]:
    source = subprocess.check_output(["git", "show", f"{RELEASE}:audio/voices/spoken.py"], cwd=PROMPTS.parent)
    (folder / "spoken.py").write_bytes(source)
    form = runpy.run_path(str(folder / "spoken.py"))["spoken_form"]
    return lambda text, locale=None: form(text)


def main() -> None:
    with PROMPTS.open(encoding="utf-8") as file:
        rows = {row["text"]: row for row in csv.DictReader(file)}
    totals = Counter(group for row in rows.values() for group in (row["set"], row["kind"]))
    with tempfile.TemporaryDirectory() as scratch:
        (suite := Path(scratch, "prompts.txt")).write_text("\n".join(rows), encoding="utf-8")
        for name, form in {RELEASE: released_form(Path(scratch)), "now": spoken_form}.items():
            with empty_cache(), patch("badline.audio.voices.spoken_form", form):
                results = run(suite, says_okay, Path(scratch, name), snr="clean", max_wer=1000).results
            survived = Counter[str]()
            for result in results:
                row = rows[result.text]
                if contains_phrase(result.heard or "", row["value"]):
                    survived.update((row["set"], row["kind"]))
                else:
                    print(f"{name} lost: {result.text} -> {result.heard}")
            print(f"{name}:", ", ".join(f"{group} {survived[group]} of {total}" for group, total in totals.items()))


if __name__ == "__main__":
    main()
