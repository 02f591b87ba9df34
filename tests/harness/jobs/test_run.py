"""The runner, with a recording of noise bursts for a voice and agents that listen, so that no model is needed."""

import json
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
import soundfile
from badline.audio.support.errors import BadlineError
from badline.harness import generate, load_run, run
from badline.harness.config.settings import load_settings

# It is lost when the lead-in, which holds no speech, is louder than -40 dBov: that is, under an SNR of 14 dB.
NEEDS_QUIET = """
import numpy as np

def reply(samples, rate):
    noisy = np.sqrt(np.mean(samples[: rate // 4] ** 2)) > 0.01
    return {"text": "<b>ok</b>\\x07", "intent": "transfer" if noisy else "balance"}
"""

CONVERSATION = """
- id: pay
  turns:
    - text: pay my bill
      expect: {intent: pay, tool_calls: [pay]}
    - goodbye
  answers:
    - {when: are you sure, say: "yes"}
"""


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    random = np.random.default_rng(0)
    soundfile.write("voice.wav", 0.1 * random.standard_normal(24_000) * np.sin(np.arange(24_000) / 900) ** 2, 16_000)
    soundfile.write("hiss.wav", 0.1 * random.standard_normal(32_000), 16_000)
    (tmp_path / "suite.csv").write_text(
        "id,text,audio,intent,team\n../a b,what is my balance,voice.wav,balance,cards\n"
    )
    (tmp_path / "bot.py").write_text(NEEDS_QUIET)
    return tmp_path


def listen(suite="suite.csv", out="out", **options):
    return run(suite, "audio:bot.py:reply", out, **options)


def text_run(project, agent, suite=CONVERSATION, **options):
    (project / "suite.yaml").write_text(suite)
    return run("suite.yaml", agent, text_only=True, **options)


@pytest.mark.slow
def test_a_run_judges_scores_and_stores_every_call(project):
    finished = listen(noise="hiss.wav", snr="clean,20,10,-10")
    calls = {result.snr_label: result for result in finished.results if not result.control}
    assert {label: (result.outcome, result.cause, result.fair, result.fitness) for label, result in calls.items()} == {
        "clean": ("pass", None, True, 10),
        "20": ("pass", None, True, 20),
        "10": ("wrong", "conditions", True, 85),
        "-10": ("wrong", "conditions", False, 0),
    }
    summary = finished.summary
    assert (summary.verdict, summary.controls, summary.overall.calls, summary.fair_only.calls) == ("fail", 1, 4, 3)
    assert list(summary.by_snr) == ["clean", "20", "10", "-10"]
    assert calls["10"].clips["turn1"].clean_sha256 == calls["clean"].sha256
    assert all(
        (project / "out" / result.audio_filepath).parent == project / "out" / "audio" for result in finished.results
    )
    assert load_run("out") == finished
    junit = ElementTree.parse("out/junit.xml").find("testsuite")
    assert (junit.get("tests"), junit.get("failures")) == ("4", "2")
    assert "<b>ok</b>" in junit.find("*/failure").text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("gate", "passed"),
    [
        ({"min_pass_rate": 0.5}, True),
        ({"min_pass_rate": 0.51}, False),
        ({"min_pass_rate": "snr=20:1"}, True),
        ({"min_pass_rate": "0.5,snr=10:0.1"}, False),
        ({"min_pass_rate": {"team=cards": 0.6}}, False),
        ({"min_pass_rate": 0, "max_wrong": 0}, False),
        ({"min_pass_rate": 0, "max_wrong": "1,snr=20:0"}, True),
    ],
)
def test_the_gate(project, gate, passed):
    assert listen(noise="hiss.wav", snr="20,10", workers=1, **gate).passed is passed


def test_a_gate_on_no_call_is_refused(project):
    with pytest.raises(BadlineError, match=r'no call is in "team=card".*team=cards'):
        listen(min_pass_rate="team=card:0.5")


@pytest.mark.slow
def test_a_generated_folder_plays_the_same_calls_and_notices_damage(project):
    direct = listen(noise="hiss.wav", snr="20,10")
    made = generate("suite.csv", "clips", noise="hiss.wav", snr="20,10")
    replayed = listen("clips", "replay")

    def calls(finished):
        return {(result.id, result.sha256, result.outcome, result.cause) for result in finished.results}

    assert calls(replayed) == calls(direct)
    with pytest.raises(BadlineError, match=r"--snr.*already made"):
        listen("clips", "other", snr=5)
    first, second = (made.folder / entry.audio_filepath for entry in made.entries)
    first.write_bytes(second.read_bytes())
    second.unlink()
    with pytest.raises(BadlineError, match=r"(?s)has changed.*is missing"):
        listen("clips", "other")


@pytest.mark.slow
def test_our_own_fault_is_an_error_and_the_run_finishes(project):
    soundfile.write("silence.wav", np.zeros(8000), 8000)
    (project / "suite.csv").write_text("text,audio,intent\nhello,silence.wav,balance\nhello there,voice.wav,balance\n")
    finished = listen(snr="clean")
    assert finished.summary.outcomes == {"error": 1, "pass": 1}
    assert (finished.summary.exit_status, finished.summary.overall.calls) == (2, 1)


@pytest.mark.parametrize("confirms", [False, True])
def test_an_extra_confirmation_does_not_derail_a_call(project, confirms):
    def agent(heard):
        if confirms and heard == "pay my bill":
            return {"text": "Are you sure?", "intent": "pay"}
        return {"text": "Bye."} if heard == "goodbye" else {"text": "Paid.", "intent": "pay", "tool_calls": ["pay"]}

    [result] = text_run(project, agent).results
    assert result.outcome == "pass"
    assert [turn.text for turn in result.turns] == ["pay my bill", *["yes"] * confirms, "goodbye"]


def test_an_agent_that_asks_for_ever_is_not_answered_for_ever(project):
    result = text_run(project, lambda heard: {"text": "Are you sure?", "intent": "pay"}).failures[0]
    assert (len(result.turns), result.outcome, result.cause) == (3, "unmet", "logic")


def test_an_agents_faults_get_outcomes_and_the_run_goes_on(project):
    def agent(heard):
        return {
            "raise": lambda: 1 / 0,
            "exit": sys.exit,
            "nonsense": lambda: 7,
            "mute": lambda: "",
            "fine": lambda: "hi",
        }[heard]()

    finished = text_run(project, agent, "[raise, exit, nonsense, mute, fine]")
    outcomes = {result.text: result.outcome for result in finished.results if not result.control}
    assert outcomes == {"raise": "crash", "exit": "crash", "nonsense": "crash", "mute": "silent", "fine": "pass"}
    assert {result.fitness for result in finished.failures} == {60}


def test_an_intent_that_cannot_be_seen_stops_the_run_until_it_is_mapped(project):
    suite = "- {text: my balance, intent: balance}"
    with pytest.raises(BadlineError, match="intents:"):
        text_run(project, lambda heard: "You have $5.", suite, out="first")
    assert load_run("first").summary.verdict == "error"
    assert text_run(project, lambda heard: "You have $5.", suite, intents={"balance": "you have"}).passed


def test_results_are_on_disk_as_they_finish_and_survive_an_interruption(project):
    def interrupt(done, total):
        if done == 2:
            assert len((project / "out" / "results.jsonl").read_text().splitlines()) == 2
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        text_run(project, lambda heard: "hi", "[a, b, c, d]", out="out", workers=1, progress=interrupt)
    assert (load_run("out").summary.verdict, len(load_run("out").results)) == ("error", 2)


def test_repeats_give_pass_k_and_name_flaky_cases(project):
    answers = iter(["no", "hi", "hi", "hi"])
    suite = "[{id: steady, text: a, reply_contains: hi}, {id: moody, text: b, reply_contains: hi}]"
    finished = text_run(project, lambda heard: "hi" if heard == "a" else next(answers), suite, repeat=3, workers=1)
    repeats = finished.summary.repeats
    assert (repeats.k, repeats.pass_all.rate, repeats.flaky_cases) == (3, 0.5, ["moody"])
    assert (finished.summary.overall.passed, finished.failures[0].cause) == (5, "flaky")


def test_a_newer_format_is_refused_by_name(project):
    path = text_run(project, lambda heard: "hi", "[a]").folder / "summary.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"version": 99}))
    with pytest.raises(BadlineError, match="format version 99"):
        load_run(path.parent)


@pytest.mark.slow
def test_paths_in_a_config_file_are_relative_to_it_and_flags_win(project, tmp_path_factory, monkeypatch):
    config = project / "badline.yaml"
    config.write_text("suite: suite.csv\nagent: audio:bot.py:reply\nnoise: hiss.wav\nsnr: 5\nmin-pass-rate: 0.5\n")
    monkeypatch.chdir(tmp_path_factory.mktemp("elsewhere"))
    finished = run(config=config, snr=20)
    assert (finished.passed, list(finished.summary.by_snr), finished.summary.gate[0].limit) == (True, ["20"], 0.5)


def test_every_bad_option_is_reported_with_its_place(project):
    (project / "badline.yaml").write_text("snr: [10, loud]\ntemp: 1.2\nhttp: {headers: sk-secret}\n")
    with pytest.raises(BadlineError) as raised:
        load_settings({"config": "badline.yaml", "min_pass_rate": 90})
    for part in ('line 1: snr: "loud"', 'Did you mean "tempo"', "line 3: http.headers", '--min-pass-rate: "90"'):
        assert part in str(raised.value)
    assert "sk-secret" not in str(raised.value)


@pytest.mark.parametrize("rows", [("a", "b"), ("b", "a")])
def test_an_agent_may_drop_its_structure_when_lost_whatever_the_order(project, rows):
    def agent(heard):
        return {"intent": "balance"} if heard == "a" else "Let me transfer you to an agent."

    suite = "".join(f"- {{text: {text}, intent: balance}}\n" for text in rows)
    assert text_run(project, agent, suite, workers=1).summary.outcomes == {"pass": 1, "handoff": 1}


def test_overwriting_never_deletes_a_recording_that_the_job_reads(project):
    clip = generate("suite.csv", "clips", noise="hiss.wav", snr=20).entries[0].audio_filepath
    (project / "again.csv").write_text(f"text,audio\nhello,clips/{clip}\n")
    for suite, noise in (("again.csv", "hiss.wav"), ("suite.csv", "clips/audio")):
        with pytest.raises(BadlineError, match="holds the input"):
            generate(suite, "clips", noise=noise, overwrite=True)
    assert (project / "clips" / clip).exists()


@pytest.mark.slow
def test_calls_under_no_gate_are_pointed_out(project):
    [warning] = listen(noise="hiss.wav", snr="20,10", min_pass_rate="snr=20:1").summary.warnings
    assert "1 of 2 calls" in warning


def test_a_condition_is_refused_with_text_only_unless_it_is_in_the_config_file(project):
    with pytest.raises(BadlineError, match="--snr: this does nothing with --text-only"):
        text_run(project, lambda heard: "hi", "[a]", snr=5)
    (project / "badline.yaml").write_text("snr: 5\n")
    assert text_run(project, lambda heard: "hi", "[a]", config="badline.yaml", seed=3).passed


@pytest.mark.parametrize(
    ("control", "cause"), [("transfer", "logic"), ("hours", "flaky"), (None, "flaky"), ("balance", "flaky")]
)
def test_the_cause_is_logic_only_if_the_control_has_the_same_fault(project, control, cause):
    intents = iter(["transfer", control])
    finished = run("suite.csv", lambda text: {"text": "Fine.", "intent": next(intents)}, text_only=True)
    assert [(result.outcome, result.cause) for result in finished.failures] == [("wrong", cause)]
