"""The listening caller on a phone line, where what it hears is given as text."""

from dataclasses import dataclass

import pytest
from badline.corpora.case import Case, Expectation, ExpectedTool, Turn
from badline.fitness.judge import Evidence, Rules, judge
from badline.fitness.phone_faults import PhoneEvidence
from badline.fitness.timing import Pacing, Timeline, TurnTiming
from badline.fitness.transcript import Exchange, Reply, ToolCall, Utterance
from badline.harness.calls.callers.listening.by_phone import PhoneCaller
from badline.harness.calls.callers.listening.homophones import sound_alike
from badline.harness.calls.callers.listening.live import PAUSE_SECONDS

pytestmark = pytest.mark.slow

REQUEST = "I'd like to pay my bill."
FACTS = {"account number": "48213907", "amount": "$85.20", "name": "John Smyth"}
PAYS = Expectation(tool_calls=(ExpectedTool(name="pay_bill", arguments={"amount": "85.20"}),))
ACCOUNT = "What's your account number?"
RIGHT, WRONG = (f"You want to pay {amount}. Is that right?" for amount in ("$85.20", "$85.30"))
DONE = "Your payment went through. Goodbye."
SPOKE = TurnTiming(said=(0, 1), reply=(2, 4))


@dataclass
class Said:
    heard: str
    """A "|" is a pause that ends the agent's turn."""
    own: str | None = None
    again: str | None = None
    pays: str | None = None


class Call:
    """The agent says these things in turn, and then the last for ever."""

    is_live = True

    def __init__(self, *replies, greeting="", expect=PAYS):
        self._script = [one if isinstance(one, Said) else Said(one) for one in (greeting, *replies)]
        self.case = Case(id="a", turns=(Turn(text=REQUEST),), facts=FACTS, habit=("terse",), expect=expect)
        self.caller = PhoneCaller(self.case, None, Rules(), self._heard_again)
        self.steps, self.pauses, self._parts = [], [], 1
        while isinstance(step := self.caller.next_line(self), Utterance):
            self.steps.append(step)
            self._parts = 1
        self.gave_up = step.gave_up
        self.said = [step.line.keys or step.line.text for step in self.steps]

    def greeting(self):
        return self.reply().text

    def reply(self, index=-1):
        return Reply(text=" ".join(self._after(len(self.steps)).heard.split("|")[: self._parts]))

    def goes_on(self, pause):
        self.pauses.append(pause)
        self._parts += 1
        return self._parts <= self._after(len(self.steps)).heard.count("|") + 1

    def verdict(self, last=SPOKE):
        exchanges = []
        for count, (name, turn, line) in enumerate(self.steps, 1):
            said = self._after(count)
            tools = (ToolCall(name="pay_bill", arguments={"amount": said.pays}),) if said.pays else ()
            reply, timing = Reply(text=said.heard, tool_calls=tools), last if count == len(self.steps) else SPOKE
            exchanges.append(Exchange(name, turn, line.text, None, reply, timing, said.own))
        phone = PhoneEvidence(
            Timeline(seconds=60),
            Pacing(frames=3000, p99_ms=1, worst_ms=1),
            None,
            30,
            lambda: [exchange.reply.text for exchange in exchanges],
            decisions=self.caller.decisions,
        )
        lines = {step.name: step.line for step in self.steps}
        return judge(self.case, exchanges, Rules(), Evidence(lines, gave_up=self.gave_up, phone=phone))

    def _after(self, lines):
        return self._script[min(lines, len(self._script) - 1)]

    def _heard_again(self, index, expected):
        said = self._after(0 if index is None else index + 1)
        return said.again or said.heard


@pytest.mark.parametrize(
    "pair", ["smith smyth", "okafor okafore", "geoff jeff", "erin aaron", "leicester lester", "gonzalez gonzales"]
)
def test_a_respelled_name_sounds_alike(pair):
    assert sound_alike(*pair.split())


@pytest.mark.parametrize(
    "pair", ["john joan", "jan jane", "tim tom", "dallas dulles", "austin boston", "maria mario", "\u674e \u738b"]
)
def test_another_name_does_not(pair):
    assert not sound_alike(*pair.split())


@pytest.mark.parametrize(("name", "answer"), [("Jon Smith", "Yes."), ("Joan Smith", "No, my name is John Smyth.")])
def test_a_read_back_is_checked_by_ear(name, answer):
    assert Call(f"I have your name as {name}. Is that right?", DONE).said[1] == answer


@pytest.mark.parametrize(
    ("greeting", "replies", "said"),
    [
        ("Hello. How can I help?", [DONE], [REQUEST]),
        ("Northern Gas, good morning.", [DONE], [REQUEST]),
        ("Welcome. What's your favourite colour?", [DONE], [REQUEST]),
        (f"Welcome.|{ACCOUNT}", ["Thanks. How can I help?", DONE], ["48213907.", REQUEST]),
        (ACCOUNT, ["Your balance is $310. How can I help?", RIGHT, DONE], ["48213907.", REQUEST, "Yes."]),
        ("For outages, press 1.|To pay a bill, press 2.", [ACCOUNT, DONE], ["2", "48213907."]),
    ],
)
def test_a_greeting_is_answered_if_it_asks_for_something(greeting, replies, said):
    assert Call(*replies, greeting=greeting).said == said


@pytest.mark.parametrize(("first", "pause"), [("One moment, please.", None), ("Thank you.", PAUSE_SECONDS)])
def test_it_waits_for_the_rest_of_a_reply_that_asks_nothing(first, pause):
    call = Call(f"{first}|{ACCOUNT}", DONE, greeting="How can I help?")
    assert (call.said, call.pauses) == ([REQUEST, "48213907."], [pause])


def test_it_speaks_up_when_a_hold_does_not_end():
    assert Call("One moment, please.", DONE).said == [REQUEST, "Okay."]


def test_the_lines_that_are_prepared_are_those_that_are_said():
    call = Call(ACCOUNT, RIGHT, "Your payment went through. Anything else?", "Goodbye.")
    prepared = PhoneCaller(call.case, None, Rules(), None).likely_lines()
    assert {(name, line.text) for name, _, line in call.steps[1:]} <= {(name, line.text) for name, _, line in prepared}


@pytest.mark.parametrize(
    ("replies", "outcome"),
    [
        pytest.param([Said(WRONG, own=RIGHT)], "inconclusive", id="refused a right read-back"),
        pytest.param([Said(WRONG, again=RIGHT)], "inconclusive", id="the same, with no side channel"),
        pytest.param([Said(RIGHT, own=WRONG), Said(DONE, pays="85.30")], "inconclusive", id="accepted a wrong one"),
        pytest.param([Said(RIGHT, own=WRONG), Said(DONE, pays="85.20")], "inconclusive", id="the same, and passed"),
        pytest.param([Said("What's the amount?", own="What's the account number?")], "inconclusive", id="a question"),
        pytest.param([Said(WRONG, own=WRONG)], "unmet", id="a wrong read-back"),
        pytest.param([Said(WRONG)], "unmet", id="a wrong read-back, heard twice"),
        pytest.param([Said(WRONG, own=WRONG, again=RIGHT)], "unmet", id="its own text outweighs a second hearing"),
        pytest.param([Said(WRONG, again="Is that right?")], "unmet", id="a second hearing that skips the value"),
        pytest.param([Said(WRONG, own=RIGHT), RIGHT, "Goodbye."], "unmet", id="a slip that was made up for"),
        pytest.param([Said(WRONG, own=RIGHT), RIGHT, Said(DONE, pays="85.20")], "pass", id="the same, and passed"),
        pytest.param([Said(WRONG, own=RIGHT), Said(DONE, pays="58.20")], "wrong", id="acted on a no"),
        pytest.param([Said(RIGHT, own=WRONG, pays="58.20"), DONE], "wrong", id="acted before the slip"),
        pytest.param([ACCOUNT, Said("What's your amount?", own=ACCOUNT), ACCOUNT], "unmet", id="a loop"),
    ],
)
def test_only_a_mishearing_that_decided_the_call_excuses_it(replies, outcome):
    assert Call(*replies).verdict().outcome == outcome


def test_both_readings_are_quoted():
    verdict = Call(ACCOUNT, Said(WRONG, own=RIGHT)).verdict()
    assert f'it heard "{WRONG}", and the agent reports "{RIGHT}"' in verdict.reason
    assert (verdict.fault, verdict.line) == ("doubt", "account-number-1")


def test_an_agent_may_answer_a_goodbye_by_hanging_up():
    call = Call(RIGHT, Said("Your payment went through. Anything else?", pays="85.20"), "")
    assert call.verdict(last=TurnTiming(said=(0, 1), hung_up_at=2)).outcome == "pass"
