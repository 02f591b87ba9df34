"""Call reasons, and weights as people type them."""

import pytest
from badline.audio.support.errors import BadlineError
from badline.corpora.readers import read_suite
from badline.harness.calls.plan import make_plan
from badline.harness.config.settings import Settings
from badline.harness.records.traffic import traffic_of


def suite(tmp_path, *weights, reasons="abcdef", facts="7"):
    rows = [f"c{n}\tHello\t{reasons[n]}\t{weight}\t{facts}\tpay" for n, weight in enumerate(weights)]
    (path := tmp_path / "suite.tsv").write_text("\n".join(["id\ttext\tReason\tWeight\tfact.pin\tintent", *rows]))
    return path


def planned(path):
    return traffic_of(make_plan(Settings(suite=path, text_only=True)).cases.values(), {})


@pytest.mark.parametrize(
    "weights",
    [
        ("75%", "25%"),
        ("75 %", "25 percent"),
        ("75,0\u00a0%", "25,00%"),
        ("0.75", ".25"),
        ("0,750", "0,25"),
        ("75%", "0.25"),
        ("3/4", "1/4"),
        ("7.5E-01", "2.5e-1"),
        ("75", "25"),
        ("1,200", "400"),
        ("1 200", "400 calls"),
        ("1'200", "400.0"),
        ("1,200.00", "400.00"),
        ("1.200,00", "400,00"),
        ("3.600", "1.200"),
        ("1.500.000", "500.000"),
        ("1,500", "0,5"),
        ("1.500", "0.5"),
    ],
)
def test_weights_are_read_as_typed(tmp_path, weights):
    traffic = planned(suite(tmp_path, *weights))
    assert traffic.shares == pytest.approx({"a": 0.75, "b": 0.25})
    assert traffic.covered is None


@pytest.mark.parametrize("weights", [("60%", "", "40%"), ("60%", "0.6", "40%")])
def test_a_reason_has_its_weight_once_however_many_cases_it_has(tmp_path, weights):
    assert planned(suite(tmp_path, *weights, reasons="a\uff21b")).shares == pytest.approx({"a": 0.6, "b": 0.4})


def test_shares_of_part_of_the_traffic_say_how_much_they_cover(tmp_path):
    traffic = planned(suite(tmp_path, "30%", "10%"))
    assert (traffic.shares["a"], traffic.covered) == pytest.approx((0.75, 0.4))


@pytest.mark.parametrize(
    ("weights", "reasons", "message"),
    [
        (("60%", ""), "ab", r'reason "b" \(case "c1"\) has no weight'),
        (("60%", "50%", "40%"), "aab", 'weight "60%" in case "c0", and "50%" in case "c1"'),
        (("60%", "lots"), "ab", 'case "c1": "lots" is no share of traffic'),
        (("60", "-5"), "ab", '"-5" is no share'),
        (("60", "1e999"), "ab", '"1e999" is no share'),
        (("1.200", "400"), "ab", '"1.200" could be 1200 or a decimal'),
        (("80%", "70%"), "ab", "add up to 150%"),
        (("60%", "40"), "ab", "do not mix percentages with counts"),
        (("25%", "25%", "50%"), "aab", "100% over the cases, and to 75% over their reasons"),
        (("0", "0"), "ab", "every weight is 0"),
        (("3", "1", "4"), ("a", "b", "Total"), 'case "c2" is a row of totals'),
    ],
)
def test_weights_that_cannot_be_used_stop_the_job(tmp_path, weights, reasons, message):
    with pytest.raises(BadlineError, match=f"suite.tsv: .*{message}"):
        planned(suite(tmp_path, *weights, reasons=reasons))


@pytest.mark.parametrize(("weights", "facts"), [(("5 kg", "2 kg"), "7"), (("5 kg", "3", ""), ""), (("5", "9"), "")])
def test_a_column_of_other_weights_is_still_a_tag(tmp_path, weights, facts):
    path = suite(tmp_path, *weights, reasons="aaa", facts=facts)
    assert planned(path).shares == {}
    assert read_suite(path)[0].tags["weight"] == weights[0]


def test_a_reason_is_the_tag_or_the_intent_or_the_commit_or_the_opening(tmp_path):
    (path := tmp_path / "suite.yaml").write_text(
        """
        - {id: a, text: Hi, facts: {pin: 1}, reason: Billing, weight: 4, intent: pay}
        - {id: b, text: Hi, facts: {pin: 1}, weight: 3, intent: pay, tool_calls: [pay_bill]}
        - {id: c, text: Hi, facts: {pin: 1}, weight: 1, tool_calls: [verify_pin, pay_bill, get_balance]}
        - {id: d, text: Hi, facts: {pin: 1}, weight: 1, tool_calls: [get_balance, verify_pin]}
        - {id: e, text: When do you open?, weight: 1, reply_contains: nine}
        - {id: scripted, text: Hi, intent: greet}
        """
    )
    reasons = {"a": "Billing", "b": "pay", "c": "pay_bill", "d": "get_balance", "e": "When do you open?"}
    assert planned(path).reasons == reasons
    assert planned(path).shares["Billing"] == pytest.approx(0.4)
