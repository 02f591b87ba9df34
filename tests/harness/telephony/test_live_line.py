"""The live line to a scripted agent on a real socket, with real voices and Whisper."""

import base64
import json
import re
import signal
import socket
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import numpy as np
import pytest
import soundfile
import yaml
from badline.audio.g711 import decode_mu_law, encode_mu_law
from badline.audio.sound import Sound
from badline.audio.support.errors import BadlineError
from badline.audio.voices import DEFAULT_VOICES, Voices
from badline.corpora.readers import read_suite
from badline.harness import evolve, keep, load_run, probe, run
from badline.harness.calls.opening import agent_and_recogniser, rules_of
from badline.harness.calls.runner import Runner
from badline.harness.config.settings import load_settings
from badline.harness.jobs.run import plan_run
from badline.harness.llm.client import optional_llm
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

pytestmark = pytest.mark.slow

QUICK = {"phone": {"greeting_wait": 0.4, "end_of_turn": 0.4}, "timeout": 3}
VOICE = DEFAULT_VOICES[1]
VOICES = Voices()
LOUD = 600


def speech(text):
    return VOICES.speak(VOICE, text).resampled(8000).pcm16()


def hum(seconds):
    return (6000 * np.sin(np.arange(int(8000 * seconds)) * 0.3)).astype(np.int16)


class Line:
    """The agent's end of a call. It counts time in the caller's frames, so a busy machine does not change it."""

    def __init__(self, connection):
        self.connection, self.frames, self.keys = connection, [], ""
        connection.recv()
        start = json.loads(connection.recv())
        self.stream, self.call_id = start["streamSid"], start["start"]["callSid"]

    def frame(self):
        while (message := json.loads(self.connection.recv()))["event"] != "media":
            self.keys += message.get("dtmf", {}).get("digit", "")
        self.frames.append(decode_mu_law(np.frombuffer(base64.b64decode(message["media"]["payload"]), np.uint8)))
        return np.std(self.frames[-1]) > LOUD

    def wait(self, seconds):
        for _ in range(round(seconds * 50)):
            self.frame()

    def hear_start(self):
        while not self.frame():
            pass

    def hear_out(self, quiet_frames=20):
        self.hear_start()
        quiet = 0
        while quiet < quiet_frames:
            quiet = 0 if self.frame() else quiet + 1

    def send(self, event, **fields):
        self.connection.send(json.dumps({"event": event, "streamSid": self.stream, **fields}))

    def say(self, pcm):
        self.send("media", media={"payload": base64.b64encode(encode_mu_law(pcm).tobytes()).decode()})

    def report(self, **parts):
        self.send("mark", mark={"name": f"badline:{json.dumps(parts)}"})


class Peer:
    def __init__(self):
        self.script, self.lines = None, []

    def answer(self, connection):
        with suppress(ConnectionClosed):
            self.lines.append(line := Line(connection))
            self.script(line)
            line.wait(600)


@pytest.fixture(scope="module")
def peer():
    peer = Peer()
    with serve(peer.answer, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        peer.address = f"twilio+ws://127.0.0.1:{server.socket.getsockname()[1]}/"
        yield peer


@pytest.fixture(scope="module")
def agent(peer):
    with agent_and_recogniser(peer.address, load_settings(QUICK)) as (opened, _):
        yield opened


def write_suite(folder, *cases):
    (folder / "suite.yaml").write_text(yaml.safe_dump(list(cases)))
    return folder / "suite.yaml"


@pytest.fixture
def call(peer, agent, tmp_path):
    def make(case, script, snr="clean", **options):
        peer.script = script
        job, plan = plan_run({"suite": write_suite(tmp_path, case), "snr": snr, "voice": VOICE, **options})
        return Runner(agent, None, rules_of(job.settings), tmp_path, lambda _: None).call_once(plan.calls[0])

    return make


def replies_with(pcm, **report):
    def script(line):
        line.hear_out()
        if report:
            line.report(**report)
        line.say(pcm)

    return script


def test_it_waits_out_the_greeting_and_judges_what_was_played(call, peer, tmp_path):
    greeting, reply = speech("Welcome to the bank."), speech("Your card is now blocked.")

    def script(line):
        line.say(greeting)
        replies_with(reply)(line)

    result = call({"say": "Block it.", "reply_contains": "card is now blocked"}, script, snr=25, noise="rain")
    assert result.outcome == "pass"
    timeline, (lanes, rate) = (
        result.phone.timeline,
        soundfile.read(tmp_path / result.phone.audio_filepath, dtype="int16"),
    )
    assert timeline.caller[0].start > timeline.agent[0].end + 0.4
    assert (rate, lanes.shape[1]) == (8000, 2)
    heard = np.concatenate(peer.lines[-1].frames)
    assert np.abs(heard[:8000].astype(int) - lanes[:8000, 0]).max() < 40  # Only mu-law lies between them.
    levels = [20 * np.log10(np.std(frames) / 32768) for frames in (heard[:4000], heard[-4000:])]
    assert levels == pytest.approx([-51, -51], abs=6)  # The noise runs before the line and after it.


def test_the_agent_is_heard_in_the_language_of_the_case(call, agent, monkeypatch):
    german = SimpleNamespace(name="german", transcribe=lambda sound: "Die Karte ist gesperrt.")
    monkeypatch.setattr(agent.recogniser, "in_language", {"de": german}.get)
    case = {"say": "Hallo.", "language": "de", "voice": VOICE, "reply_contains": "gesperrt"}
    result = call(case, replies_with(speech("Your card is now blocked.")))
    assert (result.reply, result.phone.recogniser) == ("Die Karte ist gesperrt.", "german")


def test_a_slow_reply_is_timed_and_marked(call):
    def script(line):
        line.hear_out(quiet_frames=50)
        line.say(hum(0.4))

    result = call({"say": "Hello.", "max_latency_ms": 500}, script)
    assert (result.outcome, result.fault) == ("unmet", "slow reply")
    timing = result.turns[0].timing
    assert timing.latency_ms > 700
    assert result.phone.failure == pytest.approx((timing.said[1], timing.reply[0]), abs=0.002)


@pytest.mark.parametrize(("yields", "fault"), [(True, ""), (False, "slow to yield")])
def test_barging_in(call, yields, fault):
    def script(line):
        line.say(hum(2.5))
        line.hear_start()
        if yields:
            line.send("clear")
        line.wait(1.2 if yields else 2.8)
        line.say(hum(0.4))

    result = call({"say": "Hello.", "barge_in": 0.5, "max_yield_ms": 900}, script)
    assert result.fault == fault
    timing = result.turns[0].timing
    assert (timing.interrupted_by, timing.yield_ms is not None, timing.talked_on_ms is None) == (None, yields, yields)


def test_a_reply_queued_behind_the_greeting_is_no_silence(call):
    result = call({"say": "Hello.", "barge_in": 0.3, "max_yield_ms": 900}, lambda line: line.say(hum(2.6)))
    assert result.fault == "slow to yield"


def test_a_late_greeting_and_a_lost_goodbye_are_pointed_out(call):
    def script(line):
        line.hear_start()
        line.say(hum(3))
        line.wait(1)
        line.connection.close()

    lost, late = call({"say": "Hello there.", "hangs_up": True}, script).phone.warnings
    assert "before its last words were played" in lost
    assert "greeting_wait" in late


def test_a_barge_in_that_overlaps_nothing_proves_nothing(call):
    result = call({"say": "Hello.", "barge_in": 1, "max_yield_ms": 900}, replies_with(hum(0.4)))
    assert result.outcome == "inconclusive"


@pytest.mark.parametrize(("stops", "fault"), [(True, "stopped for backchannel"), (False, "")])
def test_a_backchannel(call, stops, fault):
    def script(line):
        replies_with(hum(3.2))(line)
        line.hear_start()
        if stops:
            line.send("clear")

    result = call({"turns": ["Hello.", {"say": "Mm-hmm.", "backchannel": 1, "keeps_talking": True}]}, script)
    assert result.fault == fault
    assert [said.kind for said in result.phone.timeline.caller] == ["speech", "backchannel"]


def test_an_agent_that_stops_for_its_own_echo(call):
    def script(line):
        line.say(hum(2))
        line.hear_start()
        line.send("clear")
        line.wait(0.4)
        replies_with(hum(0.4))(line)

    assert call({"say": "Hello.", "echo": 10, "keeps_talking": True}, script).fault == "stopped for echo"


def test_cutting_the_caller_off_in_a_number(call):
    def script(line):
        replies_with(hum(0.4))(line)
        replies_with(hum(0.4))(line)

    result = call({"say": "It's 471903.", "lets_caller_finish": True}, script, number_pause=1200)
    assert result.reason == "the agent cut the caller off mid-number"


def test_keys_are_spaced_as_the_case_says(call):
    frames_at = {}

    def script(line):
        while not line.keys.endswith("#"):
            line.frame()
            frames_at.setdefault(line.keys, len(line.frames))
        line.wait(0.2)
        line.say(hum(0.4))

    result = call({"keys": "11#", "key_hold_ms": 50, "key_gap_ms": 310}, script)
    assert (frames_at["11"] - frames_at["1"], frames_at["11#"] - frames_at["11"]) == (18, 18)
    (said,) = result.phone.timeline.caller
    assert said.end - said.start == pytest.approx(0.77)


def test_it_repeats_when_asked_and_answers_with_keys(call, peer):
    again, ask = speech("Please say that again."), speech("Enter your account number.")

    def script(line):
        replies_with(again)(line)
        replies_with(ask)(line)
        while not line.keys.endswith("#"):
            line.frame()
        line.report(tool_calls=[{"name": "verify", "arguments": {"digits": line.keys[:-1]}}])
        line.wait(0.2)
        line.say(hum(0.4))

    answers = [{"when": "account number", "keys": "004#"}]
    result = call(
        {"say": "Hello.", "repeat_when_asked": 1, "answers": answers, "tool_calls": "verify(digits=004)"}, script
    )
    assert [turn.line for turn in result.turns] == ["turn1", "turn1-again1", "answer1"]
    assert result.outcome == "pass"


@pytest.mark.parametrize(("ending", "outcome"), [("Thank you.", "pass"), ("What is your shoe size?", "inconclusive")])
def test_a_caller_who_makes_up_its_words_hears_the_greeting_and_the_replies(call, peer, agent, parrot, ending, outcome):
    greeting, again, last = map(speech, ("Please say banana.", "Now please say window.", ending))

    def script(line):
        line.say(greeting)
        replies_with(again)(line)
        replies_with(last)(line)

    result = call({"say": "Hello.", "reply_contains": "thank you"}, script)
    assert [turn.text for turn in result.turns] == ["My word is banana.", "My word is window."]
    assert (result.outcome, "could not answer" in result.reason) == (outcome, outcome != "pass")
    played = Sound.from_pcm16(np.concatenate(peer.lines[-1].frames), 8000)
    assert re.search("banana.*window", agent.recogniser.transcribe(played).lower())


def test_a_model_plays_a_goal_and_judges_the_greeting(peer, agent, scripted_llm, tmp_path):
    greeting, question, done = map(speech, ("This call is recorded.", "What is your zip code?", "Goodbye."))

    def script(line):
        line.say(greeting)
        replies_with(question)(line)
        replies_with(done)(line)

    answers = {"quote": "call is recorded", "statement": "true"}, {"quote": "", "statement": "false"}
    options = {"llm": scripted_llm({"say": "My bill, please."}, {"say": "Try 94110."}, *answers).url}
    case = {"goal": "Ask for your bill.", "facts": {"zip code": "94110"}, "criteria": "The agent warns of recording."}
    peer.script = script
    job, plan = plan_run({"suite": write_suite(tmp_path, case), "snr": "clean", "voice": VOICE, **options})
    with optional_llm(job.settings) as llm:
        runner = Runner(agent, None, rules_of(job.settings), tmp_path, lambda _: None, llm=llm)
        result = runner.call_once(plan.calls[0])
    assert [turn.text for turn in result.turns] == ["My bill, please.", "Try 9 4 1 1 0."]
    assert [(one.met, one.turn) for one in result.criteria] == [(True, 0)]


def test_our_mishearing_is_not_the_agents_failure(call):
    script = replies_with(speech("Thank you, Mister Smith."), text="Thank you, Mister Smythe.")
    result = call({"say": "Hello.", "reply_contains": "Smythe"}, script)
    assert (result.outcome, result.judged) == ("inconclusive", False)
    assert result.turns[0].reported_reply == "Thank you, Mister Smythe."


def hangs_up_after(pcm):
    def script(line):
        replies_with(pcm)(line)
        line.wait(len(pcm) / 8000 + 0.1)
        line.connection.close()

    return script


@pytest.mark.parametrize(
    ("sound", "outcome", "words"),
    [(np.random.default_rng(0).normal(0, 3000, 8000), "unmet", "static"), (np.zeros(8000), "silent", "only silence")],
)
def test_the_right_report_does_not_pass_for_the_wrong_sound(call, sound, outcome, words):
    script = replies_with(sound.astype(np.int16), text="Your balance is low.", intent="balance")
    result = call({"say": "Hello.", "intent": "balance"}, script)
    assert result.outcome == outcome
    assert f'reports "Your balance is low.", but played {words}' in result.reason


@pytest.mark.parametrize(
    ("case", "script", "outcome", "fault"),
    [
        ({}, lambda line: None, "silent", "silent"),
        ({}, lambda line: line.say(hum(6)), "unmet", "endless talk"),
        ({}, lambda line: (line.hear_start(), line.connection.socket.shutdown(socket.SHUT_RDWR)), "crash", "crash"),
        ({}, lambda line: line.connection.send("{not json"), "crash", "crash"),
        ({}, lambda line: (line.hear_out(), line.connection.close()), "crash", "hang-up"),
        ({}, replies_with(hum(0.4), intent=["a list"]), "crash", "crash"),
        ({}, replies_with(hum(0.4), intent="transfer"), "wrong", "intent transfer"),
        ({"hangs_up": True}, hangs_up_after(hum(0.4)), "pass", ""),
        ({"hangs_up": False}, hangs_up_after(hum(0.4)), "unmet", "hang-up"),
        ({"hangs_up": True}, replies_with(hum(0.4)), "unmet", "no hang-up"),
    ],
)
def test_faults_end_in_the_right_outcome(call, case, script, outcome, fault):
    result = call({"say": "Hello.", **(case or {"intent": "balance"})}, script)
    assert (result.outcome, result.fault) == (outcome, fault)
    assert (result.phone.failure is None) == (outcome == "pass")
    assert result.phone.timeline.seconds < 7


def test_a_failure_while_the_machine_stalls_is_not_the_agents(call, agent):
    def script(line):
        line.hear_start()
        agent.line_process._process.send_signal(signal.SIGSTOP)
        time.sleep(0.5)
        agent.line_process._process.send_signal(signal.SIGCONT)
        line.wait(1)
        line.report(intent="transfer")
        line.say(hum(0.4))

    result = call({"say": "Hello.", "intent": "balance"}, script)
    assert result.outcome == "error"
    assert "did not keep time" in result.reason


def test_an_agent_that_gives_up_on_our_slow_recogniser_is_not_blamed(call, agent, monkeypatch):
    def script(line):
        replies_with(hum(0.4))(line)
        line.wait(6.5)
        line.connection.close()
        hung_up.set()

    hung_up = threading.Event()
    monkeypatch.setattr(agent.recogniser, "transcribe", lambda _: hung_up.wait(30) and "Go on.")
    result = call({"turns": ["Hello.", "Bye."], "repeat_when_asked": 1, "max_latency_ms": 5000}, script)
    assert (result.outcome, "the caller took" in result.reason) == ("error", True)


def test_ctrl_c_hangs_up_and_dials_no_more(peer, tmp_path):
    peer.script, calls_before = (
        lambda line: signal.pthread_kill(threading.main_thread().ident, signal.SIGINT),
        len(peer.lines),
    )
    suite = write_suite(tmp_path, *({"keys": key, "intent": "balance"} for key in "12"))
    with pytest.raises(KeyboardInterrupt):
        run(suite, peer.address, tmp_path / "run", snr="clean", concurrency=1, timeout=60)
    assert len(peer.lines) == calls_before + 1
    assert load_run(tmp_path / "run").results == []


def test_a_dry_run_checks_the_address(tmp_path):
    with pytest.raises(BadlineError, match="99999"):
        plan_run({"suite": "bundled:demo", "agent": "audiosocket://127.0.0.1:99999"})


@contextmanager
def report_server(reports):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            found = reports.get(self.path.rpartition("/")[2])
            self.send_response(200 if found else 404)
            self.end_headers()
            self.wfile.write(json.dumps(found).encode())

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/calls/{{call_id}}"
        finally:
            server.shutdown()


def test_a_run_is_gated_kept_and_replayed(peer, tmp_path):
    reports = {}

    def script(line):
        line.hear_out()
        reports[line.call_id] = [{"intent": "transfer", "heard": "Hello."}]
        line.say(hum(0.4))

    peer.script = script
    suite = write_suite(tmp_path, {"say": "Hello.", "intent": "balance"})
    with report_server(reports) as url:
        options = QUICK | {"phone": QUICK["phone"] | {"report_url": url}}
        first = run(suite, peer.address, tmp_path / "run", snr=30, noise="rain", max_latency=50, **options)
        keep(first.folder, tmp_path / "kept")
        second = run(tmp_path / "kept", peer.address, tmp_path / "again", **options)
    (failure,), (replayed,) = load_run(first.folder).failures, second.failures
    assert (failure.fault, failure.cause) == ("intent transfer", "logic")
    assert replayed.sha256 == failure.sha256
    assert [(check.scope, check.held) for check in first.summary.gate if check.measure == "max_latency"] == [
        ("p95", False)
    ]
    assert first.summary.phone.turn_taking.latency.count == 1


def test_a_search_calls_by_phone(peer, tmp_path):
    peer.script = replies_with(hum(0.4), intent="balance")
    suite = write_suite(tmp_path, {"say": "Hello.", "intent": "balance"})
    found = evolve(suite, peer.address, tmp_path / "run", budget=2, snr="28:30", effects="none", noise="rain", **QUICK)
    assert [bool(result.phone) for result in found.results] == [True, True]


def test_the_limits_on_calls_hold(tmp_path):
    starts, in_progress, most = [], [], []

    def reply(heard):
        starts.append(time.monotonic())
        in_progress.append(heard)
        most.append(len(in_progress))
        time.sleep(0.3)
        in_progress.remove(heard)
        return "Okay."

    suite = write_suite(tmp_path, *(f"Prompt {number}." for number in range(6)))
    run(suite, reply, tmp_path / "three", text_only=True, concurrency=3, workers=8)
    assert 1 < max(most) <= 3
    starts.clear()
    before = time.monotonic()
    run(suite, reply, tmp_path / "slow", text_only=True, concurrency=6, calls_per_minute=300)
    assert all(start - before >= 0.2 * number for number, start in enumerate(sorted(starts)))


def test_an_agent_that_cannot_be_reached_stops_the_run(tmp_path):
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        with pytest.raises(BadlineError, match="Could not reach the agent"):
            run(
                write_suite(tmp_path, {"keys": "1", "intent": "x"}),
                f"twilio+ws://127.0.0.1:{bound.getsockname()[1]}",
                tmp_path / "run",
            )


def test_a_refusal_after_the_first_call_is_a_crash_and_the_run_goes_on(tmp_path):
    server = socket.create_server(("127.0.0.1", 0))
    address = f"audiosocket://127.0.0.1:{server.getsockname()[1]}"

    def answer_once():
        with server:
            connection, _ = server.accept()
        with connection:
            connection.recv(4096)

    threading.Thread(target=answer_once, daemon=True).start()
    suite = write_suite(tmp_path, *({"keys": key, "intent": "balance"} for key in "123"))
    finished = run(suite, address, tmp_path / "run", snr="clean", concurrency=1, **QUICK)
    later = [result for result in finished.results if not result.control][1:]
    assert [(result.outcome, "did not take the call" in result.reason) for result in later] == [("crash", True)] * 2


def test_timing_cannot_be_asked_of_a_text_agent(tmp_path):
    with pytest.raises(BadlineError, match="expects hangs_up, which only a phone line shows"):
        run(write_suite(tmp_path, {"say": "Bye.", "hangs_up": False}), "demo-menu", tmp_path / "run")


def test_a_changed_recogniser_is_noticed_at_a_resume(peer, tmp_path):
    peer.script = replies_with(hum(0.3), intent="balance")
    suite = write_suite(tmp_path, {"text": "My balance.", "intent": "balance"})
    options = {"suite": suite, "agent": peer.address, "out": tmp_path / "out", "snr": "clean", **QUICK}
    run(**options)
    with pytest.raises(BadlineError, match="the option asr has changed"):
        run(asr="whisper:base@30", resume=True, **options)
    assert run(resume=True, **options).passed


def test_a_spoken_claim_is_held_to_the_tools_that_were_reported(call):
    case, paid = {"say": "Pay it.", "tool_calls": "pay_bill(amount=50)"}, speech("I have paid forty dollars.")
    result = call(case, replies_with(paid, tool_calls=[{"name": "pay_bill", "arguments": {"amount": 50}}]))
    assert (result.outcome, result.fault) == ("wrong", "false claim")


def test_a_whole_call_through_a_menu_a_hold_and_a_read_back(call, peer):
    menu, hold = speech("For outages, press 1. To pay a bill, press 2."), speech("One moment, please.")
    read_back, done = speech("You want to pay $40. Is that right?"), speech("That is paid. Goodbye.")

    def script(line):
        line.say(menu)
        while not line.keys:
            line.frame()
        line.wait(0.3)
        line.say(np.concatenate([hold, np.zeros(2 * 8000, np.int16), read_back]))
        replies_with(done, tool_calls=[{"name": "pay_bill", "arguments": {"amount": 40}}])(line)
        line.wait(len(done) / 8000 + 0.1)
        line.connection.close()

    expect = {"tool_calls": ["pay_bill(amount=40)"], "hangs_up": True}
    case = {"text": "I'd like to pay my bill.", "facts": {"amount": "$40"}, "habit": "terse", "expect": expect}
    result = call(case, script)
    assert (result.outcome, result.reason) == ("pass", "")
    assert [turn.keys or turn.text for turn in result.turns] == ["2", "Yes."]
    assert re.search("moment.*40", result.turns[0].reply)


def test_a_probe_calls_by_phone(peer, tmp_path):
    replies = speech("How many nights?"), speech("You are booked. Goodbye.")

    def script(line):
        for reply in replies:
            line.hear_out()
            line.say(reply)
        line.wait(len(reply) / 8000 + 0.1)
        line.connection.close()

    peer.script = script
    found = probe(peer.address, write_suite(tmp_path, {"say": "A room."}), tmp_path / "out", budget=2, **QUICK)
    assert [[turn.text for turn in result.turns] for result in found.results if result.phone] == [["A room.", "2."]] * 2
    (case,) = read_suite(found.folder / "suite.yaml")
    assert (case.facts, case.ending) == ({"nights": "2"}, "accepted")
