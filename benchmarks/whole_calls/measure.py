"""The share of whole calls that complete on text: python benchmarks/whole_calls/measure.py FOLDER [--errors]

FOLDER is `first`, `second`, `../probe_agents` or `fourth`. Their agents were written without sight of the caller.
"""

import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from badline.harness import run


def main() -> None:
    for suite in sorted((Path(__file__).parent / sys.argv[1]).glob("*.yaml")):
        if not suite.with_suffix(".py").exists():
            continue
        with TemporaryDirectory() as folder:
            results = run(suite, f"{suite.with_suffix('.py')}:Agent", Path(folder, "run"), text_only=True).results
        calls = [result for result in results if not result.control]
        print(suite.stem, dict(Counter(result.outcome for result in calls)))
        for result in calls if "--errors" in sys.argv else ():
            if not result.passed:
                print(f"\n{result.case}: {result.outcome}, {result.reason}")
                print(*(f"  > {turn.keys or turn.text}\n  < {turn.reply}" for turn in result.turns), sep="\n")


if __name__ == "__main__":
    main()
