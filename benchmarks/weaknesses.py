"""Do a search's weaknesses hold? python benchmarks/weaknesses.py STEP DIR

recur   DIR is a search. Each of its first ten weaknesses is played to new callers, by its own `reproduce`.
fix     DIR is a search of demo-bank. Its examples are added to the agent, which new callers try before and after.
people  A search of the coffee orders' text goes in DIR, and its words are compared with those that people lose.
"""

import csv
import subprocess
import sys
import tempfile
from pathlib import Path

import yaml
from badline.corpora.yaml_writer import suite_yaml
from badline.fitness.text.lost_words import word_losses
from badline.fitness.text.words import FUNCTION_WORDS
from badline.harness import compare, demo_agents, evolve, load_run, run
from badline.harness.report.call_wording import rate_in_words
from measures import reference_data
from populations import COFFEE_AGENT
from public_data import write_suite

FIRST = 10
NEW_SEED = 1000
CALLERS = 8


def recur(folder: Path, scratch: Path) -> None:
    weaknesses, held = load_run(folder).weaknesses[:FIRST], 0
    for one in weaknesses:
        arguments = [*one.reproduce, "--seed", str(NEW_SEED), "--callers", "32", "--out", str(scratch / one.id)]
        subprocess.run([sys.executable, "-m", "badline.harness.cli", *arguments], capture_output=True, check=False)
        again = next(check for check in load_run(scratch / one.id).summary.gate if check.measure == "max_rate")
        held += (again.value or 0) >= one.failed / one.tried / 2
        print(f"  {one.subject}: {one.failed} of {one.tried}, then {again.value or 0:.0%} of {again.calls}", flush=True)
    print(f"{held} of {len(weaknesses)} recur at half their stated rate or more")


def fix(folder: Path, scratch: Path) -> None:
    search = load_run(folder)
    definition = yaml.safe_load(Path(demo_agents.__file__).with_name("bank.yaml").read_text(encoding="utf-8"))
    added = [(intent, own) for one in search.weaknesses for intent, own in one.advice.examples.items()]
    for intent, examples in added:
        definition["intents"][intent]["examples"] += examples
    (fixed := scratch / "fixed.yaml").write_text(yaml.safe_dump(definition), encoding="utf-8")
    (suite := scratch / "suite.yaml").write_text(suite_yaml(search.cases.values()), encoding="utf-8")
    weak = {case for one in search.weaknesses for case in one.cases}
    print(f"{sum(len(own) for _, own in added)} examples were added.")
    runs = [
        run(suite, agent, scratch / name, callers=CALLERS, snr=10, seed=NEW_SEED, finer_causes=False)
        for name, agent in (("before", "demo-bank"), ("after", str(fixed)))
    ]
    for finished in runs:
        passes = [not result.failed for result in finished.results if result.judged and result.case in weak]
        wrong = finished.summary.outcomes.get("wrong", 0)
        print(f"{rate_in_words(finished.summary.overall)}, {wrong} wrong; {sum(passes)} of {len(passes)} in weak cases")
    print(compare(runs[0], runs[1], scratch / "compared").difference)


def people(folder: Path, scratch: Path) -> None:
    orders = reference_data() / "coffee-orders" / "orders.csv"
    with orders.open(encoding="utf-8", newline="") as file:
        text_alone = write_suite(scratch / "orders.csv", [row | {"audio": ""} for row in csv.DictReader(file)])
    found = [one.subject for one in evolve(text_alone, COFFEE_AGENT, folder, finer_causes=False).weaknesses[:FIRST]]
    results = run(orders, COFFEE_AGENT, scratch / "people", snr=10, finer_causes=False).results
    losses = word_losses((result.text, result.heard or "") for result in results if result.judged)
    lost = sorted(losses.keys() - FUNCTION_WORDS, key=lambda word: (-losses[word].count, word))[:FIRST]
    print(f"People lose: {' '.join(lost)}\nFound: {' '.join(found)}\n{len({*lost} & {*found})} are in both")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        {"recur": recur, "fix": fix, "people": people}[sys.argv[1]](Path(sys.argv[2]), Path(temporary))
