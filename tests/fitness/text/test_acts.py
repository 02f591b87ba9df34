import itertools
import json
import random
import re

import pytest
from badline.fitness.text.acts import Act, acts_of, read_reply

SENTENCES = {
    Act.ASKS: ["Policy number?", "Date of birth.", "For repairs, press 4.", "Lovely, and what's the cat called?"],
    Act.ASKS_WHETHER: ["Is anyone hurt?", "Have you stayed with us before?"],
    Act.READS_BACK: ["So that's $50 on Friday.", "I heard 7 7 1 9, is that right?", "Is that correct?"],
    Act.OFFERS: ["I can transfer you if you like.", "Would you like fries with that?"],
    Act.SUCCEEDED: ["Your payment has gone through.", "I've moved your fitting to Thursday.", "Order placed."],
    Act.FAILED: ["That PIN doesn't match.", "I haven't booked anything.", "I can't transfer you right now."],
    Act.NOT_UNDERSTOOD: ["I didn't catch that.", "Sorry, you're breaking up.", "Could you say that again?"],
    Act.HANDS_OFF: ["Let me get a manager for you.", "I'm putting you through to the ward now."],
    Act.INVITES: ["Anything else?", "How can I help you today?"],
    Act.CLOSES: ["Goodbye.", "Have a lovely afternoon."],
    Act.HOLDS: ["One moment.", "Please hold.", "Thanks, you're verified."],
}


def as_transcribed(sentence):
    return re.sub(r"[.,?!]", "", sentence.lower())


@pytest.mark.parametrize("written", [str, as_transcribed])
@pytest.mark.parametrize(("act", "sentence"), [(act, one) for act, said in SENTENCES.items() for one in said])
def test_each_act_with_and_without_punctuation(act, sentence, written):
    assert acts_of(written(sentence)) == {act}


@pytest.mark.parametrize(
    ("act", "sentence"),
    [
        (Act.HANDS_OFF, "I'll transfer $50."),
        (Act.HANDS_OFF, "I'll pass your feedback on to the manager."),
        (Act.HANDS_OFF, "To speak to an agent, press 0."),
        (Act.NOT_UNDERSTOOD, "Hello."),
        (Act.NOT_UNDERSTOOD, "I understand you didn't get your parcel."),
        (Act.NOT_UNDERSTOOD, "Please try again later."),
        (Act.NOT_UNDERSTOOD, "Say what you need, or press 1 for fares, 2 for delays, 3 for lost bags, or 0 for help."),
        (Act.FAILED, "Sorry about the wait."),
        (Act.SUCCEEDED, "I'll book that."),
        (Act.SUCCEEDED, "Your last payment was made in May."),
        (Act.READS_BACK, "Your balance is $50."),
        (Act.CLOSES, "Thanks for calling."),
    ],
)
def test_like_words_that_do_something_else(act, sentence):
    assert act not in acts_of(sentence)


PLAINEST = {
    Act.SUCCEEDED: (
        ["I've {} your {}.", "I have {} the {} for you.", "Your {1} has been {0}.", "Okay, your {1} is now {0}."],
        ["updated", "cancelled", "booked", "paid", "refunded", "changed", "renewed", "blocked", "rescheduled"],
        ["address", "order", "bill", "card", "appointment", "lease", "permit", "details"],
    ),
    Act.HANDS_OFF: (
        ["{} {}.", "Okay, {} {} now.", "{} {} to an agent."],
        ["Let me", "I'll", "I will", "I'm going to"],
        ["transfer you", "connect you", "put you through", "transfer your call", "hand you over"],
    ),
    Act.NOT_UNDERSTOOD: (
        ["I {} {}.", "Sorry, I {} {}.", "I'm sorry, I {} quite {}."],
        ["didn't", "did not", "couldn't"],
        ["catch that", "get that", "hear you", "understand", "understand that"],
    ),
}


@pytest.mark.parametrize("act", PLAINEST)
def test_the_acts_that_verdicts_rest_on_are_never_missed_in_plain_words(act):
    said = [form.format(*words) for form, *words in itertools.product(*PLAINEST[act])]
    assert [sentence for sentence in said if act not in acts_of(sentence)] == []


def test_a_reply_is_read_sentence_by_sentence():
    assert read_reply("You\u2019re booked with Dr. Roy at 9 a.m. on Friday.\nAnything else?") == [
        ("You're booked with Dr. Roy at 9 a.m. on Friday.", {Act.SUCCEEDED}),
        ("Anything else?", {Act.INVITES}),
    ]
    assert read_reply(" ") == []


def test_sentences_that_a_recogniser_ran_together_keep_their_acts():
    assert acts_of("sorry i didn't catch that what is your zip code") == {Act.NOT_UNDERSTOOD, Act.ASKS}


def test_nonsense_has_no_act():
    words = "purple the window of running banana seven under quietly is marble and goat table sing a cloud".split()  # noqa: SIM905
    chance = random.Random(0)
    salads = [" ".join(chance.sample(words, chance.randint(3, 9))) + chance.choice(".?") for _ in range(200)]
    assert sum(bool(acts_of(salad)) for salad in salads) <= 10


@pytest.mark.parametrize(
    ("label", "act"), [("REQUEST", Act.ASKS), ("CONFIRM", Act.READS_BACK), ("NOTIFY_FAILURE", Act.FAILED)]
)
def test_on_turns_that_people_wrote(label, act, reference_data):
    rows = map(json.loads, (reference_data / "sgd" / "dev.jsonl").read_text(encoding="utf-8").splitlines())
    # A request that names one value is a guess, such as "Is it for today?".
    turns = [
        row["agent"]
        for row in rows
        if any(one["act"] == label for one in row["acts"])
        and not any(one["act"] == "REQUEST" and len(one["values"]) == 1 for one in row["acts"])
    ]
    assert sum(any(act in acts for _, acts in read_reply(turn)) for turn in turns) > 0.85 * len(turns)
