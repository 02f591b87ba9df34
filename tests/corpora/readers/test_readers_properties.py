import csv
import io
import json

import pytest
from badline.audio.support.errors import BadlineError
from badline.corpora.readers import SUITE_SUFFIXES, read_suite
from badline.corpora.readers.names import CALLER_NAMES, CASE_NAMES
from hypothesis import given, settings
from hypothesis import strategies as st

quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)

NAMES = [*CASE_NAMES, *CALLER_NAMES, "fact.a", "when", "say", "times", "name", "arguments", "slot.a"]
FRAGMENTS = [*NAMES, *",;\t\n\"'{}[]()#|=*&!\\\0é", ": ", "- ", "  ", "0", "<<", "---", "\\ud800"]
noise = st.lists(st.sampled_from(FRAGMENTS), max_size=25).map("".join)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | noise | st.sampled_from(["Hi", "1"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(NAMES), inner, max_size=4),
    max_leaves=8,
)
prompts = st.text("abé0,;\"|' ", max_size=12).map(lambda text: " ".join(f"x{text}".split()))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("suites")


def assert_read_or_refused(path, content):
    path.write_bytes(content)
    try:
        cases = read_suite(path)
    except BadlineError as error:
        assert path.name.encode() in str(error).encode()
    else:
        assert len({case.id for case in cases}) == len(cases) > 0
        assert all(line.text or line.keys for case in cases for line in case.lines.values())


@pytest.mark.parametrize("suffix", SUITE_SUFFIXES)
@quick
@given(start=st.sampled_from(["", "text,tool_calls,slots\n", "- text: "]), rest=noise.map(str.encode) | st.binary())
def test_any_bytes_are_read_or_refused(folder, suffix, start, rest):
    assert_read_or_refused(folder / f"suite{suffix}", start.encode() + rest)


@pytest.mark.parametrize("name", NAMES)
@settings(quick, max_examples=20)
@given(value=values)
def test_any_shape_is_read_or_refused(folder, name, value):
    case = {"text": "Hi", name: value}
    assert_read_or_refused(folder / "suite.jsonl", json.dumps(case).encode())
    assert_read_or_refused(folder / "suite.yaml", json.dumps([case]).encode())


def read_rows(folder, rows, separator=",", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([("text", "slot.pin", "kind"), *rows])
    (folder / "rows.csv").write_bytes(text.getvalue().encode(encoding))
    return read_suite(folder / "rows.csv")


@quick
@given(
    rows=st.lists(st.tuples(prompts, st.text("019", min_size=1), prompts), min_size=1, max_size=5),
    separator=st.sampled_from(",;\t|"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_tables_read_back(folder, rows, separator, encoding):
    cases = read_rows(folder, rows, separator, encoding)
    assert [(case.text, case.turns[0].expect.slots["pin"], case.tags["kind"]) for case in cases] == rows


@quick
@given(rows=st.lists(st.tuples(*map(st.sampled_from, ("ab", "01", "xy"))), min_size=1, max_size=8), data=st.data())
def test_ids_are_distinct_and_ignore_row_order(folder, rows, data):
    before = {case.id: case for case in read_rows(folder, rows)}
    assert len(before) == len(rows)
    assert {case.id: case for case in read_rows(folder, data.draw(st.permutations(rows)))} == before
