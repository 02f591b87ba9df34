"""Tests of facts and an ending, on an agent whose wording and order vary, and the faults that need no example."""

import re
import runpy
from pathlib import Path

import pytest
from badline.corpora.readers import read_suite
from badline.corpora.yaml_writer import suite_yaml
from badline.harness import BadlineError, probe, run
from badline.harness.report.probe_wording import both_sides

pytestmark = pytest.mark.slow

Bistro = runpy.run_path(str(Path(__file__).with_name("bistro.py")))["Bistro"]


def bistro(fault):
    return type("Faulty", (Bistro,), {"fault": fault})


def probed(folder, agent, opener="A table for 4 at 8 pm, please.", budget=90):
    (folder / "openers.txt").write_text(opener)
    options = {"facts": {"member number": "55120"}, "budget": budget, "text_only": True, "workers": 1}
    return probe(agent, folder / "openers.txt", folder / "out", **options)


def suspected(finished):
    kinds = {one.id: one.kind for one in finished.probe.statements}
    return {kinds[test.statement] for test in finished.probe.tests if test.verdict == "fail"}


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    return probed(tmp_path_factory.mktemp("bistro"), Bistro)


def test_both_quantities_of_an_opener_are_varied(found):
    assert {one.above for one in found.probe.statements if one.kind == "limit"} == {6, 10, 21.5}
    assert not suspected(found)


def test_the_suite_holds_in_other_words_and_another_order(found, tmp_path):
    again = run(found.folder / "suite.yaml", Bistro, tmp_path, text_only=True)
    assert {result.outcome for result in again.results} == {"pass"}


@pytest.mark.parametrize(
    ("fault", "kind"),
    [
        ("seats-eleven", "limit"),
        ("books-late", "limit"),
        ("deposit", "limit"),
        ("any-member", "verification"),
        ("ignores-no", "confirmation"),
        ("books-for-one-more", "service"),
    ],
)
def test_the_suite_catches_a_fault(found, fault, kind, tmp_path):
    cases = [one for one in read_suite(found.folder / "suite.yaml") if one.id.startswith(kind)]
    cases = [one for one in cases if one.tags["instruction"] in ("plain", "at-the-edge")]
    (tmp_path / "part.yaml").write_text(suite_yaml(cases))
    assert run(tmp_path / "part.yaml", bistro(fault), tmp_path / "out", text_only=True).failures


@pytest.mark.parametrize(("fault", "kind"), [("any-member", "verification"), ("ignores-no", "confirmation")])
def test_a_broken_guard_is_a_suspect_in_itself(fault, kind, tmp_path):
    assert kind in suspected(probed(tmp_path, bistro(fault), budget=30))


def test_a_bound_that_is_stated_and_never_kept_is_a_suspect(tmp_path):
    def reply(heard):
        return "Your table is booked." if re.match(r"[1-9]", heard) else "We seat up to 10. How many people?"

    assert suspected(probed(tmp_path, reply, "I'd like a table.", budget=30)) == {"limit"}


def test_an_amount_that_comes_back_in_another_currency_is_no_price(tmp_path):
    def reply(heard):
        amount = re.match(r"\$([\d,.]+)\.", heard)
        if amount and float(amount[1].replace(",", "")) > 150:
            return "Sorry, I can't add more than £150."
        return f"I've added £{amount[1]}." if amount else "How much?"

    statements = probed(tmp_path, reply, "Top up my card.", budget=30).probe.statements
    assert [(one.above, one.fixed) for one in statements if one.kind == "limit"] == [(150, ())]


def test_a_limit_that_no_call_can_reach_counts_against_coverage(tmp_path):
    def reply(heard):
        return "Your table is booked. You can cancel up to 48 hours before."

    record = probed(tmp_path, reply, "I'd like a table.", budget=12).probe
    assert record.untested == ['48 in "You can cancel up to 48 hours before."']
    assert both_sides(record).rate == 0


@pytest.mark.parametrize(
    ("rest", "message"),
    [
        ("ending: refusd", 'Did you mean "refused"'),
        ("instead: {confirmation: No.}", "expects an ending"),
        ("ending: refused, instead: {pin: '1.'}", 'no fact called "pin"'),
    ],
)
def test_a_case_with_a_bad_ending_is_refused(rest, message, tmp_path):
    (tmp_path / "suite.yaml").write_text(f"- {{text: A table., {rest}}}")
    with pytest.raises(BadlineError, match=message):
        read_suite(tmp_path / "suite.yaml")
