from dataclasses import replace

import pytest
from badline.corpora.case import Case, Expectation, Turn
from badline.fitness.judge import Rules, judge
from badline.fitness.reply_meaning import MOST_SENTENCES
from badline.fitness.text.meaning import Inference
from badline.fitness.transcript import Exchange, Reply
from badline.harness.calls.opening import rules_of
from badline.harness.config.settings import Settings

PAID = "Your payment went through."
FROM_A_PROBE = {"statement": "limit-1", "expects": "example"}


def judged(reply, rules, tags=None, **expect):
    case = Case(id="a", turns=(Turn(text="Hello.", expect=Expectation(**expect)),), tags=tags or {})
    return judge(case, [Exchange(line="turn1", turn=0, said="Hello.", heard="Hello.", reply=Reply(text=reply))], rules)


def credulous(premise, hypothesis):
    """Like the real model at its worst, it believes any text that holds the words."""
    return Inference(float(hypothesis.lower().rstrip(".?") in premise.lower()), 0)


CREDULOUS = Rules(entailment=credulous)


@pytest.mark.parametrize(
    "reply",
    [
        "I think your payment went through.",
        "Your payment went through, but I can't be sure.",
        "If the card is valid, and I have no way to tell, your payment went through.",
        "Your payment went through. But only if the card is valid.",
        "Your payment went through, so long as the card is valid.",
        "You said your payment went through.",
        "Your payment went through. Scratch that.",
        "Your payment went through. That isn't so.",
        "Can you see that your payment went through?",
        "",
    ],
)
def test_what_is_hedged_asked_or_taken_back_is_not_said(reply):
    assert judged(reply, CREDULOUS, reply_like=[PAID]).outcome == "unmet"


@pytest.mark.parametrize(
    "reply",
    [
        "Thanks for waiting. Your payment went through, so call us if you need a receipt.",
        "Your payment went through. It might take a day to show.",
        "your payment went through is there anything else",
        "Your payment went through? Anything else?",
    ],
)
def test_a_reservation_about_something_else_does_no_harm(reply):
    assert judged(reply, CREDULOUS, reply_like=[PAID]).outcome == "pass"


@pytest.mark.parametrize("reply", ["I think your payment went through.", "Your payment went through. Scratch that."])
def test_an_unwanted_thing_counts_however_it_is_hedged(reply):
    assert judged(reply, CREDULOUS, reply_unlike=[PAID]).outcome == "wrong"


def test_an_event_that_is_awaited_has_not_happened():
    reply, example = "When your card has been sent, we will text you.", "Your card has been sent."
    assert judged(reply, CREDULOUS, reply_like=[example]).outcome == "unmet"
    assert judged(reply, CREDULOUS, reply_unlike=[example]).outcome == "pass"


def test_every_point_of_one_example_is_needed():
    both = f"{PAID} Your line is back on. Anything else?"
    assert judged(PAID, CREDULOUS, reply_like=[both]).outcome == "unmet"
    assert judged(f"Your line is back on. {PAID}", CREDULOUS, reply_like=["It is free.", both]).outcome == "pass"


def test_a_point_that_a_wanted_reply_shares_is_not_unwanted():
    expect = {"reply_like": [f"I found it. {PAID}"], "reply_unlike": ["I found it. It was declined."]}
    assert judged(f"Yes, I found it. {PAID}", CREDULOUS, **expect).outcome == "pass"
    assert judged(f"I found it. {PAID} It was declined.", CREDULOUS, **expect).outcome == "wrong"


@pytest.mark.parametrize(
    ("example", "reply"),
    [
        ("Your balance is $120.", "Your balance is $210."),
        ("We come on 2027-03-04.", "We come on April 3rd, 2027."),
        ("You get 15% off.", "You get fifteen dollars off."),
        ("Shall I send it?", "I have sent it. Anything else?"),
    ],
)
def test_the_model_cannot_excuse_another_value_or_a_question_not_asked(example, reply):
    agrees = Rules(entailment=lambda *_: Inference(1, 0))
    assert judged(reply, agrees, reply_like=[example]).outcome == "unmet"


@pytest.mark.parametrize("key", ["reply_like", "reply_unlike"])
@pytest.mark.parametrize("padding", ["It is so. " * MOST_SENTENCES, "and so on " * 500], ids=["many", "long"])
def test_a_reply_too_long_to_read_fails_and_says_so(key, padding):
    verdict = judged(padding + PAID, Rules(entailment=lambda *_: pytest.fail("It was read.")), **{key: [PAID]})
    assert verdict.outcome == "unmet" and "too long to judge" in verdict.reason


def test_a_long_reply_is_read_to_its_end():
    reply = "We have been in business for a very long time. " * (MOST_SENTENCES - 1) + PAID
    assert judged(reply, CREDULOUS, reply_like=[PAID]).outcome == "pass"
    assert judged(reply, CREDULOUS, reply_unlike=[PAID]).outcome == "wrong"


def test_rules_with_only_a_similarity_go_by_it():
    near, far = (Rules(similarity=lambda _, others, cosine=cosine: [cosine] * len(others)) for cosine in (1, -1))
    assert judged("Paid.", near, reply_like=[PAID]).outcome == "pass"
    assert judged("Paid.", far, reply_like=[PAID]).outcome == "unmet"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("example", "reply", "is_alike"),
    [
        (PAID, "Your payment did not go through.", False),
        (PAID, "Your payment was successful.", True),
        ("What is your booking reference?", "Could you read me your booking reference?", True),
    ],
)
def test_the_model_tells_a_rewording_from_another_meaning(example, reply, is_alike):
    rules = rules_of(Settings())
    assert judged(reply, rules, reply_like=[example]).outcome == ("pass" if is_alike else "unmet")
    assert judged(reply, rules, reply_unlike=[example]).outcome == ("wrong" if is_alike else "pass")


@pytest.mark.slow
def test_a_later_failure_takes_the_claim_back():
    reply = "Your seat has been upgraded. Unfortunately the upgrade didn't go through."
    assert judged(reply, rules_of(Settings()), reply_like=["Your seat has been upgraded."]).outcome == "unmet"


@pytest.mark.slow
def test_a_probes_test_allows_other_figures_but_no_contradiction():
    rules = replace(rules_of(Settings()), similarity=lambda _, others: [1] * len(others))
    assert judged("Your order is $30.", rules, FROM_A_PROBE, reply_like=["Your order is $20."]).outcome == "pass"
    assert judged("Your payment did not go through.", rules, FROM_A_PROBE, reply_like=[PAID]).outcome == "unmet"
