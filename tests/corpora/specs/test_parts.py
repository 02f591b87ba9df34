import pytest
from badline.corpora.specs.parts import Comparison, Fixture, fixture_result


@pytest.mark.parametrize("written", ["1500", "$1,500", "1.500,00 €", "fifteen hundred"])
def test_a_fixtures_amount_may_be_written_any_way(written):
    fixtures = [Fixture(when={"amount": written}, returns={"paid": "no"})]
    assert [fixture_result(fixtures, {"amount": amount}) for amount in (1500, 1.5)] == [{"paid": "no"}, None]


@pytest.mark.parametrize(
    ("name", "written", "right", "wrong"),
    [
        ("date", "1980-01-13", "January 13, 1980", "11/3/1980"),
        ("pin", "0471", "0 4 7 1", 471),
        ("amount", "$30", "thirty dollars", "€30"),
        ("account", "credit card", "credit_card", "card"),
    ],
)
def test_fixtures_and_conditions_compare_as_the_judge_does(name, written, right, wrong):
    fixtures = [Fixture(when={name: written}, returns={"found": "yes"})]
    assert [bool(fixture_result(fixtures, given)) for given in ({name: right}, {name: wrong}, {})] == [
        True,
        False,
        False,
    ]
    assert [Comparison(slot=name, equals=written).holds(value) for value in (right, wrong)] == [True, False]
