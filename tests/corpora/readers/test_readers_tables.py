import zipfile

import openpyxl
import pytest
from badline.audio.support.errors import BadlineError
from badline.corpora.case import Case, Expectation, ExpectedTool, Turn
from badline.corpora.readers import read_suite

CLEAN = 'id,text,intent,slot.zip,kind\na,"No, it isn\'t",no,,short\nb,Café zip,zip_code,02139,digits\n'
CASES = [
    Case(id="a", turns=(Turn(text="No, it isn't", expect=Expectation(intent="no")),), tags={"kind": "short"}),
    Case(
        id="b",
        turns=(Turn(text="Café zip", expect=Expectation(intent="zip_code", slots={"zip": "02139"})),),
        tags={"kind": "digits"},
    ),
]
HEADER, BODY = CLEAN.split("\n", 1)


def separated_by(separator):
    return CLEAN.replace(",", separator).replace(f'"No{separator} it isn\'t"', "No, it isn't")


@pytest.fixture
def read(tmp_path):
    def read_content(content, name="suite.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_suite(tmp_path / name)

    return read_content


def workbook(tmp_path, rows, change=lambda sheet: None):
    book = openpyxl.Workbook()
    for row in rows:
        book.worksheets[0].append(row)
    change(book.worksheets[0])
    book.save(tmp_path / "suite.xlsx")
    return tmp_path / "suite.xlsx"


SAVED_FORMS = {
    "clean": CLEAN,
    "semicolons": separated_by(";"),
    "separator line": "sep=;\n" + separated_by(";"),
    "tabs": separated_by("\t"),
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")},
    "windows line ends": CLEAN.replace("\n", "\r\n"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "title": "Bank prompts, second draft\nTranscript\n\n" + CLEAN,
    "blank rows": CLEAN.replace("\n", "\n\n,,,,\n"),
    "upper-case header": f"{HEADER.upper()}\n{BODY}",
    "synonyms": f"Case ID,Utterance,Expected Intent,slot_zip,Kind\n{BODY}",
    "curly quotes": CLEAN.replace("'", "\u2019"),
    "padding": CLEAN.replace('a,"', 'a , "').replace('",', '" , '),
    "protected zeros": CLEAN.replace("02139", '"=""02139"""'),
    "index column": "".join(f"{index or ''},{line}\n" for index, line in enumerate(CLEAN.splitlines())),
    "repeated header": CLEAN.replace("\nb,", f"\n{HEADER}\nb,"),
}


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_files_as_people_save_them(read, form):
    assert read(SAVED_FORMS[form]) == CASES


@pytest.mark.parametrize("name", ["suite.tsv", "SUITE.TXT"])
def test_tab_separated_exports(read, name):
    assert read(separated_by("\t").encode("utf-16"), name) == CASES


def test_quotes_in_a_tsv_are_words(read):
    assert read('text\tid\n"Agent" I said\ta\n', "suite.tsv")[0].text == '"Agent" I said'


def test_commas_are_punctuation_in_a_single_column(read):
    assert [case.text for case in read('text\nSay, thanks\n"Yes, please"\n')] == ["Say, thanks", "Yes, please"]


@pytest.mark.parametrize(
    ("cell", "value"),
    [("12,50", "12.50"), ("$1.250,5", "$1250.5"), ("1,250", "1,250"), ("4,025E+01", "40.25"), ("\uff15", "5")],
)
def test_numbers_as_spreadsheets_write_them(read, cell, value):
    assert read(f"text;slot.amount\nPay;{cell}\n")[0].turns[0].expect.slots == {"amount": value}


def test_cells_that_hold_lists(read):
    (case,) = read(
        "text,reply_contains,reply_lacks,tool_calls,forbidden_tools,slot.toAccount\n"
        'Pay,"done, thanks | paid","[""a|b""]","verify | pay(amount=1,250, to=savings)",close;freeze,x\n'
    )
    assert case.turns[0].expect == Expectation(
        slots={"toAccount": "x"},
        reply_contains=("done, thanks", "paid"),
        reply_lacks=("a|b",),
        tool_calls=(
            ExpectedTool(name="verify"),
            ExpectedTool(name="pay", arguments={"amount": "1,250", "to": "savings"}),
        ),
        forbidden_tools=("close", "freeze"),
    )


def test_other_columns_are_tags(read):
    (case,) = read("text,prompt,context,content,tag.intnet\nHi,a,b,c,d\n")
    assert case.tags == {"prompt": "a", "context": "b", "content": "c", "intnet": "d"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("text,intnet\nHi,x\n", 'row 1: "intnet" .* Did you mean "intent"'),
        ("text,solt.amount\nHi,5\n", 'Did you mean "slot.amount"'),
        ("text,reply_contain\nHi,x\n", 'Did you mean "reply_contains"'),
        ("text,expected_reply\nHi,x\n", "To have it checked"),
        ("text,Text\nHi,Ho\n", "mean the same"),
        ("Hello there\nGoodbye\n", "no text, audio or keys column"),
        ("text,intent\nNo, thanks,no\n", 'row 2: "no" is under no heading'),
        ('text,intent\n"Hi,x\nHo,y\n', "row 2: the quotes"),
        ("text,slot.card\nHi,4.11111E+15\n", "lost digits"),
        ("text,tool_calls\nHi,pay(50)\n", "cannot be read"),
        ("text,keys\nHi,1\n", "beside speech"),
        ("text\n...\n", "has no words"),
        ("text\n" + "a" * 2001, "2,001 characters"),
        ("text\n" + "a" * 200_000, "200,000 characters"),
        ("text\n" + "a\n" * 50_001, "more than 50,000 cases"),
        ("text\n", "no cases"),
        ("", "no cases"),
        ("text\ncafé\n".encode() + b"caf\xe9\n", "line 3: the byte 0xe9"),
        (b"PK\x03\x04\x14\x00\x00\x00 a workbook under another name", "not text"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_faults_are_named(read, content, message):
    with pytest.raises(BadlineError, match=message):
        read(content)


def test_every_bad_row_is_listed_at_once(read):
    with pytest.raises(BadlineError) as raised:
        read("id,text,keys,audio\na,Hi,,\n\na,Ho,,\nb,,,\nc,,12x,\nd,Hi,,gone.wav\n")
    heading, *lines = str(raised.value).splitlines()
    assert heading == "The suite has 4 problems:"
    expected = {4: "already used in row 2", 5: "text is blank", 6: '"12x"', 7: "gone.wav"}
    for line, (row, words) in zip(lines, expected.items(), strict=True):
        assert f"suite.csv, row {row}: " in line
        assert words in line


def test_xlsx_gives_the_same_cases(tmp_path):
    rows = [["Prompts"], [], HEADER.split(","), ["a", "No, it isn't", "no", None, "short"]]
    rows.append(["b", "Café zip", "zip_code", "02139", "digits"])
    path = workbook(tmp_path, rows, lambda sheet: sheet.parent.create_sheet("Notes", 0).append(["Read me", "=1+1"]))
    assert read_suite(path) == CASES


@pytest.mark.parametrize(
    ("number", "number_format", "shown"),
    [
        (2139, "00000", "02139"),
        (21391234, r"00000\-0000", "02139-1234"),
        (4155550132, r"[<=9999999]###\-####;\(###\)\ ###\-####", "(415) 555-0132"),
        (411111111111111, "General", "411111111111111"),
        (50.0, "General", "50"),
        (0.1 + 0.2, "General", "0.3"),
        (12.75, "0", "12.75"),
        (1250.5, '"$"#,##0.00', "$1250.50"),
        (0.07, "0%", "7%"),
        (0, "#", "0"),
        (False, "General", "false"),
        (45688, "dd/mm/yyyy", "2025-01-31"),
        (45688, "d-mmm", "January 31"),
        (45658, "mmm-yy", "January 2025"),
        (40.5, "#,##0.00 [$€-407]", "€40.50"),
        (40.5, "#,##0.00 [$CHF]", "40.50 CHF"),
    ],
)
def test_xlsx_numbers_are_read_as_shown(tmp_path, number, number_format, shown):
    rows = [["text", "slot.value"], ["Hi", number]]
    path = workbook(tmp_path, rows, lambda sheet: setattr(sheet["B2"], "number_format", number_format))
    assert read_suite(path)[0].turns[0].expect.slots == {"value": shown}


def test_xlsx_merged_cells_apply_to_each_row(tmp_path):
    path = workbook(tmp_path, [["text", "intent"], ["Yes", "yes"], ["Yep"]], lambda sheet: sheet.merge_cells("B2:B3"))
    assert [case.expected_intent for case in read_suite(path)] == ["yes", "yes"]


def test_xlsx_formulas_without_a_result_are_faults(tmp_path):
    with pytest.raises(BadlineError, match=r"(?s)row 2: the formula in B2.*row 3: B3 shows"):
        read_suite(workbook(tmp_path, [["text", "intent"], ["Yes", "=LOWER(A2)"], ["No", "#N/A"]]))


def test_damaged_xlsx(read):
    with pytest.raises(BadlineError, match="not a workbook"):
        read(CLEAN, "suite.xlsx")


def test_xlsx_that_unpacks_too_large(tmp_path, monkeypatch):
    monkeypatch.setattr("badline.corpora.readers.xlsx_file.MAX_UNPACKED_BYTES", 1_000_000)
    with zipfile.ZipFile(path := workbook(tmp_path, [["text"], ["Hi"]]), "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding", b" " * 1_000_000)
    with pytest.raises(BadlineError, match="unpacks to over 1 MB"):
        read_suite(path)
