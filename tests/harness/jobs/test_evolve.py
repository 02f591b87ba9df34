"""`evolve` from end to end. The agent listens to a real voice, and goes wrong when the noise is loud."""

import json

import numpy as np
import pytest
from badline.audio.recipe import Recipe
from badline.audio.voices import DEFAULT_VOICES
from badline.corpora.case import Case, Turn
from badline.harness import BadlineError, evolve, keep, load_run, run
from badline.harness.calls.clip_renderer import ClipRenderer
from badline.harness.search.agent_memory import AgentMemory
from badline.harness.search.request import Request
from badline.harness.search.screening import Screening

pytestmark = pytest.mark.slow

# Its noise level is that of the lead-in. It logs every call, so that the budget is checked from the agent's side.
AGENT = """
import numpy as np

def reply(samples, rate):
    with open("calls.log", "a") as log:
        log.write(".")
    noisy = np.sqrt(np.mean(samples[: rate // 4] ** 2)) > 0.01
    return {"text": "ok", "intent": "transfer" if noisy else "balance"}
"""
OPTIONS = {
    "budget": 40,
    "max_clips": 60,
    "fresh_callers": 0,
    "noise": "hiss.wav",
    "effects": "tempo,pitch,clipping",
    "voice": DEFAULT_VOICES[:2],
}


@pytest.fixture
def project(tmp_path, monkeypatch):
    import soundfile

    monkeypatch.chdir(tmp_path)
    soundfile.write("hiss.wav", 0.1 * np.random.default_rng(0).standard_normal(32_000), 16_000)
    (tmp_path / "suite.csv").write_text("id,text,intent\nbalance,Check my balance.,balance\n")
    (tmp_path / "bot.py").write_text(AGENT)
    return tmp_path


def search(out="out", **options):
    return evolve("suite.csv", "audio:bot.py:reply", out, **OPTIONS | options)


def calls_made(project):
    return len((project / "calls.log").read_text())


def test_a_fault_is_found_shrunk_confirmed_and_kept_within_the_budget(project):
    finished = search()
    assert calls_made(project) == len(finished.results) == sum(finished.search.spent.values()) == 40
    [fault] = finished.search.faults
    assert (fault.shrunk, fault.repeats, fault.holds_at_full_window, fault.cause) == (True, True, None, "conditions")
    assert fault.holds_in_second_voice is not None
    recipe = next(result.recipe for result in finished.results if result.id == fault.result)
    assert list(recipe.effects()) == ["noise"] and 11 <= recipe.snr_db <= 14
    assert (
        fault.sentence == f"'Check my balance.' is taken as transfer with {recipe.describe()}; nothing else is needed."
    )
    assert 11 <= finished.search.breaking[0].snr_db <= 14
    assert load_run("out") == finished

    [kept] = keep("out", "kept").added.values()
    assert kept.recipe == recipe
    assert run("kept", "audio:bot.py:reply", "replay").failures[0].fault == "intent transfer"


@pytest.mark.parametrize(("budget", "strategy"), [(1, "evolve"), (13, "evolve"), (19, "random")])
def test_any_budget_is_spent_exactly(project, budget, strategy):
    assert len(search(budget=budget, strategy=strategy).results) == calls_made(project) == budget


def test_a_resumed_search_equals_an_unbroken_one_and_makes_no_call_twice(project):
    def interrupt(done, total):
        if done == 17:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        search(progress=interrupt, workers=3)
    with (project / "out" / "results.jsonl").open("a") as file:
        file.write('{"half a line')
    with pytest.raises(BadlineError, match="seed has changed"):
        search(resume=True, seed=5)
    resumed = search(resume=True)
    assert calls_made(project) == 40
    unbroken = search("other", workers=1)
    assert resumed.search == unbroken.search
    assert [result.id for result in resumed.results] == [result.id for result in unbroken.results]


def test_a_fault_that_does_not_repeat_is_neither_counted_nor_kept(project):
    once = AGENT.replace("noisy = ", 'noisy = len(open("calls.log").read()) == 1 and 0 < ')
    (project / "bot.py").write_text(once.replace(" > 0.01", ""))
    finished = search(budget=25, workers=1)
    assert [(fault.repeats, fault.cause) for fault in finished.search.faults] == [(False, "flaky")]
    assert finished.passed and not keep("out", "kept").added


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("   ", {}),
        ("Please do not close my account.", {"noise": "cafe", "snr_db": -10}),
        ("Please do not close my account.", {"burst": "horn", "burst_at": 0.35, "burst_snr_db": -15}),
        ("Please do not close my account.", {"noise": "dog", "snr_db": 0}),
    ],
    ids=["blank", "buried", "under a burst", "under a bark that the envelope allows"],
)
def test_a_call_that_nobody_could_follow_cannot_win(text, fields):
    cases = {"case": Case(id="case", turns=(Turn(text=text),))}
    screening = Screening(cases, ClipRenderer(), lambda *_: pytest.fail("it was heard"), AgentMemory(True), 10, 1)
    assert screening.screen([[Request("case", Recipe(voice=DEFAULT_VOICES[0], seed=3, **fields), "search")]]) == [None]
    assert (screening.refused, screening.clips) == (1, 0)


def test_the_same_prompt_in_fair_noise_is_admitted():
    cases = {"case": Case(id="case", turns=(Turn(text="Please do not close my account."),))}
    screening = Screening(cases, ClipRenderer(), lambda *_: "heard", AgentMemory(True), 10, 1)
    unfair, fair = (
        Request("case", Recipe(voice=DEFAULT_VOICES[0], noise="cafe", snr_db=snr), "search") for snr in (-10, 12)
    )
    [admitted] = screening.screen([[unfair, fair]])
    assert (admitted.request, screening.refused, screening.clips) == (fair, 1, 1)


def test_on_real_whisper_a_fault_is_checked_at_the_full_window(project):
    def deaf_to_balance(heard):
        return {"text": "ok", "intent": "transfer"}

    finished = evolve("suite.csv", deaf_to_balance, "out", budget=20, max_clips=30, effects="none", snr="15:20")
    [fault] = finished.search.faults
    assert (fault.cause, fault.repeats, fault.holds_in_second_voice, fault.holds_at_full_window) == (
        "logic",
        True,
        True,
        True,
    )
    assert [(case.snr_db, case.fails_without_noise) for case in finished.search.breaking] == [(None, True)]
    assert json.loads((project / "out" / "summary.json").read_text())["gate"] == []


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"effects": "acent"}, '"accent"'),
        ({"snr": "-5:10"}, "no clip is fair"),
        ({"budget": 0}, "--budget"),
        ({"tempo": 1.2}, "effects"),
    ],
)
def test_bad_options_are_explained_before_any_call(project, options, message):
    with pytest.raises(BadlineError, match=message):
        search(**options)
    assert not (project / "out").exists()


def test_the_sentence_quotes_the_turn_that_went_wrong(project):
    turns = "[{text: Check my balance., intent: balance}, {text: Pay my bill., intent: pay}]"
    (project / "suite.yaml").write_text(f"- turns: {turns}")
    finished = evolve("suite.yaml", "audio:bot.py:reply", "out", **OPTIONS | {"budget": 4, "snr": "25:30"})
    assert finished.search.faults[0].sentence.startswith("At turn 2, 'Pay my bill.' is taken as balance")


def test_a_fault_of_ours_stops_the_search_and_costs_no_budget_on_resuming(project, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr("badline.harness.calls.clip_renderer.Clip.sound", property(lambda clip: 1 / 0))
        with pytest.raises(BadlineError, match="ZeroDivisionError"):
            search(budget=8)
    assert "error" not in search(budget=8, resume=True).summary.outcomes
    assert calls_made(project) == 8
