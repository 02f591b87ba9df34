"""How well the search finds and shrinks, against a made-up agent whose weak spots are known."""

from random import Random

import pytest
from badline.audio.effects import EFFECTS
from badline.audio.recipe import Recipe
from badline.corpora.case import Case, Expectation, Turn
from badline.fitness.fairness import assess_fairness
from badline.fitness.search.archive import Archive, Cell
from badline.fitness.search.breaking import breaking_snr_db
from badline.fitness.search.key_words import KeyWords
from badline.fitness.search.shrink import sentence, shrink
from badline.fitness.search.space import Candidate, CaseSpace, Observation, Space
from badline.fitness.search.strategies import EvolutionarySearch, RandomSearch

CASES = [Case(id=f"case-{number}", turns=(Turn(text=f"prompt {number}"),)) for number in range(20)]
OWN = CaseSpace(("a", "b"), [name for name in EFFECTS if name != "noise"])
SPACE = Space({case.id: OWN for case in CASES}, (0, 30), ("cafe", "rain"), ("pstn",), most_effects=3)


def agent(candidate):
    """Five cases can be broken, each in many ways, by fast or mumbled speech. One is always wrong in one way."""
    recipe, number = candidate.recipe, int(candidate.case.removeprefix("case-"))
    random, mild = Random(recipe.seed), recipe.snr_db >= 10
    if number == 0:
        return Observation("wrong", "intent same", mild=mild, fitness=70)
    risk = 0.4 * (recipe.tempo > 1.2) + 0.4 * recipe.mumble + 0.1 * (recipe.snr_db < 5)
    if number <= 5 and random.random() < risk:
        return Observation("wrong", f"intent {random.randrange(12)}", mild=mild, fitness=70)
    return Observation("pass", mild=mild, fitness=10)


def search(strategy, seed, generations=25):
    searcher, calls = strategy(SPACE, CASES, seed), []
    for _ in range(generations):
        for slot in searcher.ask(12):
            calls.append((slot[0], agent(slot[0])))
            searcher.tell(*calls[-1])
    return calls


@pytest.fixture(scope="module")
def evolved():
    return search(EvolutionarySearch, 0)


@pytest.mark.slow
def test_outcomes_alone_lead_it_to_more_faults_than_random_and_to_mild_ones(evolved):
    def faults(calls, only_mild=False):
        return len({(c.case, seen.fault) for c, seen in calls if seen.failed and (seen.mild or not only_mild)})

    # One search is mostly luck, so seeds are pooled.
    searched = [evolved, *(search(EvolutionarySearch, seed) for seed in (1, 2, 3))]
    sampled = [search(RandomSearch, seed) for seed in range(4)]
    for only_mild in (False, True):
        assert sum(faults(one, only_mild) for one in searched) >= 3 * sum(faults(one, only_mild) for one in sampled) > 0


@pytest.mark.slow
def test_neither_a_prompt_that_always_fails_nor_the_loudest_noise_takes_over(evolved):
    assert sum(candidate.case == "case-0" for candidate, _ in evolved) < 0.08 * len(evolved)
    assert sum(candidate.recipe.snr_db >= 10 for candidate, _ in evolved) > 0.45 * len(evolved)


@pytest.mark.slow
def test_it_stays_inside_the_space_and_the_envelope(evolved):
    for candidate, _ in evolved + search(RandomSearch, 1):
        assert 0 <= candidate.recipe.snr_db <= 30
        assert len(SPACE.effects_in(candidate.recipe)) <= 3
        assert assess_fairness([], candidate.recipe, []).fair


@pytest.mark.slow
def test_the_seed_decides_the_search(evolved):
    assert search(EvolutionarySearch, 0, 3) == evolved[:36] != search(EvolutionarySearch, 1, 3)


def test_fitness_is_compared_only_within_a_cell_and_an_unfair_clip_never_enters():
    archive = Archive()
    for snr_db, fitness, fair in [(12, 74, True), (10, 75, True), (11, 74, True), (1, 80, True), (13, 100, False)]:
        recipe = Recipe(voice="a", noise="cafe", snr_db=snr_db)
        archive.add(Candidate("case", recipe), Observation("wrong", fair=fair, fitness=fitness))
    kept = {cell: elite.candidate.recipe.snr_db for cell, elite in archive.elites.items()}
    assert kept == {Cell("case", "wrong", "10"): 10, Cell("case", "wrong", "0"): 1}


def test_bursts_are_aimed_at_the_word_that_decides():
    texts = {"balance": "can you tell me my balance", "rate": "can you tell me my rate"}
    words = KeyWords(Case(id=k, turns=(Turn(text=v, expect=Expectation(intent=k)),)) for k, v in texts.items())
    random = Random(0)
    assert sum(words.aim("balance", random) > 0.72 for _ in range(100)) > 85
    assert words.weight("balance", "balance") > 3 * words.weight("balance", "tell")


def shrunk(recipe, fails):
    steps, calls = shrink(recipe), 0
    try:
        trial = next(steps)
        while True:
            calls += 1
            trial = steps.send(fails(trial))
    except StopIteration as stop:
        return stop.value, calls


def test_shrinking_drops_what_is_not_needed_and_eases_the_rest():
    start = Recipe(voice="a", noise="cafe", snr_db=3, mumble=0.75, tempo=1.5, accent="french", line="gsm")
    end, calls = shrunk(start, lambda r: r.snr_db is not None and r.snr_db <= 12 and r.tempo >= 1.3)
    assert end == Recipe(voice="a", noise="cafe", snr_db=12, tempo=1.3)
    assert calls <= 10


def test_a_fault_that_needs_nothing_shrinks_to_clean_speech():
    end, _ = shrunk(Recipe(voice="a", noise="cafe", snr_db=3, burst="dog", burst_at=0.1), lambda r: True)
    assert sentence("no", "intent yes", end, True) == "'no' is taken as yes in clean speech; no effect is needed."


def test_only_a_shrunk_fault_says_that_nothing_else_is_needed():
    recipe, opening = (
        Recipe(voice="a", noise="cafe", snr_db=12),
        "'that isn't right' is taken as yes with cafe noise at 12 dB",
    )
    assert sentence("that isn't right", "intent yes", recipe, True) == f"{opening}; nothing else is needed."
    assert sentence("that isn't right", "intent yes", recipe, False) == f"{opening}."


@pytest.mark.parametrize(
    ("failing", "passing", "expected"),
    [
        ([0, 5], [10, 15], 5),
        ([0, 5, 25], [10, 15, 20], 5),
        ([0, 10, 12], [5, 20], 12),
        ([], [0, 5], None),
        ([30], [], 30),
    ],
)
def test_the_breaking_snr_is_not_misled_by_a_stray_call(failing, passing, expected):
    assert breaking_snr_db([(snr, True) for snr in failing] + [(snr, False) for snr in passing]) == expected
