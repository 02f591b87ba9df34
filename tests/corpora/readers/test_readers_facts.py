"""What a listening caller knows, in every format of suite."""

import json
from datetime import datetime, time

import openpyxl
import pytest
from badline.audio.language import ValueType
from badline.audio.support.errors import BadlineError
from badline.corpora.readers import read_suite
from badline.corpora.yaml_writer import suite_yaml
from badline.fitness.text.expected_values import check_expected_values
from badline.fitness.text.values import ValueRules
from badline.harness.records.unchecked import unread_facts

FACTS = {
    "account number": "00482139",
    "amount": "$85.20",
    "date of birth": "1980-01-13",
    "time": "14:30",
    "paper": "no",
}
YAML = (
    "- text: Pay.\n  habit: terse\n  patience: 2\n"
    "  facts: {account number: 00482139, amount: $85.20, date of birth: 1980-01-13, time: 14:30, paper: no}\n"
)
VALUES = "00482139,$85.20,1980-01-13,14:30,no"


@pytest.fixture
def read(tmp_path):
    def read(name, content):
        (tmp_path / name).write_text(content)
        return read_suite(tmp_path / name)

    return read


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", f"text,habit,patience,{','.join(f'fact.{name}' for name in FACTS)}\nPay.,terse,2,{VALUES}"),
        ("a.txt", f"text,{','.join(f'fact.{name}' for name in FACTS)},habit,patience\nPay.,{VALUES},terse,2"),
        (
            "a.csv",
            "Text;Habit;Patience;FACT.ACCOUNT_NUMBER;Facts.Amount;Fact: Date of Birth;fact . time;fact.paper;fact.pin\n"
            'Pay.;Terse;2.0;="00482139";$85,20;1980-01-13 00:00:00;14:30:00;no',
        ),
        ("a.tsv", f"text\tfacts\thabit\tpatience\nPay.\t{json.dumps(FACTS)}\tterse\t2"),
        ("a.jsonl", json.dumps({"text": "Pay.", "facts": FACTS | {"pin": None}, "habit": ["terse"], "patience": 2})),
        (
            "a.yaml",
            "- text: Pay.\n  habit: [terse]\n  patience: 2\n  facts:\n    - accountNumber: 00482139\n"
            "    - {Amount: $85.20, date_of_birth: 1980-01-13T00:00:00Z, time: 14:30, paper: no}",
        ),
    ],
)
def test_every_format_gives_the_same_case(read, name, content):
    (case,) = read("clean.yaml", YAML)
    assert (case.facts, case.habit, case.patience) == (FACTS, ("terse",), 2)
    assert read(name, content) == [case] == read("written.yaml", suite_yaml([case]))


def test_a_workbook_gives_its_cells_as_they_are_shown(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["text", *(f"fact.{name}" for name in FACTS)])
    book.active.append(["Pay.", 482139, 85.2, datetime(1980, 1, 13), time(14, 30), "no"])
    book.active.append(["Hello."])
    book.active["B2"].number_format, book.active["C2"].number_format = "00000000", '"$"#,##0.00'
    book.save(tmp_path / "a.xlsx")
    whole, bare = read_suite(tmp_path / "a.xlsx")
    assert (whole.facts, bare.is_whole_call) == (FACTS, False)


@pytest.mark.parametrize(
    ("name", "serial", "meant"), [("date of birth", "29233", "date 1980-01-13"), ("time", "0.604166667", "time 14:30")]
)
def test_a_spreadsheets_serial_number_is_refused(read, name, serial, meant):
    with pytest.raises(BadlineError, match=f"how a spreadsheet stores the {meant}"):
        check_expected_values(read("a.csv", f"text,fact.{name}\nHi.,{serial}"), ValueRules())


def test_a_date_that_could_be_two_asks_for_a_locale(read):
    cases = read("a.csv", "text,fact.date of birth\nHi.,03/04/1980")
    assert "Set locale" in check_expected_values(cases, ValueRules())[0]
    assert not check_expected_values(cases, ValueRules(locale="en-GB"))


def test_a_list_is_one_fact(read):
    assert read("a.yaml", "- {text: Hi., facts: {toppings: [ham, olives]}}")[0].facts == {"toppings": "ham, olives"}


def test_other_facts_give_another_id(read):
    first, second = read("a.csv", "text,fact.pin\nPay.,1234\nPay.,1235")
    assert second.id not in (first.id, f"{first.id}-2")


def test_a_slots_type_holds_for_the_fact_of_its_name(read):
    ((name, text),) = read("a.csv", "text,fact.orderSize\nPay.,12")[0].facts.items()
    assert ValueRules({"orderSize": ValueType.DIGITS}).read(text, name).type is ValueType.DIGITS


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "text,fcat.pin\nHi.,1", 'Did you mean "fact.pin"'),
        ("a.csv", "text,fact.a,fac.pin\nHi.,1,1", 'Did you mean "fact.pin"'),
        ("a.csv", "text,fact.a,Fact PIN\nHi.,1,1", 'Did you mean "fact.pin"'),
        ("a.csv", "text,fact.a,habbit\nHi.,1,terse", 'Did you mean "habit"'),
        ("a.jsonl", '{"text": "Hi.", "facts": {"a": 1}, "patence": 2}', 'Did you mean "patience"'),
        ("a.csv", "text,fact.a b,fact.A_B\nHi.,1,1", "mean the same"),
        ("a.csv", "text,fact.a,habit\nHi.,1,ters", 'row 2: there is no habit called "ters". Did you mean "terse"'),
        ("a.csv", "text,fact.a,habit\nHi.,1,terse and chatty", "both terse and chatty"),
        ("a.csv", "text,fact.a,patience\nHi.,1,low", "a whole number from 0 to 10"),
        ("a.csv", "text,fact.card\nHi.,4.11111E+15", 'the fact "card" "4.11111E+15" lost digits'),
        ("a.csv", "text,fact.pin\nHi.,-", "cannot be said"),
        ("a.csv", f"text,fact.pin\nHi.,{'1' * 201}", "Shorten it to 200"),
        ("a.jsonl", json.dumps({"text": "Hi.", "facts": {f"a{n}": n for n in range(51)}}), "limit of 50"),
        ("a.yaml", "- text: Hi.\n  facts:\n    flat: #4", 'line 3: the fact "flat" is blank'),
        ("a.yaml", "- {text: Hi., facts: {address: {street: High}}}", "is a mapping"),
        ("a.yaml", "- {text: Hi., facts: {PIN: 1, pin: 2}}", "given twice"),
        ("a.yaml", "- {text: Hi., facts: {'?': 1}}", "cannot name a fact"),
        ("a.yaml", "- {text: Hi., facts: [1234]}", "name: value"),
        ("a.yaml", "- {text: Hi., facts: {amount: $1,250}}", "a comma cuts"),
        ("a.yaml", "- {text: Hi., facts: {pin: 1}, answers: [{when: x, say: y, fact: pim}]}", 'Did you mean "pin"'),
        ("a.yaml", "- {text: Hi., answers: [{when: x, say: y, fact: pin}]}", 'Give the case its "facts"'),
        ("a.yaml", "- {text: Hi., fact: {pin: 1}}", 'Did you mean "facts"'),
    ],
)
def test_a_slip_is_named(read, name, content, message):
    with pytest.raises(BadlineError) as refusal:
        read(name, content)
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("tags", "is_warned_of"),
    [
        ({"fact_check": "yes", "fact": "a", "facts": "none", "act.type": "ask"}, False),
        ({"fact sheet": "B", "habit": "smoker", "habits": "x", "patience": "3", "patients": "2"}, False),
        ({"fact_account": "48213907"}, True),
        ({"facts": "amount=85"}, True),
        ({"habit": "chatty"}, True),
    ],
)
def test_in_a_suite_with_no_facts_such_names_are_tags(read, tags, is_warned_of):
    (bare,) = read("bare.txt", "Pay.")
    (case,) = read("a.csv", f"text,{','.join(tags)}\nPay.,{','.join(tags.values())}")
    assert case == bare.model_copy(update={"tags": {name.replace(" ", "_"): tag for name, tag in tags.items()}})
    assert read("a.jsonl", json.dumps({"text": "Pay."} | tags)) == [case]
    assert bool(unread_facts([case])) == is_warned_of
