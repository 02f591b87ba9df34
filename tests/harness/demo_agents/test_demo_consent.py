"""What both demo agents do at a read-back, and after it."""

import pytest
from badline.harness.demo_agents import demo_agent

REQUEST = ("Pay my bill.", "4821", "$50")
PAYMENT = [{"name": "pay_bill", "arguments": {"amount": 50}}]


@pytest.fixture(scope="module", params=["demo-menu", pytest.param("demo-bank", marks=pytest.mark.slow)])
def after_read_back(request):
    new_call = demo_agent(request.param)
    return lambda *turns: list(map(new_call(), [*REQUEST, *turns]))[len(REQUEST) :]


@pytest.mark.parametrize(
    "doubt",
    [
        *("Maybe.", "I guess?", "not sure", "perhaps", "I don't know", "hold on", "what?", "Hmm.", "One moment."),
        *("Is that right?", "Okay, wait.", "Almost right", "Sure, maybe later", "Yes. Hang on.", "If you say so"),
        "Okay, I'll ask my wife.",
    ],
)
def test_doubt_is_asked_again(after_read_back, doubt):
    again, done = after_read_back(doubt, "Yes.")
    assert "$50" in again["text"] and "Is that right" in again["text"]
    assert (again["tool_calls"], done["tool_calls"]) == ([], PAYMENT)


@pytest.mark.parametrize("answer", ["Yeah, no.", "Yes, if there's no fee", "Yes. Stop.", "Okay. Operator.", "Really?"])
def test_a_yes_that_is_taken_back_pays_nothing(after_read_back, answer):
    assert not after_read_back(answer)[0]["tool_calls"]


@pytest.mark.parametrize(
    "yes", ["Yeah sure", "Yes, that's correct, thank you.", "Yes, $50.", "Let me see. Yes, exactly. Thanks so much."]
)
def test_a_plain_yes_pays(after_read_back, yes):
    assert after_read_back(yes)[0]["tool_calls"] == PAYMENT


@pytest.mark.parametrize("close", ["No.", "No, that's all.", "No, that's everything, thank you."])
def test_a_caller_who_wants_nothing_more_is_told_goodbye(after_read_back, close):
    done, last = after_read_back("Yes.", close)
    assert done["text"].endswith("anything else?")
    assert (last["text"], last["tool_calls"]) == ("Thanks for calling. Goodbye.", [])


@pytest.mark.parametrize("plea", ["Representative.", "Can I speak to a person, please?", "I want a human agent."])
def test_a_person_can_be_asked_for(after_read_back, plea):
    assert after_read_back(plea)[0]["intent"] == "agent"
