import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from badline.audio.sound import Sound
from badline.corpora.readers.yaml_file import load_yaml
from badline.fitness.transcript import ToolCall
from badline.harness.agents.protocol import CallerInput

pytestmark = pytest.mark.slow

SAMPLES = Path(__file__).parents[3] / "samples" / "agents"


def test_function(connect, converse):
    replies = converse(connect(f"{SAMPLES}/function_agent.py:reply"), "My balance?", "I lost it", "Hmm")
    assert [reply.intent for reply in replies] == ["check_balance", "freeze_card", None]


def test_stateful_class(connect, converse):
    agent = connect(f"{SAMPLES}/stateful_agent.py:BillPayer")
    assert converse(agent, "Pay $50.", "Yes.")[1].tool_calls == (ToolCall(name="pay_bill", arguments={"amount": "50"}),)
    converse(agent, "Pay $50.")
    assert converse(agent, "Yes.")[0].tool_calls == ()


def test_audio_function(connect, converse):
    silence = CallerInput(sound=Sound(np.zeros(8000, dtype=np.float32), 8000))
    replies = converse(connect(f"audio:{SAMPLES}/audio_agent.py:reply"), silence, CallerInput(keys="1"))
    assert [reply.intent for reply in replies] == [None, "leave_message"]


def test_http_server(connect, converse):
    with subprocess.Popen(
        [sys.executable, SAMPLES / "http_agent.py", "0"], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            url = server.stdout.readline().split()[-1]
            assert converse(connect(url), "My balance?")[0].intent == "check_balance"
        finally:
            server.kill()


def test_chat_settings(serve, connect, converse):
    asks = {"choices": [{"message": {"tool_calls": [{"function": {"name": "get_balance"}}]}}]}
    server = serve(asks, {"choices": [{"message": {"content": "120 dollars."}}]})
    settings = load_yaml(SAMPLES / "chat" / "badline.yaml")
    spec = settings.pop("agent").replace("http://127.0.0.1:8080", server.url)
    del settings["tool_roles"]  # They are for the judge.
    assert converse(connect(spec, **settings), "My balance?")[0].tool_calls == (ToolCall(name="get_balance"),)
    body = server.requests[-1].body
    assert body["temperature"] == 0
    assert body["tools"][1]["function"]["parameters"]["additionalProperties"] is False
    assert body["messages"][-1]["content"] == '{"dollars": 120.5, "overdrawn": false}'
