import random

import pytest
from badline.fitness.calibration import Gap, TwinCall, fitted_shares, word_gaps

RATES = {"clear": 0.9, "fast": 0.7, "hard": 0.3}
START = {"clear": 0.6, "fast": 0.3, "hard": 0.1}


def played(people, cases=3000):
    chance = random.Random(0)
    return [
        TwinCall(f"c{n}", f"c{n}", "10", kind, f"v{n % 20}", chance.random() < people, chance.random() < rate)
        for n in range(cases)
        for kind, rate in RATES.items()
    ]


@pytest.mark.parametrize("people", [0.45, 0.6, 0.85])
def test_the_fitted_shares_pass_as_often_as_the_people(people):
    shares = fitted_shares(START, played(people))
    assert sum(shares[kind] * rate for kind, rate in RATES.items()) == pytest.approx(people, abs=0.025)
    assert sum(shares.values()) == pytest.approx(1, abs=0.001)


def test_with_no_gap_the_shares_stay():
    assert fitted_shares(START, played(0.78)) == pytest.approx(START, abs=0.04)


def test_a_kind_that_was_never_drawn_keeps_its_share():
    assert fitted_shares({**START, "clear": 0.4, "rare": 0.2}, played(0.5, 200))["rare"] == 0.2


def test_a_gap_is_clear_only_with_enough_calls():
    assert Gap.of(played(0.5)).is_clear
    assert not Gap.of(played(0.5, 6)).is_clear


def heard(number, person, twin):
    said = "A small mocha, please."
    return TwinCall(f"c{number}", "s", "10", "clear", "v", True, True, ((said, person),), ((said, twin),))


def test_the_words_that_one_side_loses_are_listed():
    calls = [heard(number, "a small mocker please", "A small mocha, police.") for number in range(8)]
    found = {one.word: (one.people.count, one.twins.count) for one in word_gaps(calls)}
    assert found == {"mocha": (8, 0), "please": (0, 8)}


def test_one_recording_played_often_shows_no_difference():
    assert not word_gaps([heard(0, "a small mocker please", "a small mocha please")] * 30)
