"""A weakness's sentence and its advice, from made-up calls."""

import numpy as np
import pytest
import yaml
from badline.audio.recipe import Recipe
from badline.corpora.case import Case, Expectation, Turn
from badline.fitness.weaknesses.advice import advise
from badline.fitness.weaknesses.edits import HeardLine
from badline.fitness.weaknesses.sentence import sentence_of
from badline.fitness.weaknesses.trial import Subject, Trial
from badline.fitness.weaknesses.weakness import Advice, weakness_of
from badline.harness.llm.embeddings import shared_embedder
from badline.harness.report.advice_file import advice_yaml


def case(text, intent=None, language=None, **slots):
    return Case(id=text, turns=(Turn(text=text, expect=Expectation(intent=intent, slots=slots)),), language=language)


SHIPPED = case("Has my package shipped yet?", "track")
CANCEL = case("Cancel my order.", "cancel")
SUITE = [SHIPPED, CANCEL, case("What time do you open?", "hours"), case("Where is my order?", "track")]


def trial(of, heard, outcome="reprompt", fault=None, voice="john", line="turn1", **fields):
    lines = (HeardLine(line, of.text, heard),)
    return Trial(f"{voice} {heard}", of, Recipe(voice=voice), lines, outcome, fault or outcome, **fields)


def unrelated(texts):
    """What was said and what was heard are alike, and like no rival."""
    return np.eye(len(texts), dtype=np.float32)[[0, 0, *range(2, len(texts))]]


def advised(subject, *failures, kind="word", suite=SUITE, embed=unrelated):
    weakness = weakness_of(Subject(kind, subject), failures, failures, {})
    advise([weakness], {weakness.id: failures}, [*suite, *(one.case for one in failures)], embed, {})
    return weakness


def test_the_sentence_gives_the_rate_the_voices_the_mishearings_and_what_follows():
    heard = ["chip", "chip", "chip", "shift", "shift", "sheep"]
    failures = [trial(SHIPPED, f"Has my package {word} yet?", voice="abc"[at % 3]) for at, word in enumerate(heard)]
    passes = [trial(SHIPPED, SHIPPED.text, "pass", voice="d")] * 4
    weakness = weakness_of(Subject("word", "shipped"), [*failures, *passes], failures, {})
    assert sentence_of(weakness, {}, False).startswith('"shipped" is lost in 6 of 10 calls, in 3 of 4 voices, most')
    weakness.snr_db = 15
    assert sentence_of(weakness, {}, True) == (
        '"shipped" is lost for 6 of 10 callers at 15 dB, in 3 of 4 voices, most often to "chip" or "shift". '
        "The agent then asks again."
    )


PAY = case("Pay 15 dollars.", "pay", amount="15")


@pytest.mark.parametrize(
    ("subject", "failures", "sentence"),
    [
        (
            ("value", "amount"),
            [trial(PAY, "Pay 50 dollars.", "wrong", "slot amount")],
            'The value of "amount" is misheard in 1 of 1 call, as "50". The agent then takes a wrong "amount".',
        ),
        (
            ("added", "don't"),
            [trial(CANCEL, "Don't cancel my order.", "handoff")],
            """"don't" is heard though nobody said it, in 1 of 1 call. The agent then passes the caller on.""",
        ),
        (
            ("wording", CANCEL.id),
            [trial(CANCEL, CANCEL.text, "crash")],
            '"Cancel my order." fails in 1 of 1 call, and no misheard word explains it. The agent crashes.',
        ),
        (
            ("word", "cancel"),
            [*[trial(CANCEL, "my order")] * 2, trial(CANCEL, "Council my order", "wrong", "intent track")],
            '"cancel" is lost in 3 of 3 calls, by being dropped or to "council". '
            'The agent then asks again (2 times) or takes it for "track" (once).',
        ),
    ],
)
def test_each_kind_has_its_sentence(subject, failures, sentence):
    assert sentence_of(weakness_of(Subject(*subject), failures, failures, {}), {CANCEL.id: CANCEL}, False) == sentence


def test_examples_are_whole_sentences_with_only_the_edit_that_matters_and_the_commonest_first():
    heard = ["As my package shift yet?", "Has my package chip yet?", "is my package Chip. Yet"]
    assert advised("shipped", *(trial(SHIPPED, one) for one in heard)).advice == Advice(
        boost=["shipped"], examples={"track": ["Has my package chip yet?", "Has my package shift yet?"]}
    )


def test_a_word_that_keeps_its_consonants_is_taught():
    failure = trial(case("Pause my account.", "freeze"), "Pores my account.")
    assert advised("pause", failure).advice.examples == {"freeze": ["Pores my account."]}


@pytest.mark.parametrize(
    ("said", "heard", "word"),
    [
        ("Unlock my card.", "Lock my card.", "unlock"),
        ("Fasten my belt.", "Unfasten my belt.", "fasten"),
        ("Increase my cover.", "Decrease my cover.", "increase"),
        ("About my cancer screening.", "About my cancel screening.", "cancer"),
        ("Tell me my bell tone.", "Tell me my bill tone.", "bell"),
        ("Turn the heating up.", "Turn the heating down.", "up"),
        ("Flights to Leeds.", "Flights from Leeds.", "to"),
        ("I can attend the class.", "I can't attend the class.", "can"),
        ("Do not wrap the gift.", "Do knot wrap the gift.", "not"),
        ("Come on Sunday morning.", "Come on Monday morning.", "sunday"),
        ("Bring four blue chairs.", "Bring for blue chairs.", "four"),
        ("I want a refund.", "I want a", "refund"),
        ("I want a voucher.", "I want a banana.", "voucher"),
        ("This shop charge looks fraudulent.", "This shop charge looks pretty good.", "fraudulent"),
        ("Pause my weekly veg box.", "My weekly veg box.", "pause"),
        ("What dime is this coin?", "What time is this coin?", "dime"),
        ("Where is my odour?", "Where is my order?", "odour"),
    ],
)
def test_a_mishearing_that_may_be_another_request_is_never_taught(said, heard, word):
    assert advised(word, trial(case(said, "meant"), heard)).advice.examples == {}


def test_nor_is_one_that_the_agent_has_acted_on_and_the_action_is_to_be_confirmed():
    heard = "Has my package chip yet?"
    acted = [
        trial(SHIPPED, heard, "wrong", fault)
        for fault in ("intent pay", "intent help", "tool get_card", "tool send_card")
    ]
    advice = advised("shipped", trial(SHIPPED, heard), *acted).advice
    assert (advice.examples, advice.confirm) == ({}, ["pay", "send_card"])


def test_nor_one_that_came_of_two_requests_or_of_an_answer():
    both = [trial(case("My tyre is flat.", "tyre"), "My tire is flat."), trial(SHIPPED, "Has my package chip yet?")]
    assert advised("tyre", both[0]).advice.examples
    assert not advised("shipped", trial(SHIPPED, "Has my package chip yet?", line="answer1")).advice.examples
    failures = [trial(case(f"The {word} is broken.", word), "The vane is broken.") for word in ("vase", "valve")]
    weaknesses = [weakness_of(Subject("word", one.case.expected_intent), [one], [one], {}) for one in failures]
    advise(weaknesses, {w.id: [one] for w, one in zip(weaknesses, failures, strict=True)}, SUITE, unrelated, {})
    assert [one.advice.examples for one in weaknesses] == [{}, {}]


def test_the_embedder_is_asked_only_when_words_leave_a_doubt_and_without_it_nothing_is_taught():
    assert advised("cancel", trial(CANCEL, "My order."), embed=pytest.fail).advice == Advice(boost=["cancel"])
    chip = trial(SHIPPED, "Has my package chip yet?")
    assert advised("shipped", chip, embed=lambda texts: None).advice.examples == {}


@pytest.mark.slow
def test_a_mishearing_that_means_more_like_another_intent_is_not_taught():
    train, weather = case("Is the train coming today?", "trains"), case("Will it be wet this afternoon?", "weather")
    failures = [trial(train, f"Is the {word} coming today?") for word in ("rain", "trains")]
    advice = advised("train", *failures, suite=[*SUITE, weather], embed=shared_embedder()).advice
    assert advice.examples == {"trains": ["Is the trains coming today?"]}


def test_a_prompt_that_fails_as_said_is_itself_the_example_unless_no_example_would_help():
    def examples(*ending):
        failure = trial(CANCEL, "Cancel my odour.", *ending, root_cause=())
        return advised(CANCEL.id, failure, kind="wording", embed=pytest.fail).advice.examples

    assert examples("wrong", "intent track") == examples("reprompt") == {"cancel": ["Cancel my order."]}
    assert examples("crash") == examples("unmet", "slow reply") == {}


def test_a_value_is_read_back_and_never_taught():
    assert advised("amount", trial(PAY, "Pay 50 dollars."), kind="value").advice == Advice(read_back=["amount"])
    trip = case("A ticket to Leeds, please.", "book", city="Leeds")
    assert advised("leeds", trial(trip, "A ticket to leads, please.")).advice == Advice(
        boost=["Leeds"], read_back=["city"]
    )


@pytest.mark.parametrize("word", ["has", "my", "not", "fifteen", "15", "para"])
def test_function_words_and_bare_numbers_are_not_boosted(word):
    said = case(f"Apples {word} pears", "fruit", "es" if word == "para" else None)
    assert advised(word, trial(said, "Apples pears")).advice.boost == []


def test_the_file_gives_any_text_back_as_text():
    texts = [
        "true",
        "911",
        "no",
        "a: b # c",
        "- x",
        "!!python/name:os.system",
        "'\"\\",
        "two\nlines\x85\u2028\x1b",
        "é",
    ]
    weakness = advised("cancel", trial(CANCEL, "My order."))
    weakness.advice = Advice(boost=texts, examples=dict.fromkeys(texts, texts), read_back=texts, confirm=texts)
    assert yaml.safe_load(advice_yaml([weakness, weakness])) == weakness.advice.model_dump()
    assert advice_yaml([]) == ""
