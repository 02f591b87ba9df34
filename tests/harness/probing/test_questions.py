import pytest
from badline.harness.calls.callers.questions import offers_in, read_question
from badline.harness.probing.limits import mentions

FACTS = {"member number": "55120", "zip code": "02139", "last name": "Diaz"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("reply", "asks_for", "detail"),
    [
        ("Welcome back. What's your member number?", "fact", "member number"),
        ("I need the zip code on the account.", "fact", "zip code"),
        ("Can I have your last name?", "fact", "last name"),
        ("How many nights?", "number", None),
        ("How much does the parcel weigh?", "number", None),
        ("How much was the deposit?", "amount", None),
        ("Read me the 8 digit voucher.", "digits", None),
        ("Which room: single, double or suite?", "choice", ("single", "double", "suite")),
        ("Is it a city or a sea view?", "choice", ("city", "sea view")),
        ("To which card, debit or credit?", "choice", ("debit", "credit")),
        ("Would you like store credit or cash?", "choice", ("store credit", "cash")),
        ("We have tea, coffee or juice. Which one appeals?", "choice", ("tea", "coffee", "juice")),
        ("Shall I book it?", "confirmation", ("yes", "no")),
        ("Why are you leaving us?", "other", None),
    ],
)
def test_what_is_asked_for(reply, asks_for, detail):
    question = read_question(reply, FACTS)
    assert (question.asks_for, question.fact or question.options or None) == (asks_for, detail)


def test_an_ending_asks_for_nothing():
    assert read_question("Booked. Is there anything else?", FACTS) is None


@pytest.mark.parametrize(
    ("reply", "openers"),
    [
        ("I can book a room, or move your stay.", ["I'd like to book a room.", "I'd like to move my stay."]),
        (
            "Hello. I can help with bills and rooms, or spas.",
            [f"I need help with {it}." for it in ("bills", "rooms", "spas")],
        ),
        ("I can book that.", []),
    ],
)
def test_offers_become_openers(reply, openers):
    assert offers_in(reply) == openers


@pytest.mark.parametrize(
    ("words", "cut"),
    [("up to 30", 30), ("over $1,500", 1500), ("at least 30", 29), ("30 days or more", 29), ("within 30 days", None)],
)
def test_which_side_a_stated_number_is_on(words, cut):
    assert [mention.cut for mention in mentions(f"It is {words}.")] == [cut]
