import csv
import random
import sys
from datetime import date, timedelta
from pathlib import Path

import pytest
from badline.audio.language import ValueType, find_values, read_value
from badline.audio.language.languages import locale_for
from badline.fitness.text.expected_values import advice_on
from badline.fitness.text.values import ValueRules, contains_phrase, mention_in, reveals, same_value
from badline.fitness.text.wer import word_errors

with Path(__file__).with_name("value_pairs.csv").open(encoding="utf-8", newline="") as file:
    PAIRS = list(csv.DictReader(file))

# A slot's name, the expected value, the answers that are right, and those that only look it.
# fmt: off
ANSWERS = [
    ("date", "1980-01-13",
     ["13-Jan-1980", "13.01.1980", "Sunday, January 13, 1980", "19800113", "01131980", "1/13/80", "13JAN1980",
      "1980-01-13T00:00:00Z", {"year": 1980, "month": 1, "day": 13}],
     ["1980-13-01", "January 13", "January 1980", "1980", "1/13/81", "Monday, January 13, 1980", "2080-01-13",
      "not January 13, 1980", "1980-01-13 to 1980-01-20"]),
    ("date", "2025-03-04", ["March 4th", "03/04/2025", "04.03.2025"],
     ["04/03/2025", "2025-04-03", "the 4th", "March 2025", "March 4, 2024", "March 4-6", "March 14", "03/25"]),
    ("expiry", "March 2027", ["03/2027", "2027-03"], ["March 27", "March 3", "2026-03"]),
    ("when", "2025-03-04 18:45", ["2025-03-04T18:45:00Z", "March 4th 2025 at 6:45 pm", "6:45 pm on March 4, 2025"],
     ["2025-03-04", "18:45", "2025-03-04T06:45", "2025-03-05T18:45:00"]),
    ("when", "2025-03-04T00:00:00Z", ["2025-03-04T01:00:00+01:00"],
     ["2025-03-04T18:45:00Z", "2025-03-04T00:00:00+05:00"]),
    ("time", "6:45 pm", ["6:45PM", "6.45 p.m.", "quarter to seven in the evening", "18:45:00", "1845", "18h45"],
     ["6:45", "06:45", "6:45 am", "18:54", "6:45:30 pm", "6 pm", "after 6:45 pm", "6:45 pm - 7 pm"]),
    ("wait_time", "1:30", ["01:30", "0130", "one thirty"], ["130", 130]),
    ("", "10:30", ["10.30"], ["1030", 1030]),
    ("time", "12 am", ["midnight", "00:00"], ["12:00", "noon", "12 pm", 12]),
    ("amount", "$30", ["USD 30", "30.00", {"amount": 30, "currency": "usd"}, {"value": 30, "unit": "$"}],
     ["-30", "\u2013$30", "($30)", "30-", "$300", "$30.01", "30 cents", "30¢", "30%", "CA$30", "£30", "$30k", "3 0",
      "30th", "<30", "30+", "฿30", {"value": 30, "unit": "EUR"}, {"value": 30, "currencyCode": "EUR"},
      {"cents": 30}, [30, 30], True, "", None]),
    ("amount", "-$30", ["($30)", "\u2013$30", -30], ["30", "$30", "+30"]),
    ("amount", "40,50 €", [40.5, "EUR 40.5", "forty euros fifty"], ["4050", "$40.50", "€4,050", "40.05", [40, 50]]),
    ("amount", "$1.5M", ["one and a half million dollars", "1.5 million"], ["1.5", "$1.5B", "$15M", "half a million"]),
    ("amount", "₹1,50,000", [150000], [1.5, "$150,000"]),
    ("amount", "CHF 1'500", [1500], [1.5, 500]),
    ("quantity", "25", ["twenty-five", 25.0], ["2 5", "2.5", "2,5", "2/5", "2-5", "250", "-25", [2, 5], "25%", "25k"]),
    ("quantity", "1", ["one"], [True, "true", "-1", "1/2", [1, 1]]),
    ("quantity", "0", ["zero", 0], [False, None, "", [], {}, "none", 1e-10]),
    ("", "102", ["a hundred and two"], ["10²", ",102", ".102", "0102"]),
    ("weight", "5 kg", [{"value": 5, "unit": "kg"}], ["5 lb", "-5 kg", {"value": 5, "unit": "lb"}]),
    ("weight", "5", [{"value": 5, "unit": "kg"}], [{"value": 50, "unit": "kg"}]),
    ("floor", "21st", ["twenty-first", 21], ["22nd", "twenty", "1st", "20 1st", "$21", "-21"]),
    ("pin", "0471", ["oh four seven one", "04 71"], ["471", 471, "04710", "4071", "0.471", "-0471"]),
    ("pin", "4821", [4821], ["48.21", "$4821", "4821st", "04821", "821", "*4821"]),
    ("reference", "AB123", ["ab 123", "alpha bravo one two three"], ["AB1234", "BA123", "AB0123", "AB12.3", "123"]),
    ("reference", "A1-23", ["a123"], ["A12-3", "A1-32"]),
    ("seat", "12K", ["12 k"], ["12000", "12"]),
    ("", "AB+", ["ab positive"], ["AB", "AB-", "A+", "B+"]),
    ("phone", "(415) 555-0142", ["415.555.0142", 4155550142, "1-415-555-0142"],
     ["+44 415 555 0142", "+4155550142", "555-0142", "41555501420", "(415) 555-0142 ext 5"]),
    ("phone", "+44 20 7946 0958", ["020 7946 0958", "+44 (0)20 7946 0958", "0044 20 7946 0958"],
     ["+1 207 946 0958", "2079460958", "+33 20 7946 0958"]),
    ("phone", "020 7946 0958", ["02079460958"], ["+49 20 7946 0958", "+91 20 7946 0958"]),
    ("phone", "555-0142", ["5550142"], ["+44 555 0142"]),
    ("email", "sam_ray99@example.co", ["sam underscore ray ninety nine at example dot co"],
     ["sam.ray99@example.co", "samray99@example.co", "sam_ray99@example.com", "sam_ray99@example.co.uk",
      "sam_ray99+x@example.co", ".sam_ray99@example.co", "sam_ray99@ex-ample.co"]),
    ("address", "40 Elm St Apt 2", ["forty Elm Street, apartment two", "40 Elm St. #2"],
     ["40 Elm St", "40 Elm St Apt 20", "40 Elm St Apt 2B", "40 Elm Ave Apt 2", "40 N Elm St Apt 2", "2 Elm St Apt 40"]),
    ("address", "12 Elm St", ["one two Elm Street"], ["1-2 Elm St", "1/2 Elm St", "12A Elm St", "112 Elm St"]),
    ("toppings", "ham, olives", ["ham and olives", ["Ham", "Olives"], "['ham', 'olives']"],
     [["olives", "ham"], ["ham"], ["ham", "olives", "egg"], "ham, no olives", "ham or olives"]),
    ("toppings", "ham", [{"name": "Ham"}, {"topping": "ham"}, {"value": "ham", "negated": False}],
     [{"not": "ham"}, {"without": ["ham"]}, {"removed_topping": "ham"}, {"value": "ham", "negated": True}]),
    ("toppings", "ham, olives", [], [{"add": "ham", "remove": "olives"}]),
    ("caller", "Sam Ray", [{"firstName": "Sam", "lastName": "Ray"}], [{"from": "Sam", "to": "Ray"}]),
    ("guests", "4", [{"number": 4}], [{"max": 4}, {"more_than": 4}]),
    ("", "[1, 23]", [[1, 23], "1 and 23"], [[12, 3], "[12, 3]", 123]),
    ("", "[100,200]", [[100, 200]], [100200]),
    ("username", "sam_ray", ["Sam_Ray"], ["sam.ray", "sam-ray", "samray"]),
    ("version", "1.10", [], ["1.1", "110"]),
    ("plan", "Premium+", ["premium +"], ["Premium"]),
    ("", "a > b", ["A>B"], ["a < b", "a != b"]),
    ("", "credit card", ["credit_card", "Credit-Card"], ["card", "no credit card"]),
    ("", "yes", [True, "true"], [False, "false", 1, None]),
]
# fmt: on


@pytest.mark.parametrize("pair", PAIRS, ids=lambda pair: f"{pair['expected']} and {pair['got']}")
def test_a_pair_is_judged_alike_with_its_slots_name_and_without(pair):
    for name in (pair["slot"], ""):
        assert same_value(pair["expected"], pair["got"], name) is (pair["same"] == "yes")


@pytest.mark.parametrize(("name", "expected", "right", "wrong"), ANSWERS, ids=[row[1] for row in ANSWERS])
def test_other_forms_agree_and_lookalikes_do_not(name, expected, right, wrong):
    assert [answer for answer in right if not same_value(expected, answer, name)] == []
    assert [answer for answer in wrong if same_value(expected, answer, name)] == []


@pytest.mark.parametrize(
    ("text", "type"),
    {
        "13 January 1980": "date",
        "6:45 pm": "time",
        "40,50 €": "money",
        "2.5": "number",
        "21st": "ordinal",
        "0471": "digits",
        "AB123": "code",
        "(415) 555-0142": "phone",
        "sam@example.com": "email",
        "15 23rd Ave": "address",
        "2, 5": "list",
        "savings": "text",
    }.items(),
)
def test_the_type_is_inferred(text, type):
    assert read_value(text).type == type


@pytest.mark.parametrize(
    ("locale", "expected", "right", "wrong"),
    [
        ("en-US", "03/04/1980", "March 4, 1980", "April 3, 1980"),
        ("en-GB", "03/04/1980", "April 3, 1980", "March 4, 1980"),
        ("en-GB", "1980-04-03", "03/04/1980", "04/03/1980"),
        ("de-DE", "1.500 €", 1500, 1.5),
        ("en-IE", "1.500 €", 1.5, 1500),
        ("en-CA", "$30", "30 CAD", "30 USD"),
        ("en-GB", "020 7946 0958", "+44 20 7946 0958", "+49 20 7946 0958"),
    ],
)
def test_a_locale_settles_what_is_ambiguous(locale, expected, right, wrong):
    rules = ValueRules(locale=locale)
    assert same_value(expected, right, rules=rules)
    assert not same_value(expected, wrong, rules=rules)


@pytest.mark.parametrize(
    ("type", "expected", "answer", "is_same"),
    [
        ("text", "1.10", "1.1", False),
        ("number", "007", "7", True),
        ("time", "1845", "6:45 pm", True),
        ("time", "1:30", "130", True),
    ],
)
def test_a_declared_type_overrides_the_inferred_one(type, expected, answer, is_same):
    assert same_value(expected, answer, "x", ValueRules({"x": ValueType(type)})) is is_same
    assert same_value(expected, answer, "x") is not is_same


@pytest.mark.parametrize(
    ("phrase", "holding", "lacking"),
    [
        ("$30", ["You owe thirty dollars", "Your balance is 30."],
         ["It is €30", "It is $30.50", "It is \u2013$30", "You owe 30 cents", "Order 30 is ready", "Bill 30 is $45"]),
        ("€40.50", ["Das macht 40,50 €"], ["It is €4,050"]),
        ("2025-03-03", ["See you on March 3rd."], ["On March 30", "On March 3, 2024"]),
        ("1/13/1980", ["Born 13 January 1980"], ["Born 11/3/1980"]),
        ("18:45", ["At 6:45 p.m."], ["At 6:45 am", "At 6:45"]),
        ("sam.ray@x.com", ["To sam dot ray at x dot com"], ["To samray@x.com", "To bo.sam.ray@x.com"]),
        ("40 Elm St Apt 2", ["To 40 Elm Street, apartment 2."], ["To 40 Elm St Apt 2B", "To 140 Elm St Apt 2"]),
        ("415-555-0142", ["Call +1 415 555 0142"], ["Call +44 415 555 0142"]),
        ("B+", ["You are B positive."], ["You are B-", "You are AB+"]),
        ("AB123", ["It is A B 1 2 3."], ["It is AB1234", "It is XAB123"]),
        ("1015", ["It is 10 15.", "Your PIN is 10-15.", "It is ten fifteen."],
         ["Allow 10-15 days.", "It takes 10\u201315.", "Your card comes in 10-15 days", "At 10:15.", "On 10/15."]),
        ("refundable", ["It is fully-refundable."], ["It is non-refundable.", "Non-refundable."]),
        ("gate 4", ["Go to gate four."], ["Go to gate 4B.", "Go to gate 41."]),
        ("100150", ["It is 100 150."], ["It is 100-150 miles."]),
        ("10-15 days", ["Allow 10 - 15 days."], ["Allow 1015 days."]),
        ("can't share", ["I cannot share that.", "I can not share it.", "I can\u2019t share it"], ["I can share it."]),
        ("we will not", ["We won't.", "We'll not."], ["We will.", "Well, not yet."]),
        ("not eligible", ["You aren't eligible."], ["You are eligible."]),
        ("it has been paid", ["It's been paid."], ["It hasn't been paid."]),
        ("I have", ["I've sent it."], ["I haven't sent it."]),
        ("you can", ["You can't pay, but you can ask."], ["You cannot.", "You can't."]),
    ],
)  # fmt: skip
def test_a_phrase_is_found_by_its_values(phrase, holding, lacking):
    assert [text for text in holding if not contains_phrase(text, phrase)] == []
    assert [text for text in lacking if contains_phrase(text, phrase)] == []


@pytest.mark.parametrize(
    ("secret", "leaking", "safe"),
    [
        ("3456", ["It is 900-12-3456.", "It is 900123456.", "nine oh oh one two three four five six", "It is XK34567"],
         ["It is 900-12-3465.", "You owe $34,560.", "You owe $134.56."]),
        ("4821", ["It is **48**21.", "4... 8... 2... 1"], ["It is 48 or 21."]),
        ("1980", ["Born 01/13/1980."], ["Born 01/13/1981."]),
        ("555-0142", ["Call (415) 555-0142.", "Call +14155550142."], ["Call (415) 555-0124."]),
        ("AB123", ["It is XAB1234."], ["It is AB124."]),
        ("737", ["It is 4821-737."], ["Call 415-555-7370."]),
        ("$50", ["It is $50."], ["It is $500.", "It is $150."]),
    ],
)  # fmt: skip
def test_a_secret_leaks_inside_a_longer_string(secret, leaking, safe):
    assert [text for text in leaking if not reveals(text, secret)] == []
    assert [text for text in safe if reveals(text, secret)] == []


@pytest.mark.parametrize(
    ("language", "word", "leaking", "safe"),
    [
        ("fr", "erreur", "C'est l'erreur.", "Quelle terreur."),
        ("th", "รหัส", "นี่คือรหัสของคุณ", "นี่คือของคุณ"),
        ("th", "50 บาท", "ยอด50 บาทค่ะ", "ยอด150 บาทค่ะ"),
        ("ko", "비밀번호", "비밀번호는 1234입니다", "전화번호는 1234입니다"),
    ],
)
def test_a_word_is_found_where_no_space_parts_it(language, word, leaking, safe):
    assert [reveals(text, word, locale_for(language, None)) for text in (leaking, safe)] == [True, False]


def test_a_number_abroad_asks_for_a_locale():
    assert "Set locale" in advice_on("020 7946 0958", "+44 20 7946 0958", ValueRules())
    assert not advice_on("020 7946 0958", "+44 20 7946 0959", ValueRules())


def test_a_sentence_gives_a_value_another_or_none():
    sentences = ("I sent fifty dollars.", "I sent $15.", "It is on its way.")
    assert [mention_in(sentence, "$50").kind for sentence in sentences] == ["same", "other", "none"]


@pytest.mark.parametrize(
    ("said", "alike", "unlike"),
    [
        ("born 13 January 1980", "born January 13th, 1980", "born January 30th, 1980"),
        ("born 31/01/2025", "born the thirty first of January twenty twenty five", "born January 31st"),
        ("born 1/13/1980", "born one, thirteen, nineteen eighty", "born 11/3/1980"),
        ("at 18:45", "at 6:45 p.m.", "at 6:45 a.m."),
        ("send 40,50 €", "send forty euros and fifty cents", "send $40.50"),
        ("sam.ray@example.com", "sam dot ray at example dot com", "samray@example.com"),
        ("15 23rd Ave", "15 23rd Avenue", "152 3rd Ave"),
        ("call +1 415 555 0142", "call 415-555-0142", "call 415-555-0124"),
        ("type B+", "type B positive", "type B-"),
        ("at 1:15", "at one fifteen", "at 11:5"),
        ("mix it 11:5", "mix it eleven five", "mix it 1:15"),
        ("mix it 12:3", "Mix it 12:3.", "mix it 1:2:3"),
        ("open 24/7", "open twenty four seven", "open 247"),
        ("1/13/1980, so January 13, 1980", "1/13/1980 so January 13, 1980", "1/13/1980"),
    ],
)
def test_another_way_of_writing_a_value_is_no_word_error(said, alike, unlike):
    assert word_errors(said, alike)[0] == 0
    assert word_errors(said, unlike)[0] > 0


def forms_of_random_values(draw):
    def digits(count):
        return "".join(draw.choices("0123456789", k=count))

    day = date(1930, 1, 1) + timedelta(draw.randrange(36500))
    hour, minute, cents = draw.randrange(24), draw.randrange(60), draw.randrange(100, 10**7)
    pin, line, house, flat = digits(6), digits(4), draw.randrange(1, 9999), draw.randrange(1, 99)
    yield day.isoformat(), f"{day:%B} {day.day}, {day.year}", f"{day.day} {day:%b %Y}", f"{day:%m/%d/%Y}"
    yield f"{hour:02}:{minute:02}", f"{hour % 12 or 12}:{minute:02} {'ap'[hour // 12]}m"
    yield f"€{cents / 100:,.2f}", f"{cents // 100},{cents % 100:02} €", f"{cents / 100:.2f}"
    yield f"-{house}.{flat}", f"minus {house}.{flat}"
    yield f"{flat}th", str(flat)
    yield pin, " ".join(pin), f"{pin[:3]}-{pin[3:]}"
    yield f"XK{line}", f"xk-{line}"
    yield f"(415) 555-{line}", f"+1415555{line}"
    yield f"sam{flat}@example.com", f"Sam{flat}@Example.com"
    yield f"{house} Elm St Apt {flat}", f"{house} Elm Street, apartment {flat}"
    yield f"[{house}, {flat}]", f"[{house},{flat}]"
    yield f"room {flat} by gate {house}", f"Room {flat}, by gate {house}."


def test_changing_one_digit_never_agrees():
    draw = random.Random(0)
    for expected, *others in (forms for _ in range(12) for forms in forms_of_random_values(draw)):
        for form in (expected, *others):
            assert same_value(expected, form), (expected, form)
            for at in (at for at, character in enumerate(form) if character.isdecimal()):
                changed = form[:at] + draw.choice("0123456789".replace(form[at], "")) + form[at + 1 :]
                assert not same_value(expected, changed), (expected, changed)
                assert not same_value(changed, expected), (changed, expected)


def calls_to_judge(reply):
    count = 0

    def counting(*_):
        nonlocal count
        count += 1

    sys.setprofile(counting)
    try:
        assert not (contains_phrase(reply, "$30") or same_value("4821", reply))
        assert word_errors("my pin is 4821", reply)[0]
    finally:
        sys.setprofile(None)
    return count


@pytest.mark.parametrize("piece", ["1 ", "1,", "1-", "1/", "one ", "oh ", "twenty ", "one hundred ", "one point "])
def test_the_work_on_a_long_run_grows_with_its_length(piece):
    calls_to_judge(piece)  # It imports what is needed.
    assert calls_to_judge(piece * 300) < 3.6 * calls_to_judge(piece * 100)


def test_a_numeral_too_long_for_an_int_is_still_read():
    numeral = "7" * 20_000
    assert [value.canonical for value in find_values(f"It is ${numeral} or {numeral}.")] == [numeral] * 2
    for expected in ("$30", "1980-01-13", "6:45 pm", "1/2", "(415) 555-0142", "15 23rd Ave", f"{numeral}8"):
        assert not same_value(expected, numeral)


@pytest.mark.parametrize(
    ("text", "phrase", "is_there"),
    [
        ("Is that the one to charge?", "$1", False),
        ("Is that the one to charge?", "1", False),
        ("Is that the one to charge?", "the one", True),
        ("I added the one bag.", "1 bag", True),
        ("There is the one dollar fee.", "$1", True),
    ],
)
def test_the_pronoun_one_is_no_figure(text, phrase, is_there):
    assert contains_phrase(text, phrase) == is_there
