"""Small runs built from the models, and a browser to open them in."""

import io
import shutil
from collections import Counter

import numpy as np
import pytest
import soundfile
from badline.audio.recipe import Recipe
from badline.audio.sound import Sound
from badline.corpora.case import Case, Expectation, Turn
from badline.corpora.clips import ClipRecord, sha256
from badline.corpora.stored import CASES_FILE, StoredCase
from badline.fitness.gate import GatedCall, check_gate, scopes_of
from badline.fitness.statistics import pass_rate
from badline.fitness.timing import LineEvent, Pacing, Said, Spurt, Timeline, time_turn
from badline.harness.records.phone_summary import phone_summary
from badline.harness.records.results import PhoneRecord, Result, Summary, TurnResult
from badline.harness.records.run_folder import RESULTS_FILE, SUMMARY_FILE, Run

RATE = 8_000
SECONDS = 3
TONE_HZ = 1_000
QUIET_BROWSER = ["--disable-background-networking", "--disable-component-update", "--no-pings", "--mute-audio"]


class RunBuilder:
    def __init__(self, folder):
        self.folder = folder
        self.cases = {}
        self.results = []
        (folder / "audio").mkdir(parents=True)

    def clip(self):
        """A tone in noise that differs from clip to clip, with the bare tone as its twin."""
        tone = 0.3 * np.sin(2 * np.pi * TONE_HZ * np.arange(RATE * SECONDS) / RATE)
        noise = np.random.default_rng(len(list(self.folder.glob("audio/*")))).normal(0, 0.05, len(tone))
        (noisy, noisy_hash), (clean, clean_hash) = self._store(tone + noise), self._store(tone)
        return ClipRecord(
            audio_filepath=noisy, sha256=noisy_hash, duration=SECONDS, clean_filepath=clean, clean_sha256=clean_hash
        )

    def _store(self, samples):
        content = Sound(samples.astype(np.float32), RATE).wav_bytes()
        relative = f"audio/{sha256(content)[:12]} #.wav"
        (self.folder / relative).write_bytes(content)
        return relative, sha256(content)

    def call(self, case, outcome, snr_db=10, *, noise="cafe", voice="john", tempo=1.0, **fields):
        """With `voice=None`, a call in plain text."""
        text = fields.pop("text", "check my balance")
        expect = Expectation(intent=fields.pop("expected", "balance"))
        self.cases.setdefault(case, Case(id=case, turns=(Turn(text=text, expect=expect),)))
        noise = None if snr_db is None else noise
        recipe = voice and Recipe(voice=voice, noise=noise, snr_db=snr_db, tempo=tempo)
        intent = {"pass": expect.intent, "wrong": "transfer"}.get(outcome)
        first = {"heard": text if voice else None, "reply": "Very well.", "intent": intent}
        first |= {name: fields.pop(name) for name in first if name in fields}
        turns = fields.pop("turns", [TurnResult(line="turn1", text=text, **first)])
        clips = {turn.line: self.clip() for turn in turns if voice and not turn.keys}
        name = f"{case}-{snr_db}"
        defaults = {"id": name, "clip": name, "fault": "intent transfer" if outcome == "wrong" else "", "clips": clips}
        result = Result(case=case, text=text, outcome=outcome, recipe=recipe, turns=turns, **first, **defaults | fields)
        self.results.append(result)
        return result

    def phone_call(self, case, outcome, caller, agent, events=(), *, replies=None, phone=None, **fields):
        """`caller` has (line, kind, start, end), `agent` (start, end) and `events` (kind, at). Each lane is a tone."""
        timeline = Timeline(
            seconds=max(span[-1] for span in (*caller, *agent, *events)) + 1,
            caller=[Said(line=line, kind=kind, start=start, end=end) for line, kind, start, end in caller],
            agent=[Spurt(start=start, end=end) for start, end in agent],
            events=[LineEvent(kind=kind, at=at, detail="".join(detail)) for kind, *detail, at in events],
        )
        self.cases[case.id], lines = case, case.lines
        turns = [
            TurnResult(
                line=said.line,
                text=lines[said.line].text,
                timing=time_turn(timeline, index, has_number=any(map(str.isdigit, lines[said.line].text))),
                **{"reply": "Very well."} | (replies or {}).get(said.line, {}),
            )
            for index, said in enumerate(timeline.turns)
        ]
        relative = f"audio/{case.id}.call.wav"
        (self.folder / relative).write_bytes(recording := self._recording(timeline))
        record = {"call_id": f"CA{len(self.results)}", "audio_filepath": relative, "sha256": sha256(recording)}
        record |= {"timeline": timeline, "pacing": Pacing(frames=500, p99_ms=1.5, worst_ms=3), "recogniser": "ours"}
        clips = {name: self.clip() for name in lines}
        fields |= {"turns": turns, "clips": clips, "phone": PhoneRecord(**record | (phone or {}))}
        return self.call(case.id, outcome, text=case.text, heard=None, **fields)

    def _recording(self, timeline):
        time = np.arange(int(RATE * timeline.seconds)) / RATE
        lanes = [
            0.3 * np.sin(2 * np.pi * TONE_HZ * time) * sum((one.start <= time) & (time < one.end) for one in spans)
            for spans in (timeline.caller, timeline.agent)
        ]
        soundfile.write(wav := io.BytesIO(), np.stack(lanes, axis=1), RATE, "PCM_16", format="WAV")
        return wav.getvalue()

    def finish(self, min_pass_rate=1.0, **fields):
        judged = [result for result in self.results if result.judged]
        gated = [GatedCall(r.outcome, scopes_of(r.snr_label, r.tags)) for r in judged if not r.known_failure]
        gate = check_gate(gated, {"all": min_pass_rate}, {})

        def rate(results):
            return pass_rate((result.case, result.outcome == "pass") for result in results)

        defaults = {
            "verdict": "pass" if gate[0].held else "fail",
            "suite": "suite.csv",
            "agent": "bot.py:reply",
            "recogniser": "whisper:base",
            "seed": 0,
            "started": "2026-01-02T03:04:05+00:00",
            "seconds": 12.0,
            "badline": "0.1.0",
            "gate": gate,
            "overall": rate(judged),
            "fair_only": rate(result for result in judged if result.fair),
            "by_snr": {one.snr_label: rate(r for r in judged if r.snr_label == one.snr_label) for one in judged},
            "outcomes": Counter(result.outcome for result in self.results if not result.control),
            "causes": Counter(result.cause for result in judged if result.cause),
            "wer": None,
            "phone": phone_summary(self.results),
            "controls": sum(result.control for result in self.results),
        }
        summary = Summary(**defaults | fields)
        stored_cases = [StoredCase(case=case) for case in self.cases.values()]
        for name, records in ((SUMMARY_FILE, [summary]), (RESULTS_FILE, self.results), (CASES_FILE, stored_cases)):
            (self.folder / name).write_text("".join(f"{r.model_dump_json()}\n" for r in records), encoding="utf-8")
        return Run(self.folder, summary, self.results, self.cases)


@pytest.fixture
def builder(tmp_path):
    return RunBuilder(tmp_path / "run")


@pytest.fixture
def run(builder):
    """Three faults in four failures, added out of rank order, with a failing control."""
    builder.call("hours", "reprompt", 20, text="when do you open", heard="", noise="street", cause="speech")
    builder.call("balance", "wrong", 5, heard="check my ballots", cause="conditions")
    builder.call("balance", "wrong", 10, heard="send my balance", cause="conditions", fitness=75)
    builder.call("balance", "pass", 20)
    builder.call("card", "wrong", 0, text="block my card", heard="lock my car", fair=False, unfair_reasons=["STOI 0.5"])
    builder.call("hours", "reprompt", None, control=True)
    return builder.finish()


@pytest.fixture
def phone_run(builder):
    """A slow yield, a pass that cuts in, a reply in doubt, and a call in which the machine lost time."""
    barge_in = Turn(text="stop that", barge_in_seconds=0, expect=Expectation(max_yield_ms=500, hangs_up=False))
    turns = (Turn(text="what can you do"), Turn(text="mm-hmm", backchannel_seconds=0.5), barge_in)
    builder.phone_call(
        Case(id="barge", turns=turns, echo_db=20, repeat_when_asked=1, expect=Expectation(max_latency_ms=900)),
        "unmet",
        [
            ("turn1", "speech", 2, 3),
            ("turn1-again1", "speech", 5, 6),
            ("turn2", "backchannel", 7, 7.5),
            ("turn3", "barge_in", 10, 12),
        ],
        [(0.2, 1), (3.4, 4), (6.6, 11.5), (12.8, 18)],
        [("clear", 11.5), ("hang_up", 19)],
        replies={"turn1": {"reply": "Say that again?"}},
        phone={"failure": (10, 11.5), "greeting": "Hello."},
        fault="slow to yield",
        reason="the agent talked over the caller",
    )

    def one_turn(name, text, outcome, reply_at, **fields):
        case = Case(id=name, turns=(Turn(text=text),))
        builder.phone_call(case, outcome, [("turn1", "speech", 1, 3)], [(reply_at, 9)], **fields)

    one_turn("digits", "it is 4719", "pass", 2)
    one_turn("plain", "my balance", "pass", 3.2)
    doubted = {"reply": "Your cart is blocked.", "reported_reply": "Your card is blocked.", "heard": "block it"}
    one_turn("doubt", "block it", "inconclusive", 3.5, replies={"turn1": doubted}, phone={"failure": (3.5, 9)})
    one_turn("late", "hello", "error", 8, phone={"pacing": Pacing(frames=500, p99_ms=300, worst_ms=900)})
    return builder.finish()


@pytest.fixture(scope="module")
def browser(need):
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        return need(False, "needs playwright: pip install playwright")
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    need(chromium, "needs Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET_BROWSER)


@pytest.fixture
def page(browser):
    """Fails the test if the page's script throws."""
    context = browser.new_context()
    page = context.new_page()
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    context.close()
    assert errors == []


@pytest.fixture
def visit(page):
    def open_and_wait(place):
        page.goto(place if isinstance(place, str) else place.as_uri())
        page.wait_for_selector("body[data-ready]")
        return page

    return open_and_wait
