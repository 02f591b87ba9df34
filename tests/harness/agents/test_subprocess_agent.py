import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from badline.audio.sound import Sound
from badline.audio.support.errors import BadlineError
from badline.harness.agents.protocol import AgentCrash, AgentSilent, CallerInput

pytestmark = pytest.mark.slow

UNRULY = """\
import os, re, signal, sys, time

def reply(text):
    exec(text)
    return str(os.getpid())
"""


@pytest.mark.parametrize("spec", ["bot.py:reply", "bot:reply", "app/main.py:reply", "pkg/main.py:reply", "json.py:f.f"])
def test_agents_import_as_they_would_when_run(write, connect, converse, spec):
    write("bot.py", "def reply(text): return text.upper()")
    write("app/sibling.py", "from bot import reply")
    write("app/main.py", "from sibling import reply")
    write("pkg/__init__.py", "")
    write("pkg/sibling.py", "from bot import reply")
    write("pkg/main.py", "from .sibling import reply")
    write("json.py", "class f: f = str.upper")
    assert [reply.text for reply in converse(connect(spec), "café", CallerInput(keys="1#"))] == ["CAFÉ", "1#"]


def test_each_call_has_its_own_instance_on_one_event_loop(write, connect, converse):
    source = """
        import asyncio
        loops = set()
        class Bot:
            turns = 0
            async def __call__(self, text):
                self.turns += 1
                loops.add(asyncio.get_running_loop())
                return f"{self.turns} {len(loops)}"
    """
    write("bot.py", source)
    agent = connect("bot.py:Bot")
    for _ in range(2):
        assert [reply.text for reply in converse(agent, "a", "b")] == ["1 1", "2 1"]


@pytest.mark.parametrize(
    ("code", "fault", "message", "replaced"),
    [
        ("{}['amount']", AgentCrash, r"KeyError: 'amount' \(bot.py, line 4\)", False),
        ("sys.exit(3)", AgentCrash, "SystemExit: 3", False),
        ("input()", AgentCrash, "EOFError", False),
        ("os._exit(0)", AgentCrash, "exited with status 0", True),
        ("os.kill(os.getpid(), signal.SIGSEGV)", AgentCrash, "Segmentation fault", True),
        ("time.sleep(600) if os.fork() == 0 else os._exit(4)", AgentCrash, "status 4", True),
        ("while True: pass", AgentSilent, "no answer in 2 s", True),
        ("time.sleep(600)", AgentSilent, "no answer in 2 s", True),
    ],
)
def test_a_fault_ends_one_call_only(write, connect, converse, code, fault, message, replaced):
    write("bot.py", UNRULY)
    agent = connect("bot.py:reply", timeout=2 if fault is AgentSilent else 30)
    before = converse(agent, "pass")
    with pytest.raises(fault, match=message):
        converse(agent, code)
    assert (converse(agent, "pass") != before) == replaced


def test_calls_in_progress_outlive_anothers_crash(write, connect, converse):
    write("bot.py", UNRULY)
    agent = connect("bot.py:reply")
    with ThreadPoolExecutor(1) as finished_thread:
        bystander = finished_thread.submit(agent.open_call, "bystander").result()
    before = bystander.answer(CallerInput("pass"))
    with pytest.raises(AgentCrash):
        converse(agent, "os._exit(1)")
    assert bystander.answer(CallerInput("pass")) == before
    agent.close()
    with pytest.raises(ProcessLookupError):
        os.kill(int(before.text), 0)


def test_prints_go_to_standard_error(write, connect, converse, capfd):
    write("bot.py", "print('loading')\n" + UNRULY)
    assert converse(connect("bot.py:reply"), "print('thinking'); os.write(1, b'native')")[0].text.isdigit()
    assert tuple(capfd.readouterr()) == ("", "loading\nthinking\nnative")


def test_importing_is_not_counted_against_a_turn(write, connect, converse):
    write("bot.py", "import time; time.sleep(1.2)\n" + UNRULY)
    agent = connect("bot.py:reply", timeout=1)
    agent.open_call("holds the first worker")
    assert converse(agent, "pass")[0].text.isdigit()


@pytest.mark.parametrize(
    ("source", "spec", "message"),
    [
        ("", "missing.py:reply", "no such file"),
        ("", "missing:reply", "No module named 'missing'"),
        ("def reply(:", "bot.py:reply", r"SyntaxError.*bot.py, line 1"),
        ("\nimport absent", "bot.py:reply", r"'absent' \(bot.py, line 2\)"),
        ("import os; os._exit(5)", "bot.py:reply", "cannot be imported.*status 5"),
        ("def reply(text): ...", "bot.py:replu", 'Did you mean "reply"'),
        ("reply = 3", "bot.py:reply", "Name a function or a class"),
        ("class Bot: ...", "bot.py:Bot", "__call__"),
        ("def reply(samples, rate): ...", "bot.py:reply", "audio:"),
    ],
)
def test_an_agent_that_cannot_load_stops_the_run_at_once(write, connect, source, spec, message):
    write("bot.py", source)
    with pytest.raises(BadlineError, match=message):
        connect(spec)


def test_an_import_that_never_ends_is_the_set_ups_fault(write, connect):
    write("bot.py", "import time; time.sleep(600)")
    with pytest.raises(BadlineError, match="import_timeout"):
        connect("bot.py:reply", import_timeout=0.5)


def test_an_audio_agent_gets_the_samples_and_real_tones(write, connect, converse):
    write("bot.py", "def reply(samples, rate): return {'slots': {'samples': samples[-4000:], 'rate': rate}}")
    agent = connect("audio:bot.py:reply")
    samples = np.linspace(-1, 1, 160_000, dtype=np.float32)
    spoken, keyed = converse(agent, CallerInput(sound=Sound(samples, 16_000)), CallerInput(keys="5#"))
    assert agent.listens
    assert spoken.slots == {"samples": samples[-4000:].tolist(), "rate": 16_000}
    _, five, gap, pound, _ = np.split(np.array(keyed.slots["samples"]), 5)
    assert not gap.any()
    for tone, (low, high) in ((five, (770, 1336)), (pound, (941, 1477))):
        by_hertz = np.abs(np.fft.rfft(tone, keyed.slots["rate"]))
        assert (by_hertz[:1000].argmax(), 1000 + by_hertz[1000:].argmax()) == pytest.approx((low, high), abs=3)
    with pytest.raises(BadlineError, match="text-only"):
        converse(agent, "hello")


@pytest.mark.parametrize(
    "code", ["time.sleep(600)", "re.match('(a+)+$', 'a' * 64 + 'b')"], ids=["asleep", "holding the GIL"]
)
def test_workers_die_with_their_parent(write, code):
    write("bot.py", UNRULY)
    turn = json.dumps(f"print('parent killed'); os.kill(os.getppid(), signal.SIGKILL); {code}")
    source = f"""
        from badline.harness.agents import AgentOptions, open_agent
        from badline.harness.agents.protocol import CallerInput
        print("main ran", flush=True)
        open_agent("bot.py:reply", AgentOptions(timeout=1)).open_call("1").answer(CallerInput({turn}))
    """
    write("main.py", source)
    # The worker shares the standard error pipe, so this returns only when it has gone too.
    finished = subprocess.run([sys.executable, "main.py"], capture_output=True, text=True, timeout=90)
    assert finished.stdout == "main ran\n"
    assert "parent killed" in finished.stderr
    assert "main ran" not in finished.stderr
