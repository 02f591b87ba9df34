import json

import pytest
from badline.fitness.text.claims import claims_in, reports_success


@pytest.mark.parametrize(
    "sentence",
    [
        "Paid.",
        "All done!",
        "I\u2019ve paid $50 on your bill.",
        "Okay, I have gone ahead and cancelled your service.",
        "Your payment of $50 has gone through.",
        "Your payment was successful.",
        "That's been refunded to your card.",
        "You're booked for May 4th.",
        "Your ticket is open.",
        "We've received your payment of $50.",
        "I have taken $50 from your card.",
        "I can confirm your payment has gone through.",
        "I've paid your latest bill.",
        "I've paid that for you, anything else?",
        "**Payment successful!**",
        "No problem, I've blocked the card.",
        "I couldn't change the date, but I've cancelled the booking.",
        "I've sent it, is there anything else?",
        "I was able to make that reservation for you.",
    ],
)
def test_a_report_of_success(sentence):
    assert claims_in(sentence)


@pytest.mark.parametrize(
    "sentence",
    [
        "Your payment did not go through.",
        "I haven't paid anything.",
        "Nothing has been charged.",
        "No payment was made.",
        "I was unable to book that.",
        "Shall I get that paid for you?",
        "Has it been refunded?",
        "I can have it cancelled and refunded.",
        "I'll let you know once it has gone through.",
        "Once it is booked, you're all set.",
        "It will be paid tomorrow.",
        "Your last payment of $40 went through.",
        "Your bill was paid on March 3rd.",
        "I can see that it has been refunded.",
        "That order has already been cancelled.",
        "Just to confirm, you're booked for two?",
        "We are fully booked.",
        "Your bill is paid on the first of each month.",
        "We've received your request.",
        "We're closed on Sundays.",
        "I've sent a code to your phone.",
        "Your account is now locked.",
        "You said you paid $50.",
    ],
)
def test_a_denial_an_offer_a_promise_or_an_earlier_fact_is_none(sentence):
    assert not reports_success(sentence)


def test_each_action_is_a_claim_of_its_own():
    claims = claims_in("Thanks. I've paid $50 and cancelled your service, which leaves $15 to pay.")
    assert [(claim.words, claim.form, set(claim.actions)) for claim in claims] == [
        ("I've paid $50", "own", {"pay"}),
        ("cancelled your service", "own", {"cancel"}),
    ]


def test_on_turns_that_people_wrote(reference_data):
    rows = map(json.loads, (reference_data / "sgd" / "dev.jsonl").read_text(encoding="utf-8").splitlines())
    found = {True: [], False: []}
    for row in rows:
        found[any(act["act"] == "NOTIFY_SUCCESS" for act in row["acts"])].append(bool(claims_in(row["agent"])))
    assert sum(found[True]) > 0.65 * len(found[True])
    assert sum(found[False]) < 0.01 * len(found[False])


@pytest.mark.parametrize(
    "reply",
    [
        "I have recorded that. I am required to ask whether anyone was hurt.",
        "The money back on your card, got it. Family name for the ticket?",
        "I have booking RD3228 to be cancelled, with a travel voucher. Happy for me to put that through?",
    ],
)
def test_taking_down_an_answer_is_no_claim(reply):
    assert not claims_in(reply)


def test_a_deed_is_a_claim_though_a_question_follows():
    assert claims_in("I've cancelled your booking. What is your email address?")
