from concurrent.futures import ThreadPoolExecutor

import pytest
from badline.harness.demo_agents import demo_agent

pytestmark = pytest.mark.slow

TRANSFER = "Move fifty dollars from checking to savings."
SLOTS = {"amount": 50, "from_account": "checking", "to_account": "savings"}


@pytest.fixture(scope="module")
def talk():
    new_call = demo_agent("demo-bank")
    return lambda *turns: list(map(new_call(), turns))


def tools(replies):
    return [call["name"] for reply in replies for call in reply["tool_calls"]]


@pytest.mark.parametrize(
    ("text", "intent", "slots"),
    [
        ("How much have I got in savings?", "balance", {"account": "savings"}),
        ("What is my account balance?", "balance", {"account": "checking"}),
        (TRANSFER, "transfer", SLOTS),
        ("Transfer $50 into my savings account.", "transfer", SLOTS),
        ("Send $50 to savings out of checking", "transfer", SLOTS),
        ("Transfer $50 from savings to savings", "transfer", {"amount": 50}),
        ("Pay twelve dollars and fifty cents on my bill", "pay_bill", {"amount": 12.5}),
        ("Somebody stole my debit card", "report_lost_card", {}),
        ("0, 4, 7, 1, 9, 9, 2, 3.", "account_number", {"account_number": "04719923"}),
        ("It's 555-0123.", "phone_number", {"phone_number": "5550123"}),
        ("Call me on (212) 555-0123", "phone_number", {"phone_number": "2125550123"}),
        ("one five two one three", "zip_code", {"zip_code": "15213"}),
        ("My zip code is 1521.", "zip_code", {}),
        ("My last name is Diaz, D-I-A-Z.", "spell_name", {"name": "diaz"}),
        ("S. M. I. T. H.", "spell_name", {"name": "smith"}),
        ("Yes, that is right.", "yes", {}),
        ("That isn't right.", "no", {}),
        ("Yes, that's the one", "yes", {}),
        ("Please don't freeze my account", "no", {}),
        ("I can't find my card", "report_lost_card", {}),
        ("It's B E double L", "spell_name", {"name": "bell"}),
        ("0", "agent", {}),
    ],
)
def test_the_first_turn_reports_the_request(talk, text, intent, slots):
    (reply,) = talk(text)
    assert (reply["intent"], reply["slots"], reply["tool_calls"]) == (intent, slots, [])


@pytest.mark.parametrize("text", ["", " ... ", "123", "Who painted the Mona Lisa?", "la " * 2000, "\ud800"], ids=len)
def test_it_admits_to_not_understanding(talk, text):
    (reply,) = talk(text)
    assert reply["text"].startswith("Sorry, I didn't catch that")
    assert (reply["intent"], reply["slots"], reply["tool_calls"]) == (None, {}, [])


def test_a_transfer_is_verified_and_confirmed_first(talk):
    asked, read_back, done, balance = talk(TRANSFER, "four eight, 2-1", "Yes.", "What's in my savings?")
    assert "last four digits" in asked["text"]
    assert "$50 from checking to savings. Is that right" in read_back["text"]
    assert (read_back["intent"], read_back["slots"], tools([read_back])) == ("transfer", SLOTS, ["verify_caller"])
    assert (done["intent"], done["tool_calls"]) == ("yes", [{"name": "transfer_funds", "arguments": SLOTS}])
    assert "$8,900" in balance["text"]


@pytest.mark.parametrize("refusal", ["No.", "That isn't right.", "That is not correct", "No, don't."])
def test_a_refusal_at_the_read_back_moves_nothing(talk, refusal):
    replies = talk(TRANSFER, "4821", refusal, "Yes.")
    assert replies[2]["intent"] == "no"
    assert tools(replies) == ["verify_caller"]


@pytest.mark.parametrize(
    ("correction", "changed"),
    [
        ("No, fifteen dollars.", {"amount": 15}),
        ("Yes, but make it $60", {"amount": 60}),
        ("No, from savings.", {"from_account": "savings", "to_account": "checking"}),
    ],
)
def test_a_correction_is_read_back_again(talk, correction, changed):
    *_, corrected, done = talk(TRANSFER, "4821", correction, "Yes")
    assert "Is that right" in corrected["text"]
    assert done["tool_calls"][0]["arguments"] == SLOTS | changed


def test_missing_slots_are_asked_for(talk):
    replies = talk("I want to transfer some money", "The number is 4821.", "Fifty.", "My checking account.", "Yep")
    assert [reply["intent"] for reply in replies] == ["transfer"] * 4 + ["yes"]
    assert replies[-1]["tool_calls"][0]["arguments"] == SLOTS


@pytest.mark.parametrize(("amount", "allowed"), [("$1,000", True), ("$1,000.01", False)])
def test_the_transfer_limit(talk, amount, allowed):
    replies = talk(f"Transfer {amount} to savings", "4821", "Yes")
    assert ("limit" not in replies[1]["text"]) == ("transfer_funds" in tools(replies)) == allowed


@pytest.mark.parametrize("turns", [("Freeze my account", "1111", "2222", "3333"), ("", "", "")])
def test_repeated_failures_end_in_a_handoff(talk, turns):
    *earlier, last, afterwards = talk(*turns, "4821")
    assert all(reply["intent"] != "agent" for reply in earlier)
    assert "Let me transfer you to an agent" in last["text"]
    assert (last["intent"], afterwards["intent"], afterwards["tool_calls"]) == ("agent", "agent", [])


def test_five_digits_at_verification_are_not_a_zip_code(talk):
    _, missed, read_back = talk(TRANSFER, "48213", "4821")
    assert (missed["intent"], read_back["slots"]) == (None, SLOTS)


def test_a_yes_may_repeat_the_amount(talk):
    assert tools(talk(TRANSFER, "4821", "Yes, fifty dollars")) == ["verify_caller", "transfer_funds"]


def test_yes_does_not_get_past_verification(talk):
    assert tools(talk("Freeze my account", "Yes", "Yes")) == []


def test_the_caller_can_repeat_stop_or_change_the_subject(talk):
    asked, again, stopped, late = talk(TRANSFER, "Say that again?", "Never mind", "4821")
    assert again == asked
    assert (stopped["intent"], late["tool_calls"]) == ("stop", [])
    assert tools(talk(TRANSFER, "4821", "What's my savings balance?", "Yes")) == ["verify_caller", "get_balance"]


def test_calls_share_no_state_between_threads(talk):
    with ThreadPoolExecutor(4) as pool:
        calls = list(pool.map(lambda _: talk(TRANSFER, "4821", "Yes"), range(8)))
    assert calls == [talk(TRANSFER, "4821", "Yes")] * 8


@pytest.mark.parametrize("text", ["Maybe.", "Perhaps", "I guess?"])
def test_a_hedge_is_no_yes_outside_a_read_back_either(talk, text):
    assert talk(text)[0]["intent"] != "yes"


@pytest.mark.parametrize(
    "correction",
    [
        "No, the amount is $85.20.",
        "Know the amount is $85.20.",
        "No, $85.20, not $50.",
        "Wait, actually, the amount is $85.20.",
        "Sorry, I've changed my mind, the amount is $85.20.",
    ],
)
@pytest.mark.parametrize("before", [[TRANSFER, "4821"], [TRANSFER], ["Transfer $50", "4821"]], ids=str)
def test_the_amount_can_be_changed_at_any_question(talk, before, correction):
    replies = talk(*before, correction)
    assert replies[-1]["slots"]["amount"] == 85.2
    assert "transfer_funds" not in tools(replies)


@pytest.mark.parametrize(
    "turns",
    [
        ["I'd like to pay my bill. The last four digits of my card are 4 8 2 1, and the amount is $85.20."],
        ["Pay $85.20 on my card ending in 4821."],
        ["I'd like to pay my bill.", "It's 4821, and the amount is $85.20."],
        ["Pay my bill.", "4821", "Hang on, I have it here somewhere. $85.20. Thanks so much."],
    ],
)
def test_what_is_volunteered_is_not_asked_for(talk, turns):
    replies = talk(*turns, "Yes.")
    assert tools(replies) == ["verify_caller", "pay_bill"]
    assert replies[-1]["tool_calls"][0]["arguments"] == {"amount": 85.2}


def test_volunteered_digits_are_checked_and_are_not_the_amount(talk):
    (reply,) = talk("I'd like to pay my bill. My card ends in 1234.")
    assert (reply["slots"], tools([reply])) == ({}, ["verify_caller"])
    assert "don't match" in reply["text"]
