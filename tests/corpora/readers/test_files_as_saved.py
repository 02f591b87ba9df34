"""Each way of saving a file gives the clean file's result, or a message that names the cause."""

import re
from pathlib import Path

import pytest
from badline.audio.support.errors import BadlineError
from badline.corpora.probing.instructions import read_instructions
from badline.corpora.readers import read_suite
from badline.corpora.readers.slips import comma_doubt
from badline.corpora.readers.yaml_file import load_yaml
from badline.corpora.specs.loading import load_spec
from badline.corpora.yaml_writer import to_yaml
from badline.harness.calls.plan import make_plan
from badline.harness.config.settings import Settings
from badline.harness.demo_agents.loading import load_definition

ROOT = Path(__file__).parents[3]
SPEC = (ROOT / "samples/specs/parcel-line/tiny.yaml").read_text()
BANK = (ROOT / "harness/demo_agents/bank.yaml").read_text()
LONG_CHAIN = (
    "".join(f"  n{n}: {{if: {{slot: amount, equals: {n}}}, then: large-refund, else: n{n + 1}}}\n" for n in range(190))
    + "  n190: {decision: handoff}"
)
OPEN, CLOSE, OPEN_SINGLE, APOSTROPHE = "\u201c", "\u201d", "\u2018", "\u2019"

EDITED_FILES = [
    "corpora/probing/instructions.yaml",
    "corpora/prompts/conversations.yaml",
    "harness/demo_agents/bank.yaml",
    "harness/jobs/starter/badline.yaml",
    "samples/specs/parcel-line/v1.yaml",
]
SAVINGS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "Windows-1252": lambda text: f"# Café\n{text}".encode("cp1252"),
    "blank lines": lambda text: f"\n  \n{text}\n\n".encode(),
    "non-breaking indents": lambda text: re.sub(r"(?m)^ *(- )?(\w+: )?", lambda m: no_break(m[0]), text).encode(),
}


def no_break(text):
    return text.replace(" ", "\xa0")


@pytest.fixture
def write(tmp_path):
    def write_text(text, name="file.yaml"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return tmp_path / name

    return write_text


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("name", EDITED_FILES)
def test_yaml_reads_the_same_however_it_is_saved(write, name, saving):
    assert load_yaml(write(SAVINGS[saving]((ROOT / name).read_text()))) == load_yaml(ROOT / name)


@pytest.mark.parametrize(
    "prompt",
    [
        "Pay £40",
        "Send €20",
        "It's Zoë",
        "Book it à la carte",
        "Può ripetere?",
        "Martedì",
        "¡Hola!",
        "Grüß Gott",
        "½ kg",
    ],
)
def test_a_short_windows_1252_file_is_not_taken_for_another_code_page(write, prompt):
    assert read_suite(write(prompt.encode("cp1252"), "a.txt"))[0].text == prompt


@pytest.mark.parametrize(
    ("prompt", "code_page"),
    [
        ("Chcę sprawdzić saldo", 1250),
        ("Chci zjistit zůstatek na účtu. Přepojte mě na operátora.", 1250),
        ("Hétfőn délelőtt jó lenne", 1250),
        ("Я потерял карту", 1251),
        ("Відмініть замовлення", 1251),
        ("Έχασα την κάρτα μου", 1253),
        ("Kartımı kaybettim", 1254),  # noqa: RUF001
    ],
)
def test_another_code_page_is_refused_by_name(write, prompt, code_page):
    text = f"text,intent\nI lost my card,lost\n{prompt},other\n"
    with pytest.raises(BadlineError, match=f"line 3: .*Windows-{code_page}.*Save the file as UTF-8"):
        read_suite(write(text.encode(f"cp{code_page}"), "a.csv"))
    assert read_suite(write(text, "a.csv"))[1].text == prompt


def test_a_name_that_two_code_pages_spell_differently_is_shown_both_ways(write):
    def warnings_of(prompt, encoding):
        return make_plan(Settings(suite=write(prompt.encode(encoding), "a.txt"), text_only=True)).warnings

    (warning,) = warnings_of("My name is Dvořák", "cp1250")
    assert '"Dvoøák" where Windows-1250 has "Dvořák"' in warning
    assert not warnings_of("My name is Dvořák", "utf-8")
    assert not warnings_of("It\u2019s José, about the £5", "cp1252")


@pytest.mark.parametrize(
    ("text", "value"),
    [
        (f"a: {OPEN}no{CLOSE}", "no"),
        (f"a: {OPEN_SINGLE}it{APOSTROPHE}s 0123{APOSTROPHE}", f"it{APOSTROPHE}s 0123"),
        (f"a: [{OPEN}x{CLOSE}, {OPEN}null{CLOSE}]", ["x", "null"]),
        (f"a: {OPEN}No{CLOSE} means {OPEN}no{CLOSE}", f"{OPEN}No{CLOSE} means {OPEN}no{CLOSE}"),
        ("a: last\xa0four\xa0", "last four"),
        ("a: [20,10,5]", ["20", "10", "5"]),
        ("a: {act, handoff}", {"act": None, "handoff": None}),
        ("a: {x: 1, y: }", {"x": "1", "y": None}),
    ],
)
def test_yaml_values_as_typed(write, text, value):
    assert load_yaml(write(text)) == {"a": value}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"a: [{OPEN}Yes, please{CLOSE}]", "line 1: curly quotes"),
        (f"é: {OPEN}Order #5{CLOSE}", "curly quotes"),
        (f"- {OPEN}Note: this{CLOSE}", "curly quotes"),
        (f"a: {OPEN}Note: this{CLOSE}", "curly quotes"),
        ("a: b\né: {amount: 12,50}", 'line 2: a comma cuts "12,50"'),
        ("a: {above: 1,000}", 'a comma cuts "1,000"'),
        ("a: {says: Hello, caller}", 'a comma ends the value "Hello"'),
        ("snr: [20, 7,5]", '"7,5" may be one number or two. Write 7.5'),
        ("a: [20, 1,250]", "Write 1250"),
        ("# Mine\nMy suite\n\ncases: [Hi]", "title on line 2"),
    ],
)
def test_yaml_that_would_be_misread_is_refused(write, text, message):
    with pytest.raises(BadlineError, match=message):
        load_yaml(write(text))


def test_what_badline_writes_is_no_slip(write):
    content = {"a": [f"{OPEN}Cut short", f"{OPEN}Yes, please: now{CLOSE}", "7,5", "1,000"]}
    assert load_yaml(write(to_yaml(content))) == content


@pytest.mark.parametrize(
    ("value", "is_doubtful"),
    [("7,5", True), ("-0,5", True), ("20, 7,5", True), ("20,10,5", False), ("7, 5", False), ("0.8,1.3", False)],
)
def test_which_commas_are_doubtful(value, is_doubtful):
    assert bool(comma_doubt(value)) == is_doubtful


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (load_spec, f"{SPEC}sound:\n  snr: 7,5", "sound.snr: .*Write 7.5"),
        (load_spec, f"{SPEC}sound:\n  snr:\n    - 7,5", "Write 7.5"),
        (load_spec, SPEC.replace("above: 50", 'above: "50,5"'), "point for decimals"),
        (load_spec, SPEC.replace("above: 50", "above: 1.7e308"), "above: .* cannot be said"),
        (load_spec, SPEC.replace("type: amount", "type: amount, step: 1e-320"), "step: .* cannot be said"),
        (load_spec, SPEC.replace("else: small-refund", "else: n0") + LONG_CHAIN, "over 50 conditions"),
        (load_spec, SPEC.replace("how much", "(?a)(?u)x"), "not a regular expression"),
        (load_definition, BANK.replace(" threshold: 0.3", " threshold: 0,3"), "point for decimals"),
        (load_definition, BANK.replace("above: 1000", 'equals: "1,000"'), "no thousands comma"),
        (load_definition, BANK.replace("version: 1", f"version: {'9' * 5000}"), "format version"),
        (read_suite, "- {text: a, answers: [{when: '(?a)(?u)x', say: b}]}", "not a regular expression"),
        (read_suite, "- text: a\n  max_latency_ms: 1,500", "no thousands separator"),
        (
            lambda path: read_instructions([path]),
            "version: 1\ninstructions:\n  a:\n    text: b\n    changes: sound\n    sound:\n      tempo: 1,2",
            "line 7: .*Write 1.2",
        ),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_numbers_and_patterns_that_cannot_be_used(write, read, text, message):
    with pytest.raises(BadlineError, match=message):
        read(write(text))


def test_a_curly_apostrophe_in_a_pattern_matches_either_kind(write):
    typed = f"what{APOSTROPHE}s\xa0it"
    (case,) = read_suite(write(f"- text: a\n  answers: [{{when: {typed}, say: b}}]"))
    spec = load_spec(write(SPEC.replace("how much", typed)))
    for pattern in (case.answers[0].when, spec.slots["amount"].asked_by):
        assert re.search(pattern, "what's it")
        assert re.search(pattern, f"what{APOSTROPHE}s it")


def test_curly_quotes_around_a_cell(write):
    assert read_suite(write(f"text,intent\nHi,{OPEN}greet{CLOSE}", "a.csv"))[0].expected_intent == "greet"
    with pytest.raises(BadlineError, match="row 2: curly quotes"):
        read_suite(write(f"text,intent\n{OPEN}Yes, please{CLOSE},", "a.csv"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", "text,a\n" + 'a","\n' * 40_000, "The rest of the file was not checked"),
        ("a.jsonl", "x\n" * 1_000_000, "The rest of the file was not checked"),
        ("a.csv", "text" + "\r" * 3_000_000, "limit of 2,000,000"),
    ],
    ids=["stray quotes", "not JSON", "blank lines"],
)
def test_a_hopeless_file_is_given_up_on(write, name, text, message):
    with pytest.raises(BadlineError, match=message):
        read_suite(write(text, name))
