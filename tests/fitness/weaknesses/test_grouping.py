import pytest
from badline.audio.recipe import Recipe
from badline.corpora.case import Case, Expectation, Turn
from badline.fitness.search.danger import Danger
from badline.fitness.search.shortlist import Entry, Shortlist
from badline.fitness.weaknesses.conditions import raising_conditions
from badline.fitness.weaknesses.edits import HeardLine, edits_of, with_only
from badline.fitness.weaknesses.grouping import grouped, harmless_losses
from badline.fitness.weaknesses.trial import Subject, Trial
from badline.fitness.weaknesses.weakness import weakness_of, worst_first
from hypothesis import given, settings
from hypothesis import strategies as st


def trial(said, heard, outcome="reprompt", name="", case="", slots=None, **recipe):
    own = Case(id=case or said, turns=(Turn(text=said, expect=Expectation(slots=slots or {})),))
    return Trial(name or heard, own, Recipe(**{"voice": "a", **recipe}), (HeardLine("turn1", said, heard),), outcome)


@pytest.mark.parametrize(
    ("said", "heard", "edits"),
    [
        ("Has it shipped?", "has it shipped.", []),
        ("Has my package shipped?", "As my packet chip.", [("has", "as"), ("package", "packet"), ("shipped", "chip")]),
        ("a small mocha please", "a smell mock uh please", [("small", "smell"), ("mocha", "mock uh")]),
        ("Do not close it.", "Do close it.", [("not", "")]),
        ("Pay forty five dollars", "Pay $49.", [("forty five dollars", "49")]),
    ],
)
def test_edits_go_word_by_word_and_keep_a_number_whole(said, heard, edits):
    assert [(" ".join(one.said), " ".join(one.heard)) for one in edits_of(HeardLine("turn1", said, heard))] == edits


SENTENCES = st.lists(st.sampled_from(["pay", "day", "my", "bill", "two", "14", "not"]), max_size=7).map(" ".join)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(SENTENCES, SENTENCES)
def test_all_the_edits_give_the_transcript_and_none_the_prompt(said, heard):
    line = HeardLine("turn1", said, heard)
    assert (with_only(line, edits_of(line)), with_only(line, ())) == (heard, said)


def test_a_number_is_known_by_its_slot_whatever_its_digits():
    slots = {"amount": "85", "account": "4821"}
    said = "Pay $85 from account 4821."
    assert list(trial(said, "Pay $85 from account 4829.", slots=slots).subjects) == [("value", "account")]
    assert list(trial(said, "Pay $89 from account 4821.", slots=slots).subjects) == [("value", "amount")]
    assert list(trial(said, "Pay $85 from a cow for it.", slots=slots).subjects) == [
        ("value", "account"),
        ("word", "account"),
    ]
    assert list(trial("Pay to account 4821.", "Pay 2 account 4821.", slots=slots).subjects) == [("word", "to")]


def test_failures_go_to_the_word_that_is_never_lost_harmlessly():
    failures = [
        trial("Has my package shipped?", "Has my packet chip?"),
        trial("Has my package shipped?", "As my packet shift?"),
        trial("Was the order shipped?", "Was a order ship?"),
    ]
    passes = [trial("Has my package shipped?", "Has my packet shipped?", "pass")] * 3
    assert grouped(failures, harmless_losses(passes)) == {("word", "shipped"): failures}


def test_harm_grows_with_severity_rate_and_weight():
    def weakness(word, outcome, failed, weight=1):
        calls = [trial(word, "x", outcome if n < failed else "pass", f"{n}", voice=f"v{n}") for n in range(20)]
        return weakness_of(Subject("word", word), calls, calls[:failed], {word: weight})

    listed = [
        weakness("lone", "wrong", 1, weight=99),
        weakness("plain", "reprompt", 4),
        weakness("often", "reprompt", 8),
        weakness("heavy", "reprompt", 4, weight=3),
        weakness("severe", "wrong", 4),
    ]
    assert [one.subject for one in worst_first(listed)] == ["severe", "heavy", "often", "plain", "lone"]


def test_only_a_condition_that_clearly_raises_the_rate_is_named():
    calls = [trial("a", "b", name=f"{n}", mumble=0.5 * (n < 12), tempo=1 + 0.2 * (n % 2)) for n in range(40)]
    [found] = raising_conditions(calls, {f"{n}" for n in (*range(9), 30, 31)})
    assert (found.name, found.under_it.count, found.otherwise.count) == ("mumbling", 9, 2)


def test_the_shortlist_prefers_danger_that_recurs_and_tires_of_what_passed():
    def entry(name, word, score, voice="a", mild=True):
        return Entry(name, "case", name, voice, mild, Danger(score, Subject("word", word)))

    shortlist = Shortlist()
    for one in (
        entry("recurs", "x", 0.5),
        entry("recurs too", "x", 0.49, voice="b"),
        entry("lone", "y", 0.55),
        entry("harsh", "z", 0.8, mild=False),
    ):
        shortlist.add(one)
    [first] = shortlist.take(1)
    shortlist.note(first, "pass", "")
    assert [first.clip, *(one.clip for one in shortlist.take(3))] == ["recurs", "lone", "recurs too", "harsh"]
