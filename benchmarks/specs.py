"""Compile, mutate and regress the four sample specs, or the two unseen ones. Failed compiles stay in every figure.

python benchmarks/specs.py [--unseen] [--text-only] [SEED ...]
"""

import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from badline.fitness.statistics import Share
from badline.harness import Run, spec_compile, spec_regress

SAMPLES = Path(__file__).parent.parent / "samples" / "specs"
SPECS = [SAMPLES / name for name in ("bank-support", "expense-claims", "incident-hotline", "account-insights")]
UNSEEN = sorted((Path(__file__).parent / "unseen_specs").iterdir())


def both_versions(folder: Path, seed: int, text_only: bool) -> dict[str, Run]:
    v1, v2, draft = folder / "v1.yaml", folder / "v2.yaml", folder / "draft.yaml"
    with tempfile.TemporaryDirectory() as scratch:
        first = spec_compile(v1, draft, f"{scratch}/v1", mutate=True, seed=seed, text_only=text_only)
        built = first.folder / "agent.yaml"
        second = spec_regress(v1, v2, built, f"{scratch}/v2", mutate=True, seed=seed, text_only=text_only)
    return {"v1": first, "v2": second}


def misunderstood_openers(run: Run) -> tuple[int, int]:
    """Of the hidden tests that fail on text, those whose first words were taken for another request, or for none."""
    failures = [one for one in run.failures if one.tags["split"] == "hidden" and not one.recipe]
    right = sum(one.intent in (one.tags["request"], run.cases[one.case].expected_intent) for one in failures)
    return len(failures) - right, len(failures)


def main(folders: list[Path], seeds: list[int], text_only: bool) -> None:
    totals: dict[tuple[str, ...], Share] = defaultdict(Share)
    mutants = Counter[str]()

    def add(key: tuple[str, ...], count: int, total: int) -> None:
        totals[key] = Share(count=totals[key].count + count, total=totals[key].total + total)

    for seed in seeds:
        for folder in folders:
            for version, run in both_versions(folder, seed, text_only).items():
                record = run.spec
                assert record
                add((version, "hidden failures at the opener"), *misunderstood_openers(run))
                for figure in record.figures:
                    for mode, share in (("text", figure.text), ("noise", figure.noise)):
                        if share:
                            add((version, figure.metric, figure.stage, mode), share.count, share.total)
                    if (figure.metric, figure.stage) == ("VPR", "after"):
                        add((version, "compiled", "text"), figure.text.rate == 1, 1)
                        if figure.noise:
                            add((version, "compiled", "noise"), figure.noise.rate == 1, 1)
                mutants.update(mutant.state for mutant in record.mutants or ())
                after = (f"{one.metric} {one.text}" for one in record.figures if one.stage == "after")
                print(f"seed {seed}, {folder.name} {version}, on text: {', '.join(after)}", flush=True)
    for key, share in sorted(totals.items()):
        print(f"{' '.join(key)}: {share}")
    print(f"Mutants: {dict(mutants)}")


if __name__ == "__main__":
    given = [int(seed) for seed in sys.argv[1:] if seed.isdecimal()]
    main(UNSEEN if "--unseen" in sys.argv else SPECS, given or [0], "--text-only" in sys.argv)
