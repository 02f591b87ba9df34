"""The page, the Markdown and the JUnit file of a search."""

from dataclasses import replace
from xml.etree.ElementTree import fromstring

import pytest
from badline.corpora.case import Case, Turn
from badline.harness.records.search import ArchiveCell, Breaking, Fault, SearchRecord
from badline.harness.report import write_report
from badline.harness.report.discovery import discovery_of
from badline.harness.report.junit import junit_xml
from badline.harness.report.markdown import run_markdown

pytestmark = pytest.mark.slow

MARKUP = "<img src=x onerror=alert(1)></script><b>@team</b> is taken as transfer."


def fault_of(result, found_at, mild_at=None, **fields):
    shared = result.model_dump(include={"case", "outcome", "fault"}) | {"result": result.id, "first_result": result.id}
    defaults = {"sentence": f"Sentence of {result.case}.", "cause": "conditions"}
    return Fault(found_at=found_at, mild_at=mild_at, **shared, **defaults | fields)


def cell_of(result, band, calls=1):
    return ArchiveCell(case=result.case, outcome=result.outcome, band=band, calls=calls, result=result.id, fitness=80)


def with_search(builder, **fields):
    spent = {"search": 30, "shrink": 6, "confirm": 4}
    defaults = {"faults": [], "archive": [], "breaking": [], "spent": spent}
    search = SearchRecord(strategy="evolve", budget=50, refused=3, snr_db=(0, 30), **defaults | fields)
    return replace(builder.finish(gate=[]), search=search)


@pytest.fixture
def search(builder):
    """In rank order, the refuted fault would come first, and the shrunk call would not lead its card."""
    refuted = builder.call("flaky", "wrong", 25)
    unchecked = builder.call("card", "wrong", 18, text="block my card")
    builder.call("balance", "wrong", 14, tempo=1.3)
    shrunk = builder.call("balance", "wrong", 12, heard="send my balance")
    passed = builder.call("balance", "pass", 11)
    harsh = builder.call("bill", "wrong", 2)
    safe = builder.call("hours", "reprompt", 20)
    checked = {"shrunk": True, "repeats": True, "second_voice": "kristin", "holds_in_second_voice": False}
    tried = {"lowest_tried_db": 11, "highest_tried_db": 14, "highest_failure_db": 14}
    return with_search(
        builder,
        faults=[
            fault_of(unchecked, 30, 30),
            fault_of(shrunk, 5, 22, sentence=MARKUP, **checked),
            fault_of(harsh, 9, repeats=True),
            fault_of(safe, 2, 2),
            fault_of(refuted, 12, 12, repeats=False, cause="flaky"),
        ],
        archive=[cell_of(safe, "20"), cell_of(passed, "10"), cell_of(shrunk, "10", calls=2), cell_of(harsh, "0")],
        breaking=[Breaking(case="balance", calls=3, failures=2, snr_db=14, **tried)],
    )


def test_it_opens_with_the_finding_and_the_mildest_confirmed_fault(search, visit):
    page = visit(write_report(search))
    assert page.inner_text("h1") == "Found 3 faults, 2 on mild clips."
    assert page.inner_text("#lead .sentence") == MARKUP
    assert page.locator("main img, .sentence *").count() == 0
    page.wait_for_selector("#lead .player[data-drawn]")
    assert page.locator("#noise, #breakdowns, #outcomes, .gate").count() == 0
    assert "%" not in page.inner_text("#verdict")


def test_faults_keep_the_order_of_the_search_and_lead_with_the_shrunk_call(search, visit):
    page = visit(write_report(search))
    calls = page.locator("#faults .call").evaluate_all("calls => calls.map(call => call.dataset.id)")
    assert calls == [fault.result for fault in search.search.faults]
    assert page.locator(".fault").nth(1).locator(".checks li").all_inner_texts() == [
        "Repeats: yes",
        "In a second voice: no (kristin)",
        "At Whisper's full window: not checked",
        "Shrunk: yes",
        "Cause: conditions (clean speech does not fail this way)",
    ]


def test_keys_marks_and_filters_work(search, visit):
    page = visit(write_report(search))
    for key in "nna":
        page.keyboard.press(key)
    page.select_option("#filter-mark", "agent")
    assert page.locator("#faults .call").get_attribute("data-id") == "balance-12"
    page.click("#reset")
    page.fill("#search", "sentence of bill")
    assert page.locator("#faults .sentence").all_inner_texts() == ["Sentence of bill."]


def test_a_cell_names_its_worst_outcome_and_opens_its_call(search, visit):
    page = visit(write_report(search))
    assert page.locator(".map-row .case").all_inner_texts() == ["balance", "bill", "hours"]
    row = page.locator(".map-row").first
    assert row.locator(".cell").get_attribute("aria-label") == (
        "10\N{EN DASH}15 dB: Wrong action in 2 of 3 calls, fitness 80"
    )
    assert row.locator(".cell").inner_text().split() == ["Wrong", "2", "of", "3", "fit", "80"]
    assert row.locator(".breaking b").inner_text() == "14 dB or more"
    assert "2 of 3 calls failed" in row.locator(".breaking").inner_text()
    row.locator(".cell").click()
    page.wait_for_selector(".map-call [data-id=balance-12] .player[data-drawn]")
    page.click(".map-call a")
    assert page.locator("#faults .call").get_attribute("data-id") == "balance-12"


def test_a_map_of_500_cases_can_be_searched_on_a_phone(builder, page, visit):
    passes = [builder.call(f"case-{number}", "pass", voice=None, text="nap " * 40) for number in range(500)]
    page.set_viewport_size({"width": 360, "height": 700})
    visit(write_report(with_search(builder, archive=[cell_of(result, "10") for result in passes])))
    assert page.inner_text("h1") == "Found no fault."
    assert page.locator(".map-row").count() == 12
    page.click("#archive-more")
    assert page.locator(".map-row").count() == 62
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.locator("#archive-find").press_sequentially("case-499")
    assert page.locator(".map-row .case").all_inner_texts() == ["case-499"]
    page.fill("#archive-find", "")
    page.locator("#archive-find").press_sequentially("nap")
    assert page.input_value("#archive-find") == "nap"


def test_a_search_that_was_stopped_before_any_call_says_why(builder, visit):
    stopped = with_search(builder, spent={})
    stopped.summary.problem = "The search was interrupted."
    assert "The search was interrupted." in visit(write_report(stopped)).inner_text("#verdict")


def test_safe_and_refuted_failures_are_plotted_apart(search, visit):
    found = {name: series.found_at for name, series in discovery_of(search.search).series.items()}
    assert found == {"all": [5, 9, 30], "mild": [22, 30], "safe": [2], "refuted": [12]}
    page = visit(write_report(search))
    assert page.get_attribute("#discovery [role=img] .all", "d") == "M0 3H5v-1H9v-1H30v-1H40"
    assert page.locator("#spending .count").all_inner_texts() == ["30/50", "6/50", "4/50", "0/50"]


def test_markdown_gives_sentences_and_checks_and_no_rates(search):
    markdown = run_markdown(search)
    faults, rest = markdown.split("### Safe failures")
    assert f"- ` {MARKUP} `\n  (wrong; repeats; not in a second voice; cause: conditions)" in faults
    assert "Sentence of flaky." in rest.split("### Did not repeat")[1]
    assert "%" not in markdown


def test_junit_fails_each_standing_fault_and_passes_each_other_case(search):
    search.cases["untried"] = Case(id="untried", turns=(Turn(text="hello"),))
    suite = fromstring(b"".join(junit_xml(search)))[0]
    assert [(test.get("classname"), [detail.tag for detail in test]) for test in suite] == [
        ("card", ["failure"]),
        ("balance", ["failure"]),
        ("bill", ["failure"]),
        ("flaky", []),
        ("hours", []),
        ("untried", ["skipped"]),
    ]
    assert suite[1][0].get("message") == MARKUP
    assert (suite.get("tests"), suite.get("failures")) == ("6", "3")
