"""What the LLM caller says for what its model writes."""

import pytest
from badline.audio.recipe import Recipe
from badline.corpora.case import Case, Expectation, Turn
from badline.fitness.rules import Rules
from badline.fitness.transcript import Reply
from badline.harness.calls.callers import caller_for
from badline.harness.calls.callers.protocol import HangUp
from badline.harness.llm.client import BadReply

pytestmark = pytest.mark.slow

GOAL = "Pay your bill."
BILL = {"account number": "48213907", "amount": "$85.20", "date of birth": "1980-01-13", "name": "Ngozi Okafor"}
HOW_MUCH, RIGHT = "How much would you like to pay?", "You want to pay $85.20. Is that right?"


class Writes:
    """A model that writes these lines in turn, and the last one ever after. None is an unusable reply."""

    def __init__(self, *lines):
        self.lines, self.asked = lines, []

    def ask(self, system, user, reply, **options):
        self.asked.append(f"{system}\n{user}")
        if (line := self.lines[min(len(self.asked), len(self.lines)) - 1]) is None:
            raise BadReply("no JSON")
        return reply(say=line)


class Says:
    def __init__(self, is_live):
        self.is_live, self.texts = is_live, []

    def reply(self, index=-1):
        return Reply(text=self.texts[index])


def steps(model, *replies, text="I'd like to pay my bill.", recipe=None, is_live=False, **more):
    case = Case(**{"id": "case", "turns": (Turn(text=text),), "goal": GOAL, "facts": BILL} | more)
    caller, heard = caller_for(case, recipe, Rules(), model), Says(is_live)
    made = [caller.next_line(heard)]
    for reply in replies:
        heard.texts.append(reply)
        made.append(caller.next_line(heard))
    return made


def answer(reply, *drafts, **more):
    return steps(Writes(*drafts), reply, **more)[-1].line


@pytest.mark.parametrize(
    ("reply", "line", "move", "facts"),
    [
        (HOW_MUCH, "Oh, eighty-five dollars and twenty cents, dear.", "answer", ("amount",)),
        ("When were you born?", "On the 13th of January, 1980.", "answer", ("date of birth",)),
        ("What are the last four digits of your account number?", "It ends in 3907.", "answer", ("account number",)),
        ("Who am I speaking with?", "One moment. This is Ngozi Okafor.", "answer", ("name",)),
        ("We can call you at 3 pm or 5 pm. Which is better?", "5 pm, please.", "answer", ()),
        (RIGHT, "Yep, spot on.", "confirm", ()),
        ("You want to pay $85.02. Is that right?", "No, not $85.02, it's $85.20.", "correct", ("amount",)),
        ("Your payment went through. Anything else?", "No, thanks.", "close", ()),
    ],
)
def test_a_line_that_keeps_to_the_facts_is_said_as_written(reply, line, move, facts):
    said = answer(reply, line)
    assert (said.text, said.move, said.facts) == (line, move, facts)


@pytest.mark.parametrize(
    "more",
    [
        "and my PIN is 9931",
        "or make it ninety dollars",
        "on March 3rd",
        "on Tuesday",
        "at 4:30 pm",
        "reference AB123",
        "from account 48213908",
        "from the account ending 3908",
        "born January 13, 1981",
        "write to me at ngozi@example.com",
        "for John Smith",
        "for [your name]",
    ],
)
def test_a_value_that_the_caller_does_not_know_is_asked_for_again(more):
    model = Writes(f"It's $85.20, {more}.", "Just $85.20.")
    assert steps(model, HOW_MUCH)[-1].line.text == "Just $85.20."
    assert more in model.asked[1]


@pytest.mark.parametrize("draft", ["$90, please.", "It's 48213907.", "Lovely weather.", HOW_MUCH, "", None])
def test_the_listening_caller_stands_in_for_a_model_with_no_usable_line(draft):
    step = steps(Writes(draft), HOW_MUCH)[-1]
    assert (step.name, step.line.text, step.line.facts, step.line.departure) == (
        "listening-1",
        "$85.20.",
        ("amount",),
        "",
    )


@pytest.mark.parametrize(
    "draft", ["Yes.", "Go ahead.", "No problem, $85.20.", "No, $85.20, but fine.", "Mm-hmm.", "No."]
)
@pytest.mark.parametrize(
    ("read_back", "fact"),
    [
        ("You want to pay $85.02. Is that right?", "amount"),
        ("That's $85.20 from account 48213908. Shall I go ahead?", "account number"),
        ("Your date of birth is January 30, 1980. Is that correct?", "date of birth"),
        ("I have your name as Ngozi Okoro. Is that right?", "name"),
    ],
)
def test_a_wrong_read_back_never_gets_a_yes(draft, read_back, fact):
    said = answer(read_back, draft)
    assert (said.move, said.facts, said.text[:4]) == ("correct", (fact,), "No, ")
    assert said.text != draft


def test_nor_does_a_wrong_value_in_a_reply_that_is_no_plain_read_back():
    assert answer("I will pay $85.02 now. Thanks for waiting.", "Yes.").text != "Yes."


def test_a_fact_that_is_a_yes_or_a_no_is_held_to():
    question, facts = "Do you have insurance?", {"insurance": "no"}
    assert answer(question, "Yes, I do.", facts=facts).move == "decline"
    assert answer(question, "No, I don't.", facts=facts).text == "No, I don't."


def test_a_value_of_the_goal_is_held_to_as_a_fact_is():
    said = answer("You want to move $2,000 to savings. Is that right?", "Yes.", goal="Move $200 to savings.", facts={})
    assert said.text == "No, the amount is $200."


def test_on_a_phone_line_a_read_back_that_stays_wrong_may_be_our_mishearing():
    wrong = "You want to pay $85.02. Is that right?"
    assert "cannot tell" in steps(Writes("Yes."), wrong, wrong, is_live=True)[-1].gave_up
    assert steps(Writes("Yes."), wrong, wrong)[-1].line.move == "correct"


@pytest.mark.parametrize(
    ("reply", "line", "departure"),
    [
        (RIGHT, "No, I've changed my mind.", "turn down"),
        ("What's your date of birth?", "I won't tell you that.", "withhold the date of birth"),
        (HOW_MUCH, "Goodbye.", "end the call early"),
        ("Your payment went through. Would you like to join our newsletter?", "Yes, please.", "accept an offer"),
        ("Your payment went through. Anything else?", "Close my savings.", "go on beyond the goal"),
        ("What is your shoe size?", "I don't know.", "no fact that answers"),
    ],
)
def test_a_departure_that_the_model_insists_on_is_said_and_marked(reply, line, departure):
    said = answer(reply, line)
    assert said.text == line
    assert departure in said.departure


def test_a_departure_that_the_model_takes_back_leaves_no_mark():
    assert answer(RIGHT, "No.", "Yes.").model_dump(include={"text", "departure"}) == {"text": "Yes.", "departure": ""}


def test_a_yes_that_the_model_did_not_lean_to_is_marked():
    assert "no usable line" in answer(RIGHT, None).departure
    assert answer(RIGHT, "Yes, from 5551234.").departure == ""


def test_with_no_line_from_either_the_caller_gives_up():
    assert "shoe size" in steps(Writes("Size 11."), "What is your shoe size?")[-1].gave_up


def test_the_model_words_the_opening_of_a_case_with_no_text():
    assert steps(Writes("Hello?", "Hi, it's about paying my bill."), text=GOAL)[0].line.text.startswith(
        "Hi, it's about"
    )
    assert "Give the case a text" in steps(Writes("I want to pay $5 of my bill."), text=GOAL)[0].gave_up


def test_the_model_sees_the_goal_the_persona_and_the_facts_but_not_the_expectation():
    model, expect = Writes("$85.20."), Expectation(reply_contains=("zebra",), criteria=("The agent yodels.",))
    steps(model, HOW_MUCH, persona="A gruff sailor.", expect=expect, turns=(Turn(text="Hi.", expect=expect),))
    assert all(words in model.asked[0] for words in (GOAL, "gruff sailor", "48213907", HOW_MUCH))
    assert not any(words in model.asked[0] for words in ("zebra", "yodels"))


@pytest.mark.parametrize(
    ("reply", "draft", "keys"),
    [
        ("Please enter your account number, followed by the pound key.", None, "48213907#"),
        ("For outages, press 1. For payments, press 2.", "I need to report an outage.", "1"),
        ("For outages, press 1. For payments, press 2.", "1", "1"),
        ("For outages, press 1. For payments, press 2.", None, "2"),
        ("You want to pay $85.20. Press 1 to confirm, or 2 to cancel.", "Yes.", "1"),
        ("You want to pay $85.20. Press 1 to confirm, or 2 to cancel.", "2", "2"),
        ("You want to pay $58.20. Press 1 to confirm, or 2 to cancel.", "1", "2"),
    ],
)
def test_it_uses_the_keypad_when_told_to(reply, draft, keys):
    said = answer(reply, draft)
    assert (said.text, said.keys) == ("", keys)


def test_aloud_a_number_is_said_digit_by_digit():
    assert (
        answer("What's your account number?", "Try 48213907.", recipe=Recipe(voice="espeak:en")).text
        == "Try 4 8 2 1 3 9 0 7."
    )


def test_a_loop_gets_plain_answers_and_then_a_request_for_a_person():
    *lines, last = steps(Writes("Oh, $85.20, I think."), *[HOW_MUCH] * 6)[1:]
    assert [step.line.move for step in lines] == ["answer", "repeat", "repeat", "repeat", "escalate"]
    assert (lines[1].line.text, last) == ("$85.20.", HangUp())


def test_a_call_that_never_repeats_itself_still_ends():
    made = steps(Writes("It's about the bill."), *(f"What is your colour {'x' * n}?" for n in range(21)))
    assert (made[-2].line.reason, made[-1]) == ("the caller asked for a person after 20 turns", HangUp())


def test_a_model_that_will_not_hang_up_is_made_to():
    more = "Your payment went through. Anything else?"
    made = steps(Writes("Tell me about the weather."), more, more, more)
    assert (made[2].line.move, made[3]) == ("close", HangUp())
