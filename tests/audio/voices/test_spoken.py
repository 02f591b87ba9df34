import random

import pytest
from badline.audio.voices.spoken import spoken_form
from badline.fitness.text.values import same_value
from badline.fitness.text.wer import word_error_rate

FORMS = {
    "account 00471234": "account zero zero four seven, one two three four",
    "4-7-1": "four seven one",
    "471": "four seven one",
    "555-0142": "five five five, zero one four two",
    "(415) 555-0142": "four one five, five five five, zero one four two",
    "ending in 4821": "ending in four eight two one",
    "ending in 2024": "ending in two zero two four",
    "my PIN is 1500": "my PIN is one five zero zero",
    "zip 94107.": "zip nine four one, zero seven.",
    "code AB123": "code A, B, one two three",
    "$1,250.50": "one thousand two hundred fifty dollars and fifty cents",
    "$1 or $0.01": "one dollar or one cent",
    "$1.5 million": "one point five million dollars",
    "-$20": "minus twenty dollars",
    "1500 dollars": "one thousand five hundred dollars",
    "transfer 500 to savings": "transfer five hundred to savings",
    "send 275 to account 4821": "send two hundred seventy five to account four eight two one",
    "my last 3 payments": "my last three payments",
    "since 1998": "since nineteen ninety eight",
    "March 3, 2024": "March 3rd, twenty twenty four",
    "03/15/2025": "oh three, fifteen, twenty twenty five",
    "at 3:05 or 4:00": "at three oh five or four",
    "the 21st": "the 21st",
    "4.5%": "four point five percent",
    "D-I-A-Z": "D, I, A, Z",
    "an e-mail about my x-ray": "an e-mail about my x-ray",
    "": "",
}


@pytest.mark.parametrize(("text", "spoken"), FORMS.items())
def test_text_is_said_as_a_caller_would_and_means_the_same(text, spoken):
    assert spoken_form(text) == spoken
    assert word_error_rate(text, spoken) == 0


def test_any_amount_or_account_number_keeps_its_value():
    draw = random.Random(0)
    for _ in range(500):
        amount = f"${draw.randrange(10 ** draw.randint(1, 10)):,}.{draw.randrange(100):02}"
        account = "account " + "".join(draw.choices("0123456789", k=draw.randint(1, 16)))
        assert same_value(amount, spoken_form(amount)), amount
        assert same_value(account, spoken_form(account)), account


@pytest.mark.parametrize("text", ["[[h@loU]]", "[[[ a ]]]", "[ [[ x"])
def test_raw_phonemes_never_reach_the_synthesiser(text):
    assert "[[" not in spoken_form(text)


@pytest.mark.parametrize("text", ["A-D-A-M", "G-A-R-C-I-A thanks", "a-n-a is my name", "code A12"])
def test_espeak_says_every_spelled_a_as_a_letter(text):
    from piper.phonemize_espeak import EspeakPhonemizer

    phonemes = "".join("".join(sentence) for sentence in EspeakPhonemizer().phonemize("en-us", spoken_form(text)))
    letter_name = "\u02c8e\u026a"
    assert phonemes.count(letter_name) >= spoken_form(text).count("A") > 0
    assert "\u0250" not in phonemes  # The article.
