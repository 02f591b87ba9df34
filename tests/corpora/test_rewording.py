import re
from importlib.resources import files
from pathlib import Path

import pytest
from badline.corpora.case import AnswerRule, Case, Expectation, Turn
from badline.corpora.readers import read_suite
from badline.corpora.rewording import reworded, rewording_count
from badline.fitness.text.values import contains_phrase, normalise

CASES = read_suite(Path(str(files("badline.corpora"))) / "prompts" / "ivr.csv")


def case_of(text, **expected):
    return Case(id="a", turns=(Turn(text=text, expect=Expectation(**expected)),))


def texts_of(case):
    return [reworded(case, number + 1).text for number in range(rewording_count(case))]


def facts_of(text):
    numbers = [token for token in normalise(text) if token[0].isdigit()]
    negations = re.findall(r"\b(?:no|nope|not|cannot|never)\b|n't", text.lower())
    return numbers, re.findall(r"(?:[A-Z]-)+[A-Z]", text), len(negations)


def test_bundled_prompts_keep_their_numbers_spellings_negations_and_slots():
    for case in CASES:
        texts = texts_of(case)
        assert len({case.text, *texts}) == len(texts) + 1 > 3, case.text
        for text in texts:
            assert facts_of(text) == facts_of(case.text), text
            for value in case.turns[0].expect.slots.values():
                assert contains_phrase(text, value) == contains_phrase(case.text, value), text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I'd like to book a table.", "I want to book a table."),
        ("can you play some jazz", "could you play some jazz"),
        ("Cancel my order.", "Can you cancel my order?"),
        ("58203941.", "It's 58203941."),
        ("D-I-A-Z", "It's D-I-A-Z"),
        ("Yes.", "Yeah."),
        ("No.", "Nope."),
        ("Maria Lopez.", "So, Maria Lopez."),
    ],
)
def test_each_kind_of_prompt_is_reworded_in_its_own_way(text, expected):
    texts = texts_of(case_of(text))
    assert texts[0] == expected
    assert len(texts) >= 3


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("how do you say can you help me in french", "say can you help me in"),
        ("Yes, I am.", "I am"),
        ("It's been declined.", "'s been"),
    ],
)
def test_a_phrase_is_not_swapped_where_that_would_be_wrong(text, phrase):
    assert all(phrase in other for other in texts_of(case_of(text)))


def test_an_expected_value_is_never_reworded():
    case = case_of("Add a note, I want to leave.", slots={"note": "I want to leave"})
    assert all("I want to leave" in text for text in texts_of(case))


def test_zero_is_the_case_and_numbers_wrap_round():
    case = CASES[0]
    assert reworded(case, 0) is case
    assert reworded(case, rewording_count(case) + 1) == reworded(case, 1) != case


def test_only_synthesised_turns_change():
    untouched = (Turn(text="Yes.", audio="/yes.wav"), Turn(keys="1"), Turn(silence_seconds=2))
    first = Turn(text="Cancel my order.", expect=Expectation(intent="cancel"))
    case = Case(id="a", turns=(first, *untouched), answers=(AnswerRule(when="sure", text="Yes."),), tags={"a": "b"})
    expected = (first.model_copy(update={"text": "Can you cancel my order?"}), *untouched)
    assert reworded(case, 1) == case.model_copy(update={"turns": expected})
    wordless = Case(id="b", turns=untouched)
    assert rewording_count(wordless) == 0
    assert reworded(wordless, 2) is wordless
