import random

import pytest
from badline.audio.voices.spoken import spoken_form
from badline.fitness.text.values import contains_phrase, digits_for_words, normalise, same_value
from badline.fitness.text.wer import changed_words, word_errors

ONE_VALUE = [
    ("471", "four seven one", "4-7-1", "4 7 1", "Four, seven, one.", "four hundred and seventy-one", 471, [4, 7, 1]),
    ("0471", "oh four seven one", "zero four seven one", "0-4-7-1"),
    ("fifty dollars", "$50", "$50.00", "50 bucks", 50, 50.0, ["50"], {"value": 50}),
    ("15", "fifteen"),
    ("-50", "minus fifty", "-$50", "$-50", -50),
    ("550", "double five oh"),
    ("5216055", "five two one sixty fifty five", "521-6055", "521.60.55"),
    ("18005550142", "one eight hundred five five five oh one four two", "1 (800) 555-0142"),
    ("$12.50", "twelve dollars and fifty cents", "twelve dollars fifty", "twelve point five", 12.5),
    ("$1,500", "fifteen hundred", "one thousand, five hundred dollars", "1.5 thousand", 1500),
    ("$0.30", "thirty cents", 0.1 + 0.2),
    ("100", "a hundred", "one hundred"),
    ("0", "oh", "zero", 0),
    ("D-I-A-Z", "diaz", "D. I. A. Z.", "d i a z", "Díaz"),
    ("O'Brien", "o\u2019brien", "\u201cOBRIEN!\u201d"),
    ("AB123", "a b one two three", "ab-123"),
    ("March 3", "march third", "March 3rd"),
    ("Москва", "москва."),
    ("東京",),
    ("大阪",),
    ("काम",),
    ("कम",),
    ("true", True),
    ("no", False),
    ("checking, savings", ["checking", "savings"]),
]


@pytest.mark.parametrize("forms", ONE_VALUE, ids=lambda forms: forms[0])
def test_forms_of_one_value_match_each_other_and_nothing_else(forms):
    others = [form for group in ONE_VALUE if group is not forms for form in group]
    for expected in (form for form in forms if isinstance(form, str)):
        assert [form for form in forms if not same_value(expected, form)] == [], expected
        assert [form for form in others if same_value(expected, form)] == [], expected


@pytest.mark.parametrize(
    ("expected", "actual"),
    [("$50", "€50"), ("$50", "fifty cents"), ("1", True), ("none", None), ("50", []), ("?", "!"), ("5", float("nan"))],
)
def test_lookalikes_differ(expected, actual):
    assert not same_value(expected, actual)


def test_canonical_tokens():
    assert normalise("Send $1,500 to D-I-A-Z, OK?") == ["send", "1500", "dollars", "to", "diaz", "okay"]
    assert normalise("Am I a member?") == ["am", "i", "a", "member"]
    assert normalise("Yes, hundred. Or, thousand") == ["yes", "100", "or", "1000"]
    assert normalise(" ... ") == []


@pytest.mark.parametrize(
    ("text", "phrase", "found"),
    [
        ("I know", "no", False),
        ("No, thanks", "no", True),
        ("You can't do that", "you can", False),
        ("You have $500", "$50", False),
        ("You have $50.25", "$50", False),
        ("You have -$50", "$50", False),
        ("You have $50.", "fifty dollars", True),
        ("You have $50", "50", True),
        ("ending in 4 8 2 1", "4821", True),
        ("ending in 4 8 2 1 5", "4821", False),
        ("Card ending 4821. 2 payments are due", "4821", True),
        ("From account 4821, fifty dollars", "$50", True),
        ("Press 1, 2 or 3", "press 1", True),
        ("残高は五千円です", "残高", True),
        ("anything", "", False),
    ],
)
def test_phrases_match_on_token_boundaries(text, phrase, found):
    assert contains_phrase(text, phrase) is found


@pytest.mark.parametrize(
    ("text", "rewritten"),
    [
        ("my pin is four eight, 2-1", "my pin is 4821"),
        ("Send fifty dollars, please.", "Send $50, please."),
        ("twelve dollars and fifty cents", "$12.50"),
        ("Oh, four eight two one", "Oh, 4821"),
        ("account 4821, fifty dollars", "account 4821, $50"),
        ("call (415) 555-0142", "call 4155550142"),
        ("wait a second, the other one at 3:30", "wait a second, the other one at 3:30"),
    ],
)
def test_numbers_in_running_text_become_figures(text, rewritten):
    assert digits_for_words(text) == rewritten


@pytest.mark.slow
def test_any_jumble_has_an_answer():
    pieces = "oh a and point double minus hundred thousand million twenty five third march dollars cents 0 07 1.5 1,000"
    pieces = [*pieces.split(), *"$-,.:/%()'²½٣東é", "9" * 40, " ", " "]
    draw = random.Random(0)
    for _ in range(1500):
        text, other = (draw.choice(["", " "]).join(draw.choices(pieces, k=draw.randint(0, 8))) for _ in range(2))
        assert same_value(text, text)
        assert word_errors(text, text)[0] == 0
        assert [word for word, _ in changed_words(text, other)[0]] == text.split()
        assert isinstance(digits_for_words(text) + spoken_form(text), str)
