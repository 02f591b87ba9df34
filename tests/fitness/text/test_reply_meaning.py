import random
from collections import Counter

import pytest
from badline.fitness.bandit import BayesUcb
from badline.fitness.text.reply_reading import move_of, question_in, stance_of
from badline.fitness.text.resemblance import likeness
from badline.harness.llm.embeddings import similarity


@pytest.mark.parametrize(
    ("reply", "move", "stance"),
    [
        ("How many nights?", "asks", "positive"),
        ("Please give me your member number.", "asks", "positive"),
        ("Would you like a single or a double?", "asks", "positive"),
        ("Two nights, for $180. Shall I book it?", "confirms", "positive"),
        ("That's 3 rooms. Say yes to confirm.", "confirms", "positive"),
        ("Is the room for you?", "confirms", "positive"),
        ("You're booked. Anything else?", "ends", "positive"),
        ("You're booked. Where would you like to go next?", "ends", "positive"),
        ("We can't hold over 5 rooms. How can I help you now?", "ends", "negative"),
        ("That number isn't on file. Try again.", "asks", "negative"),
        ("Sorry, I didn't catch that. How many nights?", "asks", "lost"),
        ("Let me get a manager for you.", "ends", "hands off"),
        ("I'll transfer you $20 today.", "ends", "positive"),
        ("Paid. That's $20 to City Power.", "ends", "positive"),
        ("Date of birth.", "asks", "positive"),
        ("Quel est votre numéro?", "asks", "positive"),
        ("Okay, I haven't booked anything.", "ends", "negative"),
        ("", "ends", "positive"),
    ],
)
def test_what_a_reply_does(reply, move, stance):
    assert (move_of(reply), stance_of(reply)) == (move, stance)


def test_the_question_keeps_what_follows_it():
    assert question_in("Fine. Which room? We have singles or doubles.") == "Which room? We have singles or doubles."


BOOKED, REFUSED, ASKED = "Your room is booked. Anything else?", "I can't book that room.", "Shall I book the room?"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("reply", "is_like", "rival"),
    [
        ("All done, the reservation has been made.", True, None),
        ("That room is not available to book.", False, REFUSED),
        ("Do you want me to reserve it?", False, ASKED),
        ("Which pizza topping, ham or 2 olives?", False, None),
    ],
)
def test_a_reply_is_judged_by_meaning(reply, is_like, rival):
    found = likeness(reply, [BOOKED], [REFUSED, ASKED], similarity)
    assert (found.is_like, found.rival) == (is_like, rival)


@pytest.mark.slow
def test_with_nothing_wanted_only_a_close_match_counts():
    assert not likeness("The room is booked.", [], [BOOKED], similarity).is_like
    assert likeness("I can look up rates or directions.", [], [BOOKED], similarity).is_like


def test_bayes_ucb_tries_every_arm_and_then_prefers_the_best():
    chance, odds = random.Random(0), {"poor": 0.1, "fair": 0.5, "good": 0.9}
    bandit, pulls = BayesUcb(chance), []
    for _ in range(300):
        pulls.append(arm := bandit.choose(list(odds)))
        bandit.tell(arm, chance.random() < odds[arm])
    assert set(pulls[:3]) == odds.keys()
    assert Counter(pulls)["good"] > 240
