"""Each kind of written value is said as a caller says it, and survives a voice and Whisper."""

import json
import random
import re
from datetime import date, timedelta

import pytest
from badline.audio.voices.spoken import spoken_form
from badline.fitness.text.phrases import contains_phrase
from badline.fitness.text.wer import word_error_rate
from badline.harness import generate, run

SAID = """
Call me at 3:30pm. | call me at three thirty p m
The loan is $1.5M. | the loan is one point five million dollars
Take 1/2 a tablet. | take half a tablet
I need 150 small boxes. | i need one hundred fifty small boxes
I was born Apr 6 1972. | i was born april sixth nineteen seventy two
I was born on 1972-04-06. | i was born on april sixth nineteen seventy two
It's jo_lee@example.com. | it's jo underscore lee at example dot com
My postcode is BS1 4ST. | my postcode is b s one four s t
My postcode is M4 2XX. | my postcode is m four two x x
Flat 4A. | flat four a
£2.5bn or €300k | two point five billion pounds or three hundred thousand euros
1.5M dollars | one point five million dollars
40,50 € | forty euros and fifty cents
1.500 € | one thousand five hundred euros
₹1,50,000 | one hundred fifty thousand rupees
CA$30 or ¥5000 | thirty canadian dollars or five thousand yen
$9.99/mo | nine dollars and ninety nine cents per month
$1-2M | one million dollars to two million dollars
$10-$20 | ten dollars to twenty dollars
about 10-15 | about ten to fifteen
100\N{EN DASH}150 | one hundred to one hundred fifty
2019-2021 | twenty nineteen to twenty twenty one
open 9-5 Mon-Fri | open nine to five monday to friday
$-20 | minus twenty dollars
-€1.5M | minus one point five million euros
-105 degrees | minus one hundred five degrees
Tue, Mar 5 | tuesday march fifth
5 Mar 2024 | the fifth of march twenty twenty four
the 1st of Jan | the first of january
2024-03-05T14:30 | march fifth twenty twenty four at fourteen thirty
27.05.2023 | the twenty seventh of may twenty twenty three
the 1990s | the nineteen nineties
at 12:00pm | at twelve p m
at 18:00 | at eighteen hundred
at 14h30 | at fourteen thirty
+44 20 7517 1100 | plus four four two zero seven five one seven one one zero zero
555-0132 x204 | five five five zero one three two extension two zero four
SW1A 1AA | s w one a one a a
ABC-123-XYZ | a b c one two three x y z
mary-jane7@example.net | mary dash jane seven at example dot net
12 Elm St, Apt 4A | twelve elm street apartment four a
45 St. John's Rd | forty five saint john's road
90 W Lake Ave # 44 | ninety west lake avenue number forty four
150 lbs and 250g | one hundred fifty pounds and two hundred fifty grams
1200 sq ft | one thousand two hundred square feet
6'2" | six foot two
120/80 | one hundred twenty over eighty
1½ cups | one and a half cups
2/3 of it | two thirds of it
150% | one hundred fifty percent
~20 or <5 | about twenty or under five
acct no. 4821 w/o fees | account number four eight two one without fees
"""
KEPT = {
    "April 6 1972": "April 6th nineteen seventy two",
    "at 3:30 pm or 9 a.m.": "at three thirty pm or nine a.m.",
    "on 3/4": "on three, four",
    "from 555-1234": "from five five five, one two three four",
    "my code is 12-34": "my code is one two, three four",
    "flight 150 departs soon": "flight one five zero departs soon",
    "it's 4821 thanks": "it's four eight two one thanks",
    "I need the 1099 forms": "I need the one zero nine nine forms",
    "3-5 days": "three to five days",
    "5 kg, 65k and 20 USD": "five kg, sixty five k and twenty USD",
    "a 4x4 with 5g": "a four x four with five g",
    "sam.ray@example.com": "sam.ray@example.com",
    "see Dr. Lee on the 102nd floor": "see Dr. Lee on the 102nd floor",
}


def words(spoken):
    return " ".join(re.findall(r"[^\s,.]+", spoken.lower()))


@pytest.mark.parametrize(("written", "said"), [row.split(" | ") for row in SAID.strip().splitlines()])
def test_a_value_is_said_by_its_type(written, said):
    assert words(spoken_form(written)) == said


@pytest.mark.parametrize(
    ("written", "right", "wrong"),
    [
        ("Take 1/2 a tablet.", "Take half a tablet.", "Take a tablet."),
        ("Open Mon-Fri.", "Open Monday to Friday.", "Open Monday to Sunday."),
        ("It's $9.99/mo.", "It's $9.99 per month.", "It's $9.90 per month."),
        ("It weighs 135 lbs.", "It weighs 135 pounds.", "It weighs 153 pounds."),
        ("On 1/13/1980 w/o fees.", "On 1/13/1980 w/o fees.", "On 11/3/1980 w/o fees."),
    ],
)
def test_shorthand_that_is_heard_as_it_was_said_is_no_word_error(written, right, wrong):
    assert word_error_rate(written, right) == 0 < word_error_rate(written, wrong)


@pytest.mark.parametrize(("written", "spoken"), KEPT.items())
def test_what_the_release_said_rightly_keeps_its_words_and_so_its_clip(written, spoken):
    assert spoken_form(written) == spoken


@pytest.mark.parametrize(
    ("written", "locale", "said"),
    [
        ("03/04/1980", None, "oh three oh four nineteen eighty"),
        ("03/04/1980", "en-US", "march fourth nineteen eighty"),
        ("03/04/1980", "en-GB", "the third of april nineteen eighty"),
        ("12/25/24", "en-US", "december twenty fifth twenty four"),
        ("1972-04-06", "en-GB", "the sixth of april nineteen seventy two"),
        ("$1.500 for 2,5", "de-DE", "one thousand five hundred dollars for two point five"),
        ("$30", "en-AU", "thirty dollars"),
    ],
)
def test_the_locale_settles_what_is_said(written, locale, said):
    assert words(spoken_form(written, locale)) == said


def test_any_date_is_said_as_that_date_and_not_the_next():
    draw = random.Random(0)
    for _ in range(100):
        day = date(1930, 1, 1) + timedelta(draw.randrange(38_000))
        for form, locale in {"%Y-%m-%d": None, "%d-%b-%Y": None, "%m/%d/%Y": "en-US", "%d/%m/%Y": "en-GB"}.items():
            spoken = spoken_form(f"It was {day:{form}}.", locale)
            assert contains_phrase(spoken, str(day)), spoken
            assert not contains_phrase(spoken, str(day + timedelta(1))), spoken


@pytest.mark.parametrize("text", ["Flat 4A is mine", "Flat 4a is mine", "Gate A please", "K1A then"])
def test_espeak_takes_no_letter_for_the_article(text):
    from piper.phonemize_espeak import EspeakPhonemizer

    phonemes = "".join("".join(sentence) for sentence in EspeakPhonemizer().phonemize("en-us", spoken_form(text)))
    assert "\u0250" not in phonemes
    assert "\u02c8e\u026a," in phonemes


@pytest.mark.slow
def test_values_survive_a_voice_and_whisper(tmp_path):
    values = {
        "The loan is $1.5M.": "$1,500,000",
        "Call me at 3:30pm.": "15:30",
        "I need 150 small boxes.": "150 small boxes",
        "I was born on 03/04/1980.": "1980-04-03",
    }
    (suite := tmp_path / "suite.txt").write_text("\n".join(values))
    finished = run(suite, lambda text: "Okay.", tmp_path / "run", snr="clean", locale="en-GB")
    heard = {result.text: result.heard for result in finished.results if not result.control}
    assert [heard[text] for text, value in values.items() if not contains_phrase(heard[text], value)] == []


@pytest.mark.slow
def test_the_cache_serves_no_clip_of_another_locale(tmp_path):
    (suite := tmp_path / "suite.txt").write_text("On 03/04/1980.")

    def clip(name, locale):
        generate(suite, out=tmp_path / name, snr="clean", locale=locale)
        return json.loads((tmp_path / name / "manifest.jsonl").read_text())["sha256"]

    assert clip("a", "en-GB") == clip("b", "en-IE") != clip("c", "en-US")
