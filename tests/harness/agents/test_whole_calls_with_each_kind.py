"""One case with facts is the same call to every kind of agent that takes text."""

import json
from pathlib import Path

import pytest
from badline.harness import run

pytestmark = pytest.mark.slow

BOT = """
def reply(text):
    if "bill" in text:
        return {"text": "How much would you like to pay?", "tool_calls": []}
    if "$" in text:
        return {"text": "Please key in your PIN, then press pound.", "tool_calls": []}
    if text == "0258#":
        return {"text": "Your payment went through. Anything else?", "tool_calls": ["pay_bill"]}
    return {"text": "Goodbye.", "tool_calls": []}

class Bot:
    def __call__(self, text):
        return reply(text)
"""
CHAT = """
chat:
  tools:
    pay_bill:
      parameters: {type: object, properties: {pin: {type: string}}}
      fixtures:
        - {when: {pin: "0258"}, returns: {paid: "true"}}
        - {returns: {error: declined}}
"""


@pytest.mark.parametrize("kind", ["function", "class", "http", "chat"])
def test_the_call_completes(kind, tmp_path, monkeypatch, serve, scripted_llm):
    monkeypatch.chdir(tmp_path)
    Path("suite.csv").write_text("text,fact.pin,fact.amount,habit,tool_calls\nPay my bill.,0258,$85.20,terse,pay_bill")
    Path("bot.py").write_text(BOT)
    Path("badline.yaml").write_text(CHAT if kind == "chat" else "")
    exec(BOT, bot := {})

    def model(request):
        last = request["messages"][-1]
        if last["role"] == "tool":
            return bot["reply"]("0258#")["text"] if json.loads(last["content"]).get("paid") else "That was declined."
        is_keyed = last["content"].endswith("#")
        return [("pay_bill", {"pin": last["content"][:-1]})] if is_keyed else bot["reply"](last["content"])["text"]

    agent = {
        "function": lambda: "bot.py:reply",
        "class": lambda: "bot.py:Bot",
        "http": lambda: serve(lambda handler: handler.respond(200, bot["reply"](handler.body["text"]))).url,
        "chat": lambda: f"chat+{scripted_llm(model).url}",
    }[kind]()
    (result,) = run("suite.csv", agent, "run", config="badline.yaml", text_only=True, workers=1).results
    assert result.outcome == "pass"
    assert [turn.keys or turn.text for turn in result.turns] == ["Pay my bill.", "$85.20.", "0258#", "No, that's all."]
