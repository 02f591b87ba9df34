"""Are drawn callers as hard to understand as people? python benchmarks/populations.py DIR [POPULATION]

Spoken coffee orders go to coffee_agent.py and AN4 to demo-bank, as people recorded them and as twins say them, in the
same stretch of cafe noise. One half of each fits the shares, the other judges them, and both then fit those that
are shipped. With a population, it only scores that one, with one twin of every recording. DIR keeps the calls, so a
second run makes none again.
"""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from badline.corpora.case import Case
from badline.corpora.population import Population, read_population
from badline.corpora.readers import read_suite
from badline.fitness.calibration import Gap, TwinCall, fitted_shares
from badline.fitness.text.lost_words import word_losses
from badline.harness.calls.clip_renderer import ClipRenderer
from badline.harness.calls.opening import agent_and_recogniser, rules_of
from badline.harness.calls.runner import Runner
from badline.harness.calls.twins import TwinPlayer, twins_of
from badline.harness.config.settings import load_settings
from badline.harness.jobs.calibrate import halves_of
from badline.harness.records.journal import Replay
from badline.harness.records.result_rows import group_by
from badline.harness.report.calibration_wording import gap_in_words
from measures import reference_data
from public_data import an4_rows, write_suite
from scipy.stats import spearmanr

CALLERS = 3
SETTINGS = load_settings({"snr": "clean,15,10,5", "noise": "cafe", "concurrency": 8})
COFFEE_AGENT = f"{Path(__file__).with_name('coffee_agent.py')}:reply"
PRIOR_SHARES = {
    "clear": 0.2,
    "hesitant": 0.1,
    "hurried": 0.15,
    "poor-handset": 0.1,
    "speakerphone": 0.1,
    "accented": 0.15,
    "mumbling": 0.15,
    "hard-to-follow": 0.05,
}
"""A guess, made before any measurement."""
FEWEST_SAYINGS, WORDS_COMPARED = 5, 10


def data_sets(folder: Path) -> Iterator[tuple[str, str, list[Case]]]:
    yield "coffee", COFFEE_AGENT, read_suite(reference_data() / "coffee-orders" / "orders.csv")
    yield "an4", "demo-bank", read_suite(write_suite(folder / "an4.csv", an4_rows()))


def play(
    folder: Path, population: Population, halves: Sequence[int], callers: int = CALLERS
) -> dict[str, list[TwinCall]]:
    calls = {}
    for name, agent, cases in data_sets(folder):
        with agent_and_recogniser(agent, SETTINGS) as (opened, recogniser):
            replay = Replay(folder / f"{name}.jsonl", lambda: None)
            runner = Runner(opened, recogniser, rules_of(SETTINGS), folder, lambda _: None, replay=replay)
            twins = twins_of(
                [case for half in halves for case in halves_of(cases, 0)[half]],
                SETTINGS,
                population,
                callers,
                ClipRenderer(caches_clips=False),
            )
            calls[name] = TwinPlayer(runner, SETTINGS.calls_at_once).play(twins)
    return calls


def print_gap(label: str, calls: Sequence[TwinCall]) -> None:
    gap = Gap.of(calls)
    rates = f"people {gap.people.rate:.1%}, twins {gap.twins.rate:.1%}"
    print(f"  {label:<22}{len(calls):>5} calls: {rates}, {gap_in_words(gap)}")


def print_gaps(by_set: dict[str, list[TwinCall]]) -> None:
    for name, calls in {**by_set, "both": [call for own in by_set.values() for call in own]}.items():
        print_gap(name, calls)
        for condition, own in group_by((call.condition, call) for call in calls).items():
            print_gap(f"  {condition}", own)


def print_agreement(calls: Sequence[TwinCall]) -> None:
    """On which prompts and words people fail."""
    by_case = group_by((call.case, call) for call in calls).values()
    rates = [(fmean(call.person_passed for call in own), fmean(call.twin_passed for call in own)) for own in by_case]
    print(f"  Rank correlation over {len(rates)} prompts: {spearmanr(rates)[0]:.2f}")
    people = word_losses(line for call in calls for line in call.person_heard)
    twins = word_losses(line for call in calls for line in call.twin_heard)
    words = [word for word, share in people.items() if share.total >= FEWEST_SAYINGS * len(calls) / len(rates)]
    worst = [sorted(words, key=lambda word: -(side[word].rate or 0))[:WORDS_COMPARED] for side in (people, twins)]
    correlation = spearmanr([(people[word].rate, twins[word].rate) for word in words])[0]
    print(f"  Over {len(words)} words: {correlation:.2f}, and {len({*worst[0]} & {*worst[1]})} of the worst ten")
    print(f"    people: {' '.join(worst[0])}\n    twins: {' '.join(worst[1])}")


def fitted(population: Population, *played: dict[str, list[TwinCall]]) -> Population:
    calls = (
        replace(call, condition=f"{name} {call.condition}") for own in played for name in own for call in own[name]
    )
    shares = {kind: round(share, 2) for kind, share in fitted_shares(PRIOR_SHARES, list(calls)).items()}
    print(shares, flush=True)
    return population.with_shares(shares)


def main(folder: Path, named: str | None = None) -> None:
    if named:
        print_gaps(play(folder, read_population(named), halves=(0, 1), callers=1))
        return
    realistic = read_population("realistic")
    first = play(folder, realistic.with_shares(dict.fromkeys(realistic.kinds, 1)), halves=(0,))
    held_out = play(folder, fitted(realistic, first), halves=(1,))
    print_gaps(held_out)
    for name, calls in held_out.items():
        print(name)
        print_agreement(calls)
    fitted(realistic, first, held_out)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
