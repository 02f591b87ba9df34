import asyncio
import subprocess
import sys
import threading

import pytest
from badline.harness.agents.protocol import AgentCrash, AgentSilent, CallerInput


def test_an_instance_stays_on_its_own_thread(connect, converse):
    class Bot:
        def __init__(self):
            self.thread, self.heard = threading.current_thread(), []

        def __call__(self, text):
            assert threading.current_thread() is self.thread
            self.heard.append(text)
            return " ".join(self.heard)

    agent = connect(Bot)
    assert agent.name == "Bot"
    assert converse(agent, "a", CallerInput(keys="1"))[-1].text == "a 1"
    assert converse(agent, "b")[-1].text == "b"


def test_a_failing_constructor_is_a_crash(connect):
    class Bot:
        def __init__(self):
            raise TimeoutError("no database")

        def __call__(self, text): ...

    with pytest.raises(AgentCrash, match=r"TimeoutError: no database \(test_thread_agent.py, line \d+\)"):
        connect(Bot).open_call("1")


def test_exiting_is_a_crash_and_spares_the_event_loop(connect, converse):
    async def reply(text):
        if text == "exit":
            sys.exit(2)
        return str(id(asyncio.get_running_loop()))

    agent = connect(reply)
    before = converse(agent, "hello")
    with pytest.raises(AgentCrash, match="SystemExit: 2"):
        converse(agent, "exit")
    assert converse(agent, "hello") == before


def test_a_busy_loop_is_silent_and_is_stopped(connect, converse):
    stopped = threading.Event()

    def reply(text):
        try:
            while text == "spin":
                pass
            return "ok"
        finally:
            stopped.set()

    agent = connect(reply, timeout=1)
    with pytest.raises(AgentSilent):
        converse(agent, "spin")
    assert stopped.wait(30)
    assert converse(agent, "hello")[0].text == "ok"


@pytest.mark.slow
@pytest.mark.parametrize("hang", ["await", "block"])
def test_a_hung_coroutine_does_not_silence_later_calls(connect, converse, hang):
    released = threading.Event()

    async def reply(text):
        if text == "await":
            await asyncio.sleep(600)
        if text == "block":
            released.wait(60)
        return "ok"

    agent = connect(reply, timeout=1)
    with pytest.raises(AgentSilent):
        converse(agent, hang)
    assert converse(agent, "hello")[0].text == "ok"
    released.set()


@pytest.mark.slow
def test_a_hung_agent_does_not_keep_the_process_alive():
    program = """
import time
from badline.harness.agents import AgentOptions, open_agent
from badline.harness.agents.protocol import AgentSilent, CallerInput
try:
    open_agent(lambda text: time.sleep(600), AgentOptions(timeout=0.3)).open_call("1").answer(CallerInput("hi"))
except AgentSilent:
    print("silent")
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True, timeout=90) == "silent\n"
