import pytest
from badline.audio.recipe import Recipe
from badline.corpora.case import Line
from badline.corpora.clips import ClipRecord
from badline.fitness.cause import escaped, find_cause
from badline.fitness.fairness import assess_fairness

PLAIN = Recipe(voice="v")
NOISY = Recipe(voice="v", noise="cafe", snr_db=10)
FAST = Recipe(voice="v", tempo=1.2)


def assess(text="yes", stoi=0.9, local=0, **effects):
    clip = ClipRecord(audio_filepath="", sha256="", duration=1, stoi=stoi, worst_local_snr_db=local)
    return assess_fairness([Line(text=text)], NOISY.model_copy(update=effects), [clip])


@pytest.mark.parametrize(
    ("fair", "unfair"),
    [
        ({"text": "a"}, {"text": "   "}),
        ({"snr_db": 0}, {"snr_db": -0.5}),
        ({"tempo": 0.7}, {"tempo": 0.69}),
        ({"tempo": 1.5}, {"tempo": 1.51}),
        ({"pitch_semitones": -4}, {"pitch_semitones": -4.1}),
        ({"loss_percent": 10}, {"loss_percent": 11}),
        ({"talker_snr_db": 6}, {"talker_snr_db": 5}),
        ({"cut_off_ms": 200}, {"cut_off_ms": 201}),
        ({"mumble": 0.75}, {"mumble": 0.8}),
        ({"burst": "dog", "burst_snr_db": 0}, {"burst": "dog", "burst_snr_db": -1}),
        ({"burst_snr_db": -20}, {"burst": "dog", "burst_snr_db": -20}),
        ({"stoi": 0.7}, {"stoi": 0.69}),
        ({"local": -12}, {"local": -12.1}),
    ],
)
def test_each_bound_of_the_gate(fair, unfair):
    assert assess(**fair).fair
    assert len(assess(**unfair).unfair_reasons) == 1


def test_a_reason_names_the_value_and_the_bound():
    assert assess(snr_db=-5, tempo=2).unfair_reasons == ["SNR -5 dB is under 0", "tempo 2 is over 1.5"]


def test_a_silence_is_not_a_blank_prompt():
    clip = ClipRecord(audio_filepath="", sha256="", duration=2)
    assert assess_fairness([Line(silence_seconds=2)], NOISY, [clip]).fair


def test_a_mild_clip_is_fair_and_quiet_throughout():
    assert assess().mild
    assert not any(case.mild for case in (assess(snr_db=9), assess(local=-5), assess(stoi=0.5)))


@pytest.mark.parametrize(
    ("recipe", "text", "speech", "control", "cause"),
    [
        (NOISY, False, None, PLAIN, "logic"),
        (NOISY, True, False, PLAIN, "speech"),
        (NOISY, True, True, PLAIN, "conditions"),
        (NOISY, None, True, PLAIN, "conditions"),
        (PLAIN, True, True, PLAIN, "flaky"),
        (None, True, None, None, "flaky"),
        (NOISY, None, False, PLAIN, "unknown"),
        (NOISY, True, None, PLAIN, "unknown"),
        (NOISY, True, False, FAST, "unknown"),
    ],
)
def test_the_cause_is_the_first_level_that_fails(recipe, text, speech, control, cause):
    assert find_cause(recipe, lambda: text, lambda: speech, control) == cause


def test_no_speech_control_is_spent_on_a_fault_of_logic():
    assert find_cause(NOISY, lambda: False, lambda: pytest.fail("called"), PLAIN) == "logic"


@pytest.mark.parametrize(
    ("text", "speech", "cause"),
    [
        (("wrong", "intent transfer"), None, "logic"),
        (("reprompt", "reprompt"), ("reprompt", "reprompt"), "conditions"),
        (("wrong", "intent hours"), ("wrong", "intent transfer"), "speech"),
        (("inconclusive", "doubt"), ("wrong", "intent transfer"), "unknown"),
    ],
)
def test_a_control_that_fails_in_another_way_is_not_the_cause(text, speech, cause):
    failure = ("wrong", "intent transfer")
    assert find_cause(NOISY, lambda: escaped(text, failure), lambda: escaped(speech, failure), PLAIN) == cause
